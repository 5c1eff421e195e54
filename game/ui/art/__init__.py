"""Colours, text, icons, figures and sounds, drawn or made at any size."""
