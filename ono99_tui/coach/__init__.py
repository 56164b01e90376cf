"""Hints and reviews. They rest on one seat's `View`, so the coach never knows a hidden card."""
