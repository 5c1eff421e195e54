"""What a screen lays over the board: marked squares, paths, arrows and tags."""
