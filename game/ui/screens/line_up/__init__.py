"""Lining up the grid on a picture of a battle map."""
