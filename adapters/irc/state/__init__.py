"""What the bot knows of the network's people and channels."""
