"""The rulebook, which opens over any screen."""
