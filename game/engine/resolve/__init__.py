"""Carries the rules out: rolls dice, changes the state, logs events and stops to ask."""
