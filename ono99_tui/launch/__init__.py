"""What all commands share: their options, and the code that starts a front end."""
