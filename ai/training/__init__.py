"""Self-play training of the expert. It is not shipped. docs/bots.md has the method."""
