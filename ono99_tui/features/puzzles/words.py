"""Has the sentences about a puzzle that both front ends show."""

from ono99_tui.app.choosing import ask_again
from ono99_tui.engine.cards import Card
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.puzzles.progress import Source
from ono99_tui.features.puzzles.session import FIRST, OpenPuzzle, PuzzleStage
from ono99_tui.features.puzzles.solver import Position, idea_of
from ono99_tui.i18n import _, ngettext, translate
from ono99_tui.text.names import card_name


def goal(puzzle: Position) -> str:
    return _("Make Orla bust in {count} plays").format(count=puzzle.left)


def title(current: OpenPuzzle) -> str:
    if current.day:
        return _("Puzzle of {day}").format(day=current.day)
    if current.source == Source.IDEA and current.puzzles.idea:
        return current.puzzles.idea.title
    return _("Second chance") if current.source == Source.AGAIN else _("Puzzle")


def status(current: OpenPuzzle) -> str:
    """Return a few words on the person's rating, how this puzzle has moved it, and their streak."""
    change = current.rating - current.rating_before
    rating = _("Rating {rating}").format(rating=current.rating) + f" ({change:+})" * bool(change)
    streak = _("{count} in a row").format(count=current.streak)
    return f"{rating} · {streak}" if current.streak > 1 else rating


def how_hard(current: OpenPuzzle) -> str:
    return _("This puzzle's difficulty is {difficulty}.").format(difficulty=current.difficulty)


def puzzle_rules() -> list[str]:
    """Return the sentences that explain the rules of a puzzle."""
    return [
        _("Your opponent is Orla. Leave her only cards that go past 99."),
        _("Whoever plays a card draws the next one from the pile, so you can see what is coming."),
        _("Hold and Reverse leave the total alone. After a Double Play, the other must play two cards."),
        _("Only your own cards count as plays. Just one first card wins, and Orla never slips."),
    ]


def your_turn(current: OpenPuzzle) -> str:
    """Return the prompt to play, which says how many plays are left."""
    position = current.position
    left = ngettext("{count} play left.", "{count} plays left.", position.left).format(count=position.left)
    owed = [_("You must play two cards.")] if position.turn.plays_owed == 2 else []
    return " ".join([_("Your turn."), *owed, left])


def lesson(current: OpenPuzzle) -> str:
    """Return the tip to show a newcomer on this turn, or "" if there is none."""
    if current.puzzle != FIRST:
        if not current.teaches or current.steps:
            return ""
        if current.day and current.difficulty > current.rating:
            return _("A hard one to start with! Ask for another puzzle to learn first.")
        return puzzle_rules()[0]
    if current.steps:
        return _("Her Hold is gone, and you drew one. Keep the total at 99!")
    return _("Past 99 is a bust. Which card makes Orla spend her only Hold?")


def too_high(position: Position, card: Card) -> str:
    """Return the sentence that says that this card would bust."""
    total = STANDARD.total_after(position.total, card)
    return _("The {card} makes {total}: you would bust.").format(card=card_name(card), total=total)


def hint(card: Card | None) -> str:
    """Return the words for what `OpenPuzzle.hint` gave."""
    if card is None:
        return ask_again(_("With a hint, this puzzle earns no rating."))
    return _("Hint: play the {card}.").format(card=card_name(card))


def verdict(current: OpenPuzzle) -> str:
    """Return the words that say how the try ended."""
    if current.stage is PuzzleStage.MISSED:
        slip = _("The {card} let Orla escape.").format(card=card_name(current.steps[current.slip].card))
        return f"{slip} {_('The game played the rest, to show how.')}"
    if current.stage is PuzzleStage.SHOWN:
        return _("That is the solution.")
    result = current.result
    if result.helped or not result.solved:
        return _("Solved, with help.")
    return _("Solved!") if result.misses else _("Solved at the first try!")


def idea(current: OpenPuzzle) -> str:
    """Return the sentence that explains the solution's idea, or "" if Orla has not busted or none fits."""
    found = idea_of(current.steps) if current.position.busted else None
    return translate(found.value) if found else ""


def line_to_share(current: OpenPuzzle) -> str:
    """Return a line about the result that the player can send to a friend.

    It names no card. A cross stands for a miss, and a dot for the try that solved the puzzle.
    """
    result = current.result
    marks = "×" * min(result.misses, 9) + "●" * result.solved
    parts = [
        _("win in {count}").format(count=current.puzzle.left) + f" {marks}".rstrip(),
        *([_("with help")] if result.helped else []),
    ]
    return f"O'NO 99 {_('puzzle')} {current.day or current.code}: {', '.join(parts)}"


def wrong_code() -> str:
    return _("That is not a puzzle's code. Check it for a slip, or ask for it again.")
