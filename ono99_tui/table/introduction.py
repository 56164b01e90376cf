"""An outside bot's face and description."""

from typing import NamedTuple

LONGEST_FACE = 5
LONGEST_DESCRIPTION = 120


class Introduction(NamedTuple):
    """Each is one short line with no control characters, or empty. It may still look like markup."""

    face: str = ""
    description: str = ""


INTRODUCTIONS: dict[str, Introduction] = {}
"""The introduction of each bot that this run has loaded for the table, by its spec."""


def tidied(face: str, description: str) -> Introduction:
    return Introduction(_one_line(face)[:LONGEST_FACE], _one_line(description)[:LONGEST_DESCRIPTION])


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
