"""Names the lengths of a game, and estimates how many minutes a game takes."""

from dataclasses import replace

from ono99_tui.engine import Rules
from ono99_tui.engine.record import PERSON
from ono99_tui.i18n import _, ngettext
from ono99_tui.settings.declarations import TEMPO, Settings
from ono99_tui.text.names import count_of_tokens

QUICK, SHORT, FULL = 0, 1, 3
"""Each length is the number of tokens that a player starts with."""

_PLAYS_A_ROUND = 21
_SECONDS_A_PLAY, _SECONDS_A_ROUND, _SECONDS_TO_CHOOSE = 0.43, 3.5, 3


def lengths_for(table: Settings) -> list[Settings]:
    """Return these settings at each usual length and at their own, shortest first."""
    usual = {QUICK, SHORT, FULL} if table.table_rules.can_bust else set()
    return [replace(table, tokens=count) for count in sorted({table.tokens, *usual})]


def length_name(rules: Rules) -> str:
    if not rules.can_bust:
        return _("one deal")
    names = {QUICK: _("quick"), SHORT: _("short"), FULL: _("full")}
    return names.get(rules.tokens) or count_of_tokens(rules.tokens)


def describe_length(table: Settings) -> str:
    """Return the length's name and the estimated time, as in "quick, about 2 minutes"."""
    count = minutes(table)
    message = ngettext("{length}, about {count} minute", "{length}, about {count} minutes", count)
    return message.format(length=length_name(table.table_rules), count=count)


def explain_length(rules: Rules) -> str:
    """Return a sentence that explains what this length means for the players."""
    if not rules.can_bust:
        return _("This edition has one length.")
    if not rules.tokens:
        return _("One bust and you are out.")
    message = ngettext("Everyone has {count} token.", "Everyone has {count} tokens.", rules.tokens)
    return message.format(count=rules.tokens)


def rounds(players: int, rules: Rules) -> float:
    """Estimate the number of rounds in a game.

    Each round costs one player a token or the game, and the winner keeps a few tokens.
    """
    return players * (rules.tokens + 1) - 1 - 0.35 * rules.tokens if rules.can_bust else 1


def plays(players: int, rules: Rules) -> float:
    """Estimate the number of plays in a game, by a formula fitted to games between bots.

    Where nobody busts, the one deal lasts until the hands are stuck.
    """
    return _PLAYS_A_ROUND * rounds(players, rules) if rules.can_bust else 31 + 4 * players


def seconds_for(plays: float, own_plays: float, rounds: float, tempo: float = 1) -> float:
    """Estimate the seconds that this much play takes. `own_plays` counts the cards that people choose."""
    return (plays * _SECONDS_A_PLAY + rounds * _SECONDS_A_ROUND) * tempo + own_plays * _SECONDS_TO_CHOOSE


def minutes(table: Settings) -> int:
    """Estimate the whole minutes that a game with these settings takes. The least is 1."""
    players, people, rules = len(table.seats), table.seats.count(PERSON), table.table_rules
    count = plays(players, rules)
    return max(
        1,
        round(seconds_for(count, count * people / players, rounds(players, rules), TEMPO[table.speed]) / 60),
    )
