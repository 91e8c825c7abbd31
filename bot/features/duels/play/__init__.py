"""Taking a step in a live duel, and paying for it at the end."""
