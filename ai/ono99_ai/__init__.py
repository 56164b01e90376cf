"""Has the built-in bots. Each sees only its `View`, and the game finds it as it finds any plug-in."""
