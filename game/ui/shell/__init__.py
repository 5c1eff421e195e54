"""The window and its loop, and what every screen is built on."""
