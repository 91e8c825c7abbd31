"""One connection, from the socket through the login to its end."""
