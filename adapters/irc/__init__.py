"""IRC, on the `irc` package."""
