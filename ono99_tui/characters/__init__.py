"""Describes the characters that a person plays against: their names, levels, portraits and remarks."""
