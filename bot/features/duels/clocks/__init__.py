"""What happens when time runs out, or a decker or a room goes away."""
