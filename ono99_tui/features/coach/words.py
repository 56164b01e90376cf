"""The coach's lessons in words."""

from ono99_tui.engine import Rules
from ono99_tui.text import N_, translate

_WORDS = {
    "numbers-first": (
        N_("Numbers first"),
        N_("Does a number fit? Play it, and save your special cards for {limit}."),
    ),
    "make-room": (
        N_("Make room"),
        N_("Two to play near {limit}? Play the -10 first, so that a number fits next."),
    ),
    "double-trouble": (
        N_("Double trouble"),
        N_("Near {limit}, a Double Play makes the next player find two safe cards."),
    ),
    "squeeze": (
        N_("Squeeze them"),
        N_("Close to {limit} with a special card to fall back on? Go high."),
    ),
    "early-99": (
        N_("The early 99"),
        N_("Holding a 99 and two more special cards? Jump to 99 early."),
    ),
    "buy-time": (
        N_("Buy time"),
        N_("Two -10s and no number to play? Spend one, for more time to draw."),
    ),
    "stay-low": (
        N_("Stay low"),
        N_("Close to {limit} and short of special cards? Leave yourself some room."),
    ),
    "send-it-back": (
        N_("Send it back"),
        N_("Near {limit}, a Reverse makes the last player find another safe card."),
    ),
}


def lesson_title(lesson: str) -> str:
    """At most 22 cells."""
    return translate(_WORDS[lesson][0])


def lesson_sentence(lesson: str, rules: Rules) -> str:
    """At most 72 cells."""
    return translate(_WORDS[lesson][1]).format(limit=rules.limit)
