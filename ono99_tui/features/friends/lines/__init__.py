"""Playing with friends, in line mode."""
