"""Matrix, on matrix-nio. Importing `settings` alone does not load nio."""
