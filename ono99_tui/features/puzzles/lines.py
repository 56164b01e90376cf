"""Lets a person solve puzzles in line mode."""

import asyncio

from ono99_tui.engine.events import Drew
from ono99_tui.features.puzzles.hosting import SEATS
from ono99_tui.features.puzzles.maker import read_shared
from ono99_tui.features.puzzles.session import FIRST, NOTCHES, OpenPuzzle, PuzzleSession, PuzzleStage, Wanted
from ono99_tui.features.puzzles.solver import ORLA, YOU, Idea, Position
from ono99_tui.features.puzzles.words import (
    goal,
    hint,
    how_hard,
    idea,
    lesson,
    line_to_share,
    puzzle_rules,
    status,
    title,
    too_high,
    verdict,
    wrong_code,
    your_turn,
)
from ono99_tui.i18n import N_, _, translate
from ono99_tui.line_mode.app import LineMode
from ono99_tui.line_mode.console import Console
from ono99_tui.line_mode.reports import CARD_KEYS, slot_named
from ono99_tui.storage.people import Person
from ono99_tui.text.names import card_name
from ono99_tui.text.narrator import Narrator

_COMMANDS = (N_("solution"), N_("again"), N_("another"), N_("pile"), N_("easier"), N_("harder"), N_("ideas"))


async def solve(lines: LineMode, player: Person, wanted: Wanted = None) -> None:
    """Offer one puzzle after another, starting with `wanted` if it is given, until the player leaves."""
    console, puzzles = lines.console, PuzzleSession(lines.session, player)
    console.words += [word for word in _COMMANDS if word not in console.words]
    while True:
        current = await puzzles.open(wanted)
        console.say(f"{title(current)}: {goal(current.puzzle)}.")
        console.say(f"{status(current)}. {how_hard(current)}", _("Code: {code}").format(code=current.code))
        if current.teaches:
            console.say_once(*puzzle_rules())
        console.say_once(_help())
        preparing = asyncio.create_task(puzzles.prepare())
        try:
            wanted = await _sit(console, current)
        finally:
            preparing.cancel()


async def _sit(console: Console, current: OpenPuzzle) -> Wanted:
    """Handle the player's commands for one puzzle, until they ask for another.

    Return what they asked for if they typed a code or chose an idea, and otherwise `None`.
    """
    console.say(*_table(current.position))
    while True:
        console.say(_question(current))
        answer, position = await console.hear(), current.position
        choosing = current.stage is PuzzleStage.CHOOSING
        if not choosing and (answer.isdecimal() or answer in ("", "yes")):
            answer = "again" if current.stage is PuzzleStage.MISSED else "another"
        if answer in NOTCHES:
            current.puzzles.skip(current, NOTCHES[answer])
            return None
        if answer == "ideas":
            return await _choose_idea(console, current.puzzles)
        if choosing and (slot := slot_named(answer, position.hand)) is not None:
            await _play(console, current, slot)
        elif answer == "again":
            current.start_again()
            console.say(*_table(current.position))
        elif answer == "hint":
            if not choosing:
                current.start_again()
                console.say(*_table(current.position))
            console.say(hint(await current.hint()))
        elif answer == "solution":
            await _step_through(console, current)
        elif answer == "copy":
            console.say(line_to_share(current))
            await console.copy(line_to_share(current))
        elif answer in ("hand", "total", "pile", "players"):
            console.say(*_table(position))
        elif answer in ("last", "log"):
            console.say(*_told(current) or _table(position))
        elif answer in ("help", "commands"):
            console.say(*puzzle_rules(), _help())
        elif puzzle := read_shared(answer):
            return puzzle
        elif not await console.obey(answer):
            console.say(wrong_code() if answer[:1] == "p" and len(answer) > 10 else _help())


