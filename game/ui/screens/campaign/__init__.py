"""A campaign's screens: choosing it and its party, the story, and camp."""
