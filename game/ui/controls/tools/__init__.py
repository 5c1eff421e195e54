"""One tool for each way of giving a command: what it shows, and what a click then does."""
