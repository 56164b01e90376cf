"""Everything that the full screen and line mode share. It decides what happens, and they only show it."""
