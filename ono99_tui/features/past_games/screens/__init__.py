"""Past games in the full screen."""
