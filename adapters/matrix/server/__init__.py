"""Talking to the homeserver, and what has been learnt about it."""
