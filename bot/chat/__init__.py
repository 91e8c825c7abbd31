"""From a line of chat to the handler of a command. Nothing here knows a game."""
