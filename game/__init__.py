"""Five-Foot Step: a d20 tactics game."""
