"""Messages that wait for a network, and the choice of which goes next."""
