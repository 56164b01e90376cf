"""Drawing: a grid of cells, pixel lettering and card faces."""
