"""The coach in line mode."""
