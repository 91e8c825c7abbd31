"""The duel record: writing one, reading one, and checking that it holds."""
