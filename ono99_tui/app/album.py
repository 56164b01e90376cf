"""Defines what a feature adds to a person's album. The album and the statistics both show these parts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Star(NamedTuple):
    """A `Star` is one thing that can be won from a character, such as "beaten on the ladder"."""

    words: str
    won: bool


class Goal(NamedTuple):
    """A `Goal` is what a person could try for next in one feature. Its entry point leads there."""

    words: str
    label: str
    """This is the text on its button."""
    done: float
    """This is the share of the feature that the person has done. The album suggests the lowest."""


class AlbumPart(NamedTuple):
    """An `AlbumPart` says how far one person has got in one feature. Its texts are translated."""

    title: str
    words: str
    begun: bool
    """This is true if the person has any progress in the feature."""
    goal: Goal | None = None
    stars: Mapping[str, Sequence[Star]] = {}
    """This maps each character's bot id to what the feature lets a person win from them."""
    figures: Mapping[str, int] = {}
    """`stats --json` adds these to the person's entry, so their names are public."""
    details: Sequence[str] = ()
    """Line mode says these sentences, in place of the feature's own page of the album."""
