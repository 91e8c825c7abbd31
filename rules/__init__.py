"""The games as pure state machines: no I/O, time, randomness or English."""
