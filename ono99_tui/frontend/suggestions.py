"""One good thing to do after a game."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ono99_tui.engine.record import ORDINARY, Record
from ono99_tui.frontend.places import OpenPlace
from ono99_tui.storage.summary import Summary, summarise
from ono99_tui.table.cast import LEVELS, shared_level
from ono99_tui.text import _
from ono99_tui.text.names import bot_name


class Level(NamedTuple):
    """The same people and rules, against the bots of another level."""

    name: str


class Suggestion(NamedTuple):
    step: Literal["rematch", "review"] | Level | OpenPlace
    words: str
    label: str
    """For a button."""
    first: bool = False
    """Whether that button goes before Rematch, so that Enter presses it."""


def suggest_rematch(words: str) -> Suggestion:
    return Suggestion("rematch", words, _("Rematch"))


def after_an_ordinary_game(record: Record, games: Sequence[Summary]) -> Suggestion | None:
    this = summarise("", record)
    if change := _another_level(this, games):
        return change
    if this.won:
        return None
    return Suggestion("review", _("See where the game turned, and try those cards again."), _("Review"))


def _another_level(this: Summary, games: Sequence[Summary]) -> Suggestion | None:
    """The next level up after two wins in a row, or down after five losses.

    Going down takes longer, because at a table of four an average player loses three games in four.
    """
    played = shared_level(this.bots)
    if played not in LEVELS or this.kind != ORDINARY:
        return None
    alike = [
        game.won
        for game in (*(game for game in games if game.identity != this.identity), this)
        if (shared_level(game.bots), game.kind) == (played, ORDINARY) and game.people == this.people
    ]
    if alike[-2:] == [True] * 2 and played != LEVELS[-1]:
        level, words = LEVELS[LEVELS.index(played) + 1], _("Two wins in a row! Ready for {level}?")
    elif alike[-5:] == [False] * 5 and played != LEVELS[0]:
        level, words = LEVELS[LEVELS.index(played) - 1], _("A hard run. How about a game at {level}?")
    else:
        return None
    name = bot_name(level)
    return Suggestion(Level(level), words.format(level=name), _("Play {level}").format(level=name))
