"""Playing with friends, in the full screen."""