async def _choose_idea(console: Console, puzzles: PuzzleSession) -> Idea | None:
    """List the ideas with the person's scores, and return the one to practise, or `None` for any puzzle."""
    scores, by_number = puzzles.progress.ideas, {str(number): idea for number, idea in enumerate(Idea, 1)}
    console.say(
        *(f"{key}. {translate(idea.value)} ({scores[idea].words})" for key, idea in by_number.items())
    )
    answer = await console.choose(
        _("Type an idea's number to practise it, or no for any puzzle."), ["no", *by_number]
    )
    puzzles.idea = by_number.get(answer)
    return puzzles.idea


async def _play(console: Console, current: OpenPuzzle, slot: int) -> None:
    """Play the card in that slot and tell what follows, or refuse it if it would bust."""
    position, seen = current.position, len(current.steps)
    if position.hand[slot] not in position.safe:
        console.say(too_high(position, position.hand[slot]))
        return
    await current.play(slot)
    first, *rest = _told(current)[seen:]
    console.say(
        first, *([_("That does not win. See how it goes on.")] * (current.stage is PuzzleStage.MISSED)), *rest
    )
    console.say(*(_table(current.position) if current.stage is PuzzleStage.CHOOSING else _ending(current)))


async def _step_through(console: Console, current: OpenPuzzle) -> None:
    """Tell the solution, and wait for Enter before each of the player's plays after the first."""
    await current.show_solution()
    for step, sentences in zip(current.steps, _told(current), strict=True):
        if step.seat == YOU and step is not current.steps[0]:
            await console.ask(_("Press Enter for the next play."), "yes")
        console.say(sentences)
    console.say(*_ending(current))


def _question(current: OpenPuzzle) -> str:
    """Return the prompt for the puzzle's current stage."""
    if current.stage is PuzzleStage.MISSED:
        return _("Press Enter to try again, or type hint, solution or another.")
    if current.stage is not PuzzleStage.CHOOSING:
        return _("Press Enter for the next puzzle, or type solution, copy or quit.")
    hand = ", ".join(
        f"{_('key {number}').format(number=key)}: {card_name(card)}"
        for key, card in zip(CARD_KEYS, current.position.hand, strict=True)
    )
    # Any other puzzle's lesson only repeats a rule that `solve` has already told.
    taught = lesson(current) if current.puzzle == FIRST else ""
    return f"{taught} {your_turn(current)} {hand[:1].upper()}{hand[1:]}.".lstrip()


def _table(position: Position) -> list[str]:
    """Return sentences that give the total, Orla's hand, and who will draw each card of the pile."""
    draws = [
        (_("{card} for you") if seat == YOU else _("{card} for Orla")).format(card=card_name(card))
        for card, seat in zip(position.pile, position.drawers(), strict=True)
    ]
    held = ", ".join(map(card_name, position.hands[ORLA]))
    return [
        _("The total is {total}. Orla holds {cards}.").format(total=position.total, cards=held),
        _("The pile, unless a Double Play shifts it: {cards}.").format(cards=", ".join(draws)),
    ]


def _told(current: OpenPuzzle) -> list[str]:
    """Return a line of narration for each step so far. Unlike in a game, it names the drawn card."""
    narrator, scene, lines = Narrator(SEATS, [YOU]), current.scene_at(0), []
    for events in current.events[1:]:
        sentences = []
        for event in events:
            if isinstance(event, Drew) and event.card:
                you, she = _("You draw the {card}."), _("She draws the {card}.")
                sentences.append(narrator.about(event.seat, you, she, card=card_name(event.card)))
            elif sentence := narrator.tell(event, scene):
                sentences.append(sentence)
            scene = scene.after(event)
        lines.append(" ".join(sentences))
    return lines


def _ending(current: OpenPuzzle) -> list[str]:
    """Return the lines that end a try: the verdict, the idea, and for a day's puzzle the line to share."""
    share = line_to_share(current) if current.day and current.stage is not PuzzleStage.MISSED else ""
    rating = f"{status(current)}." if current.rating != current.rating_before else ""
    return list(filter(None, [verdict(current), idea(current), rating, share]))


def _help() -> str:
    return _(
        "Type a card's key, or hint, pile, again, solution, another, easier, harder, ideas, copy, a "
        "puzzle's code, or quit."
    )
