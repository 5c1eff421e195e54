"""Questions about a battle that change nothing: what is allowed, and what would come of it."""
