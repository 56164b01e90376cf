"""What a puzzle says, in the full screen and in lines."""

from ono99_tui.engine.cards import Card
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.puzzles.ideas import idea_of
from ono99_tui.features.puzzles.position import Position
from ono99_tui.features.puzzles.sitting import FIRST, Sitting, Stage
from ono99_tui.text import _, ngettext, translate
from ono99_tui.text.names import card_name


def goal(puzzle: Position) -> str:
    return _("Make Orla bust in {count} plays").format(count=puzzle.left)


def title(sitting: Sitting) -> str:
    return _("Puzzle of {day}").format(day=sitting.day) if sitting.day else _("Puzzle")


def the_form() -> list[str]:
    return [
        _("Nothing is hidden. Leave Orla only cards that take the total past 99."),
        _("Whoever plays a card draws the next one from the pile, so you can see what is coming."),
        _("Hold and Reverse leave the total alone. After a Double Play, the other must play two cards."),
        _("Only your own cards count as plays. Just one first card wins, and Orla never slips."),
    ]


def your_turn(sitting: Sitting) -> str:
    position = sitting.position
    left = ngettext("{count} play left.", "{count} plays left.", position.left).format(count=position.left)
    owed = [_("You must play two cards.")] if position.turn.plays_owed == 2 else []
    return " ".join([_("Your turn."), *owed, left])


def lesson(sitting: Sitting) -> str:
    if sitting.puzzle != FIRST:
        return the_form()[0] if sitting.teaches and not sitting.steps else ""
    if sitting.steps:
        return _("Her Hold is gone, and you drew one. Keep the total at 99!")
    return _("Past 99 is a bust. Which card makes Orla spend her only Hold?")


def too_high(position: Position, card: Card) -> str:
    total = STANDARD.total_after(position.total, card)
    return _("The {card} makes {total}: you would bust.").format(card=card_name(card), total=total)


def hint(card: Card) -> str:
    return _("Hint: play the {card}.").format(card=card_name(card))


def verdict(sitting: Sitting) -> str:
    if sitting.stage is Stage.MISSED:
        end = _("You have no safe card.") if sitting.position.left else _("Your plays are used up.")
        slip = _("The {card} let Orla escape.").format(card=card_name(sitting.steps[sitting.slip].card))
        return f"{slip} {end}"
    if sitting.stage is Stage.SHOWN:
        return _("That is the solution.")
    level, result = sitting.level, sitting.result
    if level > sitting.level_before:
        return _("Solved at the first try! Up to {count} plays.").format(count=level)
    if result.helped or not result.solved:
        return _("Solved, with help.")
    return _("Solved!") if result.misses else _("Solved at the first try!")


def idea(sitting: Sitting) -> str:
    found = idea_of(sitting.steps) if sitting.position.busted else None
    return translate(found.value) if found else ""


def line_to_share(sitting: Sitting) -> str:
    """It names no card. A cross is a miss, and a dot the try that solved it."""
    result = sitting.result
    marks = "×" * min(result.misses, 9) + "●" * result.solved
    parts = [
        _("win in {count}").format(count=sitting.puzzle.left) + f" {marks}".rstrip(),
        *([_("with help")] if result.helped else []),
    ]
    return f"O'NO 99 {_('puzzle')} {sitting.day or sitting.code}: {', '.join(parts)}"


def wrong_code() -> str:
    return _("That is not a puzzle's code. Check it for a slip, or ask for it again.")
