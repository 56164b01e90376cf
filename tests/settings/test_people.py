"""Each person's own settings."""

from pathlib import Path

from ono99_tui.settings.declarations import Settings
from tests.settings.test_file import load


def test_a_persons_own_choice_comes_before_everyones():
    settings, complaints = load(
        (Path(__file__).parents[1] / "storage/samples/settings-people.toml").read_text("utf-8")
    )
    own = [settings.for_person(name) for name in ("Zoë", "Ben", "")]
    assert [(each.tutor, each.sums) for each in own] == [(True, True), (False, False), (True, False)]
    assert (settings.open_hands, settings.remarks, complaints) == (True, False, [])


def test_a_choice_changes_only_the_lists_that_it_must():
    settings = Settings(sums_for=("ann", "Ben"))
    assert settings.lists_with("sums", "Ann", False) == {"sums_for": ("Ben",), "no_sums_for": ("Ann",)}
    assert settings.lists_with("sums", "Ann", None) == {"sums_for": ("Ben",)}
