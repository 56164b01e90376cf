from errno import ENOSPC
from unittest.mock import Mock

import pytest

from ono99_tui.features.coach.scores import note_score, scores_of
from ono99_tui.features.people.claiming import claim_all
from ono99_tui.storage import history
from ono99_tui.table.local_games import LocalGames
from tests.hosting import saved_records, store
from tests.positions import QUICK, fresh, played
from tests.ui.driving import click, press, running, text
from tests.ui.situations import climbed, mid_game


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
        full.setattr("ono99_tui.storage.renaming.write_atomically", Mock(side_effect=OSError(ENOSPC, "full")))
        count, problems = claim_all(LocalGames(), "Mia")
    assert (count, len(problems), saved_records()[0].own_name) == (1, 3, "Mia")
    assert claim_all(LocalGames(), "Mia") == (3, [])
    assert sorted(game.names for game in history.summaries()) == [("", "mia"), *[("Mia",)] * 3]


def test_a_claim_reaches_a_finished_game_that_the_history_could_not_take(home):
    home.mkdir()
    (home / "history").touch()
    store(played(fresh(2, rules=QUICK)))
    assert claim_all(LocalGames(), "Mia") == (1, [])
    assert [game.names for game in LocalGames().finished()] == [("Mia",)]
