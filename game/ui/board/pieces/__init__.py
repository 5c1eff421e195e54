"""Creatures and dropped items on the board."""
