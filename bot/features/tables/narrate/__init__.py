"""Putting a table's events, sheets and rolls into words."""
