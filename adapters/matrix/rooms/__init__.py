"""The rooms that the bot is in: those in the config, and private ones."""
