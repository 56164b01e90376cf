"""Several people at one keyboard, on screen."""

from errno import ENOSPC
from unittest.mock import Mock

import pytest

from ono99_tui.storage import history
from ono99_tui.storage.claiming import claim
from ono99_tui.storage.lesson_scores import note_score, scores_of
from tests.fixtures import stored_settings
from tests.hosting import saved_records, store
from tests.positions import QUICK, fresh, played, stacked
from tests.ui.driving import asked, click, press, running, text
from tests.ui.situations import climbed, coach_has_looked, family_history, mid_game


async def test_statistics_open_on_the_named_person_and_switch_by_key_and_mouse():
    family_history()
    async with running(place="statistics", names=("BEN",)) as pilot:
        await coach_has_looked(pilot)
        assert "Ben has won 2 of 12" in text(pilot.app) and "play 8 more games" in text(pilot.app)
        await press(pilot, "right")
        await coach_has_looked(pilot)
        assert "Ann has won" in text(pilot.app) and "Yes, you are!" in text(pilot.app)
        await click(pilot, "Zoë    B")
        await coach_has_looked(pilot)
        assert "Zoë has won" in text(pilot.app)


async def test_sums_can_be_set_for_one_person():
    async with running(place="settings", names=("Ann", "Ben")) as pilot:
        await click(pilot, "Ben")
        await press(pilot, "down", "down", "left")
    settings = stored_settings()[0]
    assert (settings.sums, settings.sums_for) == (False, ("Ben",))


async def test_open_hands_turn_the_table_with_no_hand_over():
    record = stacked(["2 2 2 3", "9 9 9 8", "7 7 7 6"], "4 4 4", names=["Ann", "Ben"])
    async with running(record, open_hands=True) as pilot:
        feed = pilot.app.screen.table.feed
        await press(pilot, "1")
        assert asked(pilot.app).seat == feed.holder == 1
        assert [any(hand) for hand in feed.scene.hands] == [True, True, False]


async def test_the_last_person_still_in_keeps_the_keyboard():
    def ann_is_alone(view):
        return view.out == {1} and view.total < 30

    record = mid_game(3, ann_is_alone, rules=QUICK, names=("Ann", "Ben"))()
    async with running(record) as pilot:
        await press(pilot, "enter")
        view = asked(pilot.app)
        await press(pilot, str(view.hand.index(view.safe[0]) + 1))
        assert asked(pilot.app).move > view.move + 1


def an_unnamed_climb():
    climbed(2)
    note_score("", "mixed", 9)
    return [game.identity for game in history.summaries()]


@pytest.mark.parametrize(("answer", "rung", "name"), [("2", 3, "Mia"), ("enter", 1, "")])
async def test_games_from_before_a_name_can_be_claimed(answer, rung, name):
    games = an_unnamed_climb()
    async with running(place="ladder", names=("Mia",)) as pilot:
        assert "before you had a name" in next(iter(pilot.app._notifications)).message
        await press(pilot, "escape")
        await click(pilot, "More")
        await click(pilot, "Claim games…")
        await press(pilot, answer)
        await click(pilot, "Ladder")
        assert f"Rung {rung} of 12" in text(pilot.app)
    assert [(game.identity, game.names) for game in history.summaries()] == [(id, (name,)) for id in games]
    assert (scores_of(name), scores_of("" if name else "Mia")) == ({"mixed": 9}, {})


def test_and_so_they_can_in_lines(command):
    an_unnamed_climb()
    assert "You have won 2 of 3" in command("stats", "--name", "you").out
    out = command("play", typed="mine\nset name Mia\nmine\nladder\n").out
    assert "First give your name" in out and "3 games have become yours." in out and "Next: Rung 3" in out


def test_a_claim_takes_saved_games_too_and_can_be_finished_after_a_failure(monkeypatch):
    an_unnamed_climb()
    store(mid_game(4)())
    store(played(fresh(2, 1, QUICK, names=("", "mia"))))
    with monkeypatch.context() as full:
        full.setattr("ono99_tui.storage.claiming.write_atomically", Mock(side_effect=OSError(ENOSPC, "full")))
        count, problems = claim("Mia")
    assert (count, len(problems), saved_records()[0].own_name) == (1, 3, "Mia")
    assert claim("Mia") == (3, [])
    assert sorted(game.names for game in history.summaries()) == [("", "mia"), *[("Mia",)] * 3]
