"""What the list says of a game: a row that fits the window, and the details of the chosen one."""

from collections.abc import Mapping
from datetime import datetime

from ono99_tui.frontend.modes import Mode
from ono99_tui.storage.summary import Summary
from ono99_tui.table.cast import LEVELS, shared_level
from ono99_tui.text import N_, _, translate
from ono99_tui.text.names import bot_name, name_or_you, shorten, shown_name
from ono99_tui.text.tables import deal_number
from ono99_tui.text.twists import twist_title

_STARTED, _GAME, _AGAINST, _RESULT = N_("started"), N_("game"), N_("against"), N_("result")
_WIDEST = 100
"""The panel's width, as in the style sheet."""


def fit_columns(window: int) -> dict[str, int]:
    """Each column's heading and width. The opponents get what the others leave."""
    if window < 76:
        columns, frame = {_STARTED: 10, _AGAINST: 0, _RESULT: 10}, 3
    else:
        started, result = (16, 20) if window >= _WIDEST else (10, 10)
        columns, frame = {_STARTED: started, _GAME: 18, _AGAINST: 0, _RESULT: result}, 5
    taken = frame + sum(width + 2 for width in columns.values())
    return columns | {_AGAINST: max(1, min(window, _WIDEST) - taken)}


def cells(game: Summary, mode: Mode[...], columns: Mapping[str, int]) -> list[str]:
    roomy = columns[_RESULT] > 10
    texts = {
        _STARTED: f"{datetime.fromtimestamp(game.started):%Y-%m-%d %H:%M}"[: columns[_STARTED]],
        _GAME: _kind(game, mode),
        _AGAINST: _opponents(game),
        _RESULT: ", ".join([_outcome(game), *(_caveats(game) if roomy else [])]),
    }
    return [shorten(texts[heading], width) for heading, width in columns.items()]


def details(game: Summary, mode: Mode[...], *, narrow: bool) -> list[str]:
    """Which deal it was, and who played. A narrow list has no column for the deal, so it comes first."""
    players = _opponents(game)
    if game.names:
        players = _("{name} against {others}").format(name=name_or_you(game.names[0]), others=players)
    level = shared_level(game.bots)
    levels = [bot_name(level)] if level in LEVELS and not narrow else []
    deal = _kind(game, mode) if game.day or game.has_secret_deal else deal_number(game.seed)
    time = [] if narrow else [f"{datetime.fromtimestamp(game.started):%H:%M}"]
    return [" · ".join([*time, deal, *levels, *_caveats(game)]), players]


def _kind(game: Summary, mode: Mode[...]) -> str:
    """Such as "With friends". In a mode with one deal a day, it says which day's."""
    title = mode.short_title or mode.title
    return f"{translate(title)} {game.day}".strip() if title else deal_number(game.seed)


def _opponents(game: Summary) -> str:
    """Everyone but the first person at this keyboard."""
    return ", ".join(shown_name(name) or _("a friend") for name in (*game.names[1:], *game.opponents))


def _outcome(game: Summary) -> str:
    if not game.decided:
        return _("unfinished")
    if not game.has_opponents:
        return _("finished")
    return _("won") if game.won else _("lost")


def _caveats(game: Summary) -> list[str]:
    twist = [twist_title(game.twist)] if game.twist else []
    if game.practice:
        return [*twist, _("practice")]
    return [*twist, _("with help")] if game.helped else twist
