"""One queue, one writer: commit, then speak."""
