"""Coverage-guided fuzzing of all that reads outside input: `python -m benchmarks.fuzz`."""
