"""Sending lines no faster than the server takes them, and learning which arrived."""
