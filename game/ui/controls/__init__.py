"""Turns clicks and keys into commands and answers. The battle screen and the lab share it."""
