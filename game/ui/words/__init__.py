"""The engine's values and events, put into words."""
