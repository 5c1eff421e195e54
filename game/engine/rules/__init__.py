"""What is allowed and what the numbers are. Nothing here rolls a die, logs an event or waits."""
