"""Reading new events from the homeserver."""
