"""The rules. Commands go in, events come out, and questions are asked in between."""
