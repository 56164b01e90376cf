"""Gives the names and short descriptions of cards, players, bots and tables."""

from collections import Counter
from collections.abc import Sequence

from ono99_tui.characters.cast import CAST, CHARACTERS, level_of
from ono99_tui.engine import Card, Rules
from ono99_tui.engine.record import PERSON, Seat
from ono99_tui.engine.rules import rules_named
from ono99_tui.i18n import _, ngettext, translate
from ono99_tui.i18n.typed import LONGEST_NAME, name_key, printable
from ono99_tui.text.fitting import shorten
from ono99_tui.text.twists import twist_title

NAME_WIDTH = 14


def shown_name(typed: str) -> str:
    """Return a name as it is shown, printable and shortened. It is empty if it stands for no name."""
    return shorten(printable(typed).strip(), NAME_WIDTH) if name_key(typed) else ""


def seat_names(seats: Sequence[Seat], own_seats: Sequence[int]) -> list[str]:
    """Return the name to show for each seat. A seat with none is "You" or a numbered player."""
    return [
        shown_name(seat.name)
        or (_("You") if list(own_seats) == [number] else _("Player {number}").format(number=number + 1))
        for number, seat in enumerate(seats)
    ]


def card_name(card: Card) -> str:
    names = {Card.HOLD: _("Hold"), Card.REVERSE: _("Reverse"), Card.DOUBLE: _("Double Play")}
    return names.get(card, str(card))


def card_label(card: Card) -> str:
    """Return the word printed on a card, which has at most seven letters."""
    labels = {Card.HOLD: _("HOLD"), Card.REVERSE: _("REVERSE"), Card.DOUBLE: _("DOUBLE")}
    return labels.get(card, str(card))


def card_letters(card: Card) -> str:
    """Return a card's label in at most three cells. A longer word becomes a sign, such as `||` for Hold."""
    signs = {Card.DOUBLE: "×2", Card.REVERSE: "←→", Card.HOLD: "||"}
    return label if len(label := card_label(card)) <= 3 else signs[card]


def card_label_within(card: Card, width: int) -> str:
    return label if len(label := card_label(card)) <= width else card_letters(card)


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


def count_of_tokens(count: int) -> str:
    return ngettext("{count} token", "{count} tokens", count).format(count=count)


def count_of_cards(count: int) -> str:
    """Return a number of cards in words, such as "3 cards"."""
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def count_of_mistakes(count: int) -> str:
    return ngettext("{count} mistake", "{count} mistakes", count).format(count=count)


def percent(chance: float) -> str:
    """Return a chance as a percentage. It is never rounded to 0% or 100%."""
    return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"


def describe_line_up(line_up: Sequence[str], people: Sequence[Seat]) -> str:
    """Return the people's names and then the bots as one line, such as "Ann, Kiki, 2 × hard"."""
    counts = Counter(line_up)
    counts.pop(PERSON, 0)
    parts = seat_names(people, range(len(people)))
    for bot, count in counts.items():
        parts.append(bot_name(bot) if bot in CAST and count == 1 else f"{count} × {bot_name(bot)}")
    return ", ".join(parts)


def describe_rules(rules: Rules, *, tokens: bool = True) -> str:
    """Return the rules in a few words: the edition or twist, the tokens, and any house rules."""
    parts = [rules_name(rules)]
    if tokens and rules.can_bust and not rules.kits:
        parts.append(count_of_tokens(rules.tokens) if rules.tokens else _("one bust and you are out"))
    if has_house_rules(rules):
        parts.append(_("house rules"))
    return ", ".join(parts)


def has_house_rules(rules: Rules) -> bool:
    """Return whether a house rule changes how these rules play. The number of tokens does not count."""
    usual = rules_named(rules.name, rules.twist)
    return (rules.stops_at_zero, rules.passes_double) != (usual.stops_at_zero, usual.passes_double)


def deal_number(seed: int) -> str:
    return _("Deal {seed}").format(seed=seed)


def full_name(bot: str) -> str:
    """Return a character's name with its animal, such as "Kiki the frog"."""
    character = CHARACTERS[bot]
    return _("{name} the {animal}").format(name=character.name, animal=translate(character.animal))


def level_name(bot: str) -> str:
    """Return the name of a bot's level, or the bot's own name if it has no level."""
    return bot_name(level_of(bot) or bot)


def habit(bot: str) -> str:
    """Return the sentence that describes a character's habit."""
    return translate(CHARACTERS[bot].habit)


def bad_name_words() -> str:
    return _("The new name cannot be empty, or {you}.").format(you=_("You"))
