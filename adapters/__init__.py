"""Networks as normalised events and styled text. Knows no game and no database."""
