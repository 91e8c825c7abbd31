"""The site's pages. Each is a function from a checked request to a response."""
