"""A game with its players: the host, its links and the bots. It runs without a front end."""
