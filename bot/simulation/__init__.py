"""Duels between the house's players, to see what a ruleset does."""
