"""What the front ends share: all that they decide alike, and all that they may ask for."""
