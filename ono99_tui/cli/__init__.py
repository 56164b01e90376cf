"""Handles the command line: it has the options that commands share, and starts a front end."""
