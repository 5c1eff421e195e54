"""What every kind of file shares: where files are, and how they are read, checked and written."""
