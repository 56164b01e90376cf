"""The command line: the options that commands share, and the code that starts a front end."""
