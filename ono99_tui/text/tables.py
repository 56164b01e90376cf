"""A table in a few words."""

from collections import Counter
from collections.abc import Sequence

from ono99_tui.engine import Rules
from ono99_tui.engine.seats import PERSON, Seat
from ono99_tui.engine.twists import rules_named
from ono99_tui.table.cast import CAST
from ono99_tui.text import _, counts
from ono99_tui.text.names import bot_name, rules_name, seat_names


def describe_line_up(line_up: Sequence[str], people: Sequence[Seat]) -> str:
    counts = Counter(line_up)
    counts.pop(PERSON, 0)
    parts = seat_names(people, range(len(people)))
    for bot, count in counts.items():
        parts.append(bot_name(bot) if bot in CAST and count == 1 else f"{count} × {bot_name(bot)}")
    return ", ".join(parts)


def describe_rules(rules: Rules, *, tokens: bool = True) -> str:
    parts = [rules_name(rules)]
    if tokens and rules.can_bust and not rules.kits:
        parts.append(counts.tokens(rules.tokens) if rules.tokens else _("one bust and you are out"))
    usual = rules_named(rules.name, rules.twist)
    if (rules.stops_at_zero, rules.passes_double) != (usual.stops_at_zero, usual.passes_double):
        parts.append(_("house rules"))
    return ", ".join(parts)


def deal_number(seed: int) -> str:
    return _("Deal {seed}").format(seed=seed)
