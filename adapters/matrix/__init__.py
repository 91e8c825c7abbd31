"""The Matrix adapter. Start at `adapter.py`. Importing `settings` alone does not load nio."""
