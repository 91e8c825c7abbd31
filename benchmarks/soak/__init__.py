"""Faults, against the real process and real servers: `python -m benchmarks.soak`."""
