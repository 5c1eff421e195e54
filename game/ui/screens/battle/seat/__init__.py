"""The game master's seat: rulings in a running battle."""
