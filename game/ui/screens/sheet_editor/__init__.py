"""Making and changing a creature's stat block."""
