"""How long a game is: its name, and about how many minutes it takes."""

from ono99_tui.engine import Rules
from ono99_tui.storage.settings import TEMPO
from ono99_tui.text import _, ngettext

QUICK, SHORT, FULL = 0, 1, 3
"""In tokens for each player."""

_PLAYS_A_ROUND = 21
_SECONDS_A_PLAY, _SECONDS_A_ROUND, _SECONDS_TO_CHOOSE = 0.43, 3.5, 3


def length_name(rules: Rules) -> str:
    if not rules.can_bust:
        return _("one deal")
    names = {QUICK: _("quick"), SHORT: _("short"), FULL: _("full")}
    count = rules.tokens
    return names.get(count) or ngettext("{count} token", "{count} tokens", count).format(count=count)


def length_description(rules: Rules) -> str:
    if not rules.can_bust:
        return _("This edition has one length.")
    if not rules.tokens:
        return _("No tokens: one bust and you are out.")
    message = ngettext("Everyone has {count} token.", "Everyone has {count} tokens.", rules.tokens)
    return message.format(count=rules.tokens)


def rounds(players: int, rules: Rules) -> float:
    """Every round costs somebody a life, and the winner has a few left."""
    return players * (rules.tokens + 1) - 1 - 0.35 * rules.tokens if rules.can_bust else 1


def plays(players: int, rules: Rules) -> float:
    """Fitted to games between bots. Where nobody busts, the one deal lasts until the hands are stuck."""
    return _PLAYS_A_ROUND * rounds(players, rules) if rules.can_bust else 31 + 4 * players


def minutes(players: int, people: int, rules: Rules, speed: str) -> int:
    count = plays(players, rules)
    watching = (count * _SECONDS_A_PLAY + rounds(players, rules) * _SECONDS_A_ROUND) * TEMPO[speed]
    choosing = count * people / players * _SECONDS_TO_CHOOSE
    return max(1, round((watching + choosing) / 60))
