"""End-to-end encryption: the bot's device, other people's, and their keys."""
