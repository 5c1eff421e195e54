"""Counts the bots' silly turns, and shows some.

Run: python -m tests.benchmarks.follies [--battles N] [--level L] [--seed N] [--jobs N] [--show KIND]
"""
