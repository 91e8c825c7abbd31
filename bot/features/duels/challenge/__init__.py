"""From a challenge, through the queue, to the start of a duel."""
