"""Plays the whole game in sentences, for screen readers, dumb terminals and pipes."""
