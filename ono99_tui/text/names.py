"""What cards, players, bots and settings are called."""

import re
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from ono99_tui.engine import Card, Rules
from ono99_tui.engine.seats import Seat
from ono99_tui.storage.names import LONGEST_NAME, name_key
from ono99_tui.storage.names import printable as printable
from ono99_tui.table.cast import CHARACTERS
from ono99_tui.text import _, translate
from ono99_tui.text.twists import twist_title

NAME_WIDTH = 14


def shorten(text: str, width: int) -> str:
    """The text in at most `width` cells."""
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def first_clauses(text: str, room: int) -> str:
    """As much as fits, cut between clauses if it can be."""
    starts = [
        text,
        *(text[: cut.start()] + "…" * (cut[0] == ", ") for cut in re.finditer(r", |(?<=[.?]) ", text)),
    ]
    return max((each for each in starts if cell_len(each) <= room), key=len, default=shorten(text, room))


def shown_name(typed: str) -> str:
    return shorten(printable(typed).strip(), NAME_WIDTH) if name_key(typed) else ""


def seat_names(seats: Sequence[Seat], own_seats: Sequence[int]) -> list[str]:
    return [
        shown_name(seat.name)
        or (_("You") if list(own_seats) == [number] else _("Player {number}").format(number=number + 1))
        for number, seat in enumerate(seats)
    ]


def card_name(card: Card) -> str:
    names = {Card.HOLD: _("Hold"), Card.REVERSE: _("Reverse"), Card.DOUBLE: _("Double Play")}
    return names.get(card, str(card))


def card_label(card: Card) -> str:
    """The word on a card: seven letters at most."""
    labels = {Card.HOLD: _("HOLD"), Card.REVERSE: _("REVERSE"), Card.DOUBLE: _("DOUBLE")}
    return labels.get(card, str(card))


def card_letters(card: Card) -> str:
    """A card in three cells. Where its word is longer, it has a sign: a Hold's is the one for pause."""
    signs = {Card.DOUBLE: "×2", Card.REVERSE: "←→", Card.HOLD: "||"}
    return label if len(label := card_label(card)) <= 3 else signs[card]


def bot_name(bot: str) -> str:
    if bot in CHARACTERS:
        return CHARACTERS[bot].name
    levels = {"easy": _("easy"), "normal": _("normal"), "hard": _("hard"), "expert": _("expert")}
    return levels.get(bot) or printable(bot.rpartition(":")[2])


def bot_description(bot: str) -> str:
    if bot in CHARACTERS:
        return translate(CHARACTERS[bot].description)
    descriptions = {
        "easy": _("Kind and a little careless. Good for a first game."),
        "normal": _("Plays like a casual adult: sensible, with a slip now and then."),
        "hard": _("Plays with a plan, and watches the discards."),
        "expert": _("Taught itself over a million rounds. Very hard to beat."),
        "greedy": _("A yardstick: always the highest safe number."),
        "random": _("A yardstick: any card that does not bust."),
    }
    return descriptions.get(bot) or _("A bot that you installed.")


def direction_name(direction: int) -> str:
    return _("clockwise") if direction > 0 else _("anticlockwise")


def rules_name(rules: Rules) -> str:
    if rules.twist:
        return twist_title(rules.twist)
    return {"standard": _("standard")}.get(rules.name, rules.name)


def ordinal(place: int) -> str:
    return (_("1st"), _("2nd"), _("3rd"), _("4th"), _("5th"), _("6th"), _("7th"), _("8th"))[place - 1]


def name_or_you(name: str) -> str:
    return shown_name(name) or _("You")


def name_problem(typed: str) -> str:
    """Return why a typed name cannot be stored, or an empty string if it can."""
    too_long = _("A name can have at most {count} characters.").format(count=LONGEST_NAME)
    return too_long if len(typed) > LONGEST_NAME else ""


def face_names() -> dict[str, str]:
    return {
        "smiley": _("smiley"),
        "plaits": _("plaits"),
        "curls": _("curls"),
        "cap": _("cap"),
        "bow": _("bow"),
        "beard": _("beard"),
        "glasses": _("glasses"),
        "ghost": _("ghost"),
    }
