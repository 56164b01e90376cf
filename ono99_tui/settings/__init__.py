"""Keeps the settings between runs. `declarations` has each setting, and the rest follows from that."""
