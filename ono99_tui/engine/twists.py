"""The twists: the standard rules with another deck or limit. Records name them, so none may ever change."""

from collections import Counter
from dataclasses import replace
from typing import Any

from ono99_tui.engine.cards import DOUBLE, REVERSE
from ono99_tui.engine.rules import EDITIONS, STANDARD, Rules, RulesError, deck_of


def _twist(name: str, cards: dict[str, int], **values: Any) -> Rules:
    """`cards` has the counts that differ from the standard deck's."""
    return replace(STANDARD, twist=name, deck=deck_of({**Counter(STANDARD.deck), **cards}), **values)


TWISTS = {
    rules.twist: rules
    for rules in (
        _twist("bounce", {"-10": 8, "double": 8}),
        _twist("whirlpool", {"hold": 0, "reverse": 8, "double": 6}, passes_double=frozenset({REVERSE})),
        _twist("slow", {"10": 0, "reverse": 0}),
        _twist("doubles", {"double": 8}, passes_double=frozenset({DOUBLE})),
        _twist("calm", {"99": 0}),
        _twist("tumble", {"-10": 10}),
        _twist("overtime", {}, limit=109),
        _twist("thin-ice", {"hold": 0, "reverse": 0, "double": 4, "-10": 6}),
        _twist("fives", dict.fromkeys("2346789", 0) | {"5": 17, "10": 17, "-10": 6}),
        _twist("trap", {"-10": 8}, limit=98),
        _twist("leaps", dict.fromkeys("2345", 0) | dict.fromkeys("6789", 6) | {"-10": 8}),
        _twist(
            "small-deck",
            dict.fromkeys("23456789", 2) | {"10": 3, "-10": 4, "hold": 2, "reverse": 2, "double": 2, "99": 1},
            max_players=4,
        ),
    )
}


def rules_named(edition: str, twist: str | None = None) -> Rules:
    if twist and edition != STANDARD.name:
        raise RulesError(f"a twist changes the {STANDARD.name} rules, not those of {edition}")
    return TWISTS[twist] if twist else EDITIONS[edition]
