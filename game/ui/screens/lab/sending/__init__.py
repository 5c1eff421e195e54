"""A ruling as a picture, an animation or text, for somebody who does not have the game."""
