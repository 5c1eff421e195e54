"""Computer players. They know only what the engine tells their team."""
