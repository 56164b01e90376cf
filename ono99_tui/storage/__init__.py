"""Keeps records, saves and the database on disk, and returns what goes wrong as data."""
