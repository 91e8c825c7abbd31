"""Telling a duel to its room, and prompting its deckers."""
