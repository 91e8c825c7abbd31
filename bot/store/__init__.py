"""One SQLite file, which is the whole of the game's state."""
