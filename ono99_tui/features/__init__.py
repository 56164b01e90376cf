"""This package has one folder for each feature.

A feature's `__init__.py` declares its entry points. The rest is loaded when one of them opens.
"""
