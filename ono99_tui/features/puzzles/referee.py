"""A puzzle as a real game: the host deals it, and rules on every play that the player is shown."""

from collections.abc import Sequence
from contextlib import closing
from itertools import chain

from ono99_tui.engine.cards import HAND_SIZE, NUMBERS, Card, Cards
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.seats import PERSON
from ono99_tui.features.puzzles.position import ORLA, YOU, Position, Step
from ono99_tui.table.games import Games, Setup
from ono99_tui.table.line_up import take_seats
from ono99_tui.table.link import Happened, PlayCard, Shown
from ono99_tui.table.scene import Scene

OPPONENT = "cast:orla"


def lead_up(puzzle: Position) -> Cards | None:
    """Plays that reach the total with the rest of the deck, and end on Orla's. `None` if none do."""
    rest = list(STANDARD.deck)
    for card in chain(*puzzle.hands, puzzle.pile):
        if card not in rest:
            return None
        rest.remove(card)
    reached: dict[tuple[int, int], Cards] = {(0, YOU): ()}
    for card in reversed(rest):
        if card in NUMBERS:
            for (total, seat), cards in list(reached.items()):
                if total + NUMBERS[card] <= puzzle.total:
                    reached.setdefault((total + NUMBERS[card], 1 - seat), (*cards, card))
    return reached.get((puzzle.total, YOU))


async def rule_on(games: Games, puzzle: Position, steps: Sequence[Step]) -> list[Step]:
    """The steps, with the total and the turn that the host gives for each. The game is never saved."""
    opening = lead_up(puzzle) or ()
    plays = [*opening, *(step.card for step in steps)]
    setup = Setup(STANDARD.with_house_rules(tokens=0), take_seats([PERSON, OPPONENT], []))
    scenes, scene = [], Scene.empty(setup.rules, 2)
    with closing(games.start_scripted(setup, " ".join(_deck_top(puzzle, opening)), plays)) as link:
        while True:
            if isinstance(update := await link.receive(), Happened):
                scenes.append(scene := scene.after_all(update.events))
                if update.move == len(plays):
                    break
                link.send(Shown(update.move))
                if scene.turn.seat == YOU:
                    link.send(PlayCard(YOU, update.move, scene.hands[YOU].index(plays[update.move])))
    return [
        step._replace(after=step.after._replace(total=scene.total, turn=scene.turn))
        for step, scene in zip(steps, scenes[len(opening) + 1 :], strict=True)
    ]


def _deck_top(puzzle: Position, opening: Cards) -> list[Card]:
    """Each seat gets its cards of the opening first, and then its hand."""
    yours, hers = (opening[seat::2] + puzzle.hands[seat] for seat in (YOU, ORLA))
    draws = chain(*zip(yours[HAND_SIZE:], hers[HAND_SIZE:], strict=True))
    return [*yours[:HAND_SIZE], *hers[:HAND_SIZE], *draws, *puzzle.pile]
