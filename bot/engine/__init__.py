"""What runs the games without knowing them: the writer's queue, the clocks and the outboxes."""
