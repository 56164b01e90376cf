"""Shows a room with friends in the full screen."""
