"""A battle with its players around it, and the records that it is saved as."""
