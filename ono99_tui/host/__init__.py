"""Runs games: the game loop, the links that follow it, and the bots. It needs no screen."""
