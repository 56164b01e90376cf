"""The coach in the full screen."""
