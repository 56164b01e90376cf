"""The review's words and a retry's link, below the front ends."""

from contextlib import closing
from dataclasses import replace

import pytest

from ono99_tui.engine.events import Reshuffled, RoundEnded
from ono99_tui.features.coach.hints import lesson_title
from ono99_tui.features.coach.review import Debrief, Decision, Mistake, Retry
from ono99_tui.host.link import PlayCard, Shown
from ono99_tui.host.scene import Scene
from ono99_tui.storage.summary import HOSTED
from tests.hosting import follow, local_games
from tests.positions import QUICK, fresh, played, stacked


def carelessly(view):
    return (view.safe or view.legal)[0]


def test_a_lesson_that_comes_back_is_named_only_after_an_answer():
    debrief = Debrief(played(fresh(2, 8), choose=carelessly), 0)
    moves = [each.decision.view.move for each in debrief.mistakes]
    assert moves == sorted(moves) and debrief.count.startswith("5 of ")
    assert debrief.habit.startswith("One lesson came up")
    mistake = next(each for each in debrief.mistakes if debrief.habit.endswith(f"{each.letter}."))
    mistake.answered = True
    assert lesson_title(mistake.decision.lesson) in debrief.habit


async def test_a_retry_gets_past_a_reshuffle_and_the_other_people():
    record = played(fresh(8, 1, QUICK, names=("Ann", "Ben")))
    view, card = next(record.turns_of(0))
    scene, happened = Scene.empty(record.rules, 8), []
    with closing(Retry(local_games(), record, Mistake("A", Decision(view, card, None)))) as retry:
        while not any(isinstance(event, RoundEnded) for event in happened):
            events = (await retry.receive()).events
            scene, happened = scene.after_all(events), [*happened, *events]
            retry.send(Shown(scene.move))
            if scene.turn.seat == 0 and (mine := scene.view(0)).legal:
                retry.send(PlayCard(0, scene.move, mine.hand.index(carelessly(mine))))
    assert any(isinstance(event, Reshuffled) for event in happened)
    assert retry.outcome.startswith("You survived") == (0 not in scene.out)


@pytest.mark.parametrize(
    ("slot", "outcome"),
    [
        (1, "You lost this round, but in the real game you survived it."),
        (2, "You survived this round, as in"),
    ],
)
async def test_a_retry_says_how_the_round_went_this_time(slot, outcome):
    """At 99, a Hold leaves the other player with no safe card."""
    record = stacked(["99 10 hold 9", "hold 5 6 6"], "8 7", QUICK)
    record = played(record, choose=carelessly)
    view, card = list(record.turns_of(0))[1]
    with closing(Retry(local_games(), record, Mistake("A", Decision(view, card, None)))) as retry:
        await follow(retry, choose=lambda view: view.hand[slot])
    assert retry.outcome.startswith(outcome)


async def test_a_retry_from_a_hosted_game_is_like_any_other():
    record = replace(played(fresh(2, 8)), kind=HOSTED)
    with closing(local_games().retry(record, next(record.turns_of(0))[0])) as link:
        assert not link.welcome.hosted
