"""A Matter of Style. `step.step` is the only way that a duel changes."""
