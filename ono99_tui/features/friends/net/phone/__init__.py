"""The phone's side of a hosted table: the page, and what the host sends it to draw."""
