"""Connects a host and its guests over a network. It is imported only when it is needed."""
