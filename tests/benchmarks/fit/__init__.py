"""Fits the weights of the veteran and the master by play, on fields and armies drawn from a seed.

Run: python -m tests.benchmarks.fit weights|signs [--battles N] [--seed N] [--write]
"""

OPPONENTS = "itself", "waiter", "itself", "kiter", "sentry", "itself", "rusher"
SMALL_ARMIES = 0.45, 0.9
"""As shares of the usual points. They fight more battles in an hour."""
