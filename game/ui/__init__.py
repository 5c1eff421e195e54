"""The window. It draws events, sends commands and knows no rule."""
