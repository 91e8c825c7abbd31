"""Reading what an IRC server says: its lines, its errors and its dialect."""
