"""The motions, effects and floating text that can be set going on the board."""
