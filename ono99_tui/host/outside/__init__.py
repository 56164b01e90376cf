"""Runs each bot that is not built in, in a process of its own, both in the arena and at the table.

There it has its own modules, working folder, streams and global state, so whatever it does to them reaches
neither the game nor another bot. That guards against accidents, not malice: the process has all the user's
rights.
"""
