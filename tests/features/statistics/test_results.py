from ono99_tui.app.scores import streaks
from ono99_tui.features.statistics.model import player_for, players
from ono99_tui.storage.people import People
from ono99_tui.storage.summary import summarise
from tests.hosting import database, person, with_people
from tests.positions import fresh
from tests.tui.driving import click, press, running, text
from tests.tui.situations import coach_has_looked, family_history


async def test_statistics_open_on_the_named_person_and_switch_by_key_and_mouse():
    family_history()
    async with running(place="stats", names=("Ben",)) as pilot:
        await coach_has_looked(pilot)
        assert "Ben has won 2 of 12" in text(pilot.app) and "play 8 more games" in text(pilot.app)
        await click(pilot, "someone else")
        await coach_has_looked(pilot)
        assert "Ann has won" in text(pilot.app) and "Yes, you are!" in text(pilot.app)
        await press(pilot, "w")
        assert "Zoë has won" in text(pilot.app)


def game(names, winner):
    return summarise("", People(database()).with_current_names(with_people(fresh(names=names))))._replace(
        winner=winner, decided=True
    )


def test_each_person_has_their_own_results_whatever_the_case():
    games = [game(["Ann"], 0), game(["Ben", " ANN"], 0), game(["Ann", "Ben"], 0), game(["", ""], -1)]
    everyone = players(games)
    assert [(each.name, each.score) for each in everyone] == [("Ann", (3, 2)), ("Ben", (2, 1)), ("", (1, 0))]
    assert streaks(each.won for each in player_for(person("BEN"), everyone).results) == (0, 1)
    assert streaks(each.won for each in player_for(person("Zoë"), everyone).results) == (0, 0)
