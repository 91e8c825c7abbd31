"""One queue, one writer: commit, then speak. Knows nothing of any game."""
