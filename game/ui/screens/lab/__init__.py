"""The rules lab: the same board and engine as play, with everything open to change and to question."""
