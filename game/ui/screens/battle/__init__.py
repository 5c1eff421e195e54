"""The battle screen, with its menus and its result."""
