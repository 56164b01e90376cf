"""The built-in bots. Each sees only its `View`, and the game finds it by entry point."""
