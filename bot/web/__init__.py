"""The read-only site: ladders, live duels and replays."""
