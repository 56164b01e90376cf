"""What the front ends share: all that they decide alike, and how a feature plugs into them."""
