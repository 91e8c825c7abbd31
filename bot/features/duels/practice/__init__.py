"""The house as an opponent and a coach."""
