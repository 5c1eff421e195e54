"""How deadly is it? Bots play an encounter many times, and the figures come in."""
