"""The house decker. `players.choose` picks an action from what `view.as_seen_by` shows."""
