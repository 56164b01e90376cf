"""Has the bots of the twelve characters. `ono99_tui.characters` describes them without loading any."""
