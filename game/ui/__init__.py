"""The window. It draws events and sends commands."""
