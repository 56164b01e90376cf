"""One folder for each feature. Its `__init__.py` declares its places; the rest is loaded when one opens."""
