"""Shows a table with friends in the full screen."""
