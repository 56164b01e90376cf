"""A game with its players: seats, bots, and events for subscribers. It runs without Textual."""
