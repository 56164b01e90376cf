"""Gives each twist's title and description."""

from typing import NamedTuple

from ono99_tui.i18n import N_, translate
from ono99_tui.i18n.typed import printable as printable


class TwistWords(NamedTuple):
    """Holds a twist's title and its one-line description, both untranslated."""

    title: str
    line: str


TWIST_WORDS = {
    "bounce": TwistWords(N_("Bounce"), N_("Eight -10s and eight Double Plays.")),
    "whirlpool": TwistWords(N_("Whirlpool"), N_("Six Double Plays and eight Reverses, but no Holds.")),
    "slow": TwistWords(N_("Slow climb"), N_("No 10s and no Reverses.")),
    "doubles": TwistWords(N_("Doubles"), N_("Eight Double Plays, and one passes another on.")),
    "calm": TwistWords(N_("Calm"), N_("No 99s in the deck.")),
    "tumble": TwistWords(N_("Tumble"), N_("Ten -10s in the deck.")),
    "overtime": TwistWords(N_("Overtime"), N_("The limit is 109, so 99 is not the end.")),
    "thin-ice": TwistWords(N_("Thin ice"), N_("No Hold or Reverse, but more -10s and Double Plays.")),
    "fives": TwistWords(N_("Fives"), N_("The only numbers are 5 and 10, with six -10s.")),
    "trap": TwistWords(N_("Trap"), N_("The limit is 98, so a 99 busts. Eight -10s.")),
    "leaps": TwistWords(N_("Big leaps"), N_("No number under 6, and eight -10s.")),
    "small-deck": TwistWords(N_("Small deck"), N_("Only 30 cards, with a single 99.")),
}


def twist_title(twist: str) -> str:
    return translate(TWIST_WORDS[twist].title)


def twist_line(twist: str) -> str:
    return translate(TWIST_WORDS[twist].line)


def twist_words(twist: str) -> str:
    """Return a twist's title and description as one line."""
    return f"{twist_title(twist)}: {twist_line(twist)}"
