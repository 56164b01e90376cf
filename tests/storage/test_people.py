"""Each person's own results and settings."""

from pathlib import Path

from ono99_tui.storage.settings import Settings
from ono99_tui.storage.statistics import people, person_named, streaks
from ono99_tui.storage.summary import summarise
from tests.positions import fresh
from tests.storage.test_settings import load


def game(names, winner):
    return summarise("", fresh(names=names))._replace(winner=winner)


def test_each_person_has_their_own_results_whatever_the_case():
    games = [game(["ann"], 0), game(["Ben", " ANN"], 0), game(["Ann", "Ben"], 0), game(["", ""], -1)]
    everyone = people(games)
    assert [(each.name, each.score) for each in everyone] == [("Ann", (3, 2)), ("Ben", (2, 1)), ("", (1, 0))]
    assert streaks(person_named("BEN", everyone).results) == (0, 1)
    assert streaks(person_named("Zoë", everyone).results) == (0, 0)


def test_a_persons_own_choice_comes_before_everyones():
    settings, complaints = load((Path(__file__).parent / "samples/settings-people.toml").read_text("utf-8"))
    own = [settings.for_person(name) for name in ("Zoë", "Ben", "")]
    assert [(each.tutor, each.sums) for each in own] == [(True, True), (False, False), (True, False)]
    assert (settings.open_hands, settings.remarks, complaints) == (True, False, [])


def test_a_choice_changes_only_the_lists_that_it_must():
    settings = Settings(sums_for=("ann", "Ben"))
    assert settings.lists_with("sums", "Ann", False) == {"sums_for": ("Ben",), "no_sums_for": ("Ann",)}
    assert settings.lists_with("sums", "Ann", None) == {"sums_for": ("Ben",)}
