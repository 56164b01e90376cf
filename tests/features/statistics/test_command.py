import json
from datetime import datetime

from ono99_tui.features.coach.hints import Lesson
from ono99_tui.features.coach.scores import note_score
from ono99_tui.settings.file import save_settings
from ono99_tui.storage.files import history_folder
from tests.hosting import database, person, store
from tests.positions import stacked
from tests.tui.situations import a_daily_deal, climbed, family_history


def test_with_no_games(command):
    assert "No games to count yet." in command("stats").out
    figures = json.loads(command("stats", "--json").out)
    assert figures == {"games": 0, "wins": 0, "streak": 0, "best_streak": 0, "people": []}


def test_a_familys_statistics(command):
    family_history()
    (history_folder() / "broken.json").write_text("{")
    status, out, err = command("stats", "--json")
    figures = json.loads(out)
    assert (status, figures["games"], "broken.json" in err) == (0, 21, True)
    assert figures["people"][0] == {
        "name": "Ann",
        "games": 30,
        "wins": 10,
        "rung": 0,
        "daily_streak": 0,
        "puzzles": 0,
        "tours": 0,
        "puzzle_rating": 900,
    }
    out = command("stats").out
    assert (
        out.startswith("Ann has won 10 of 30 games.") and "Yes, you are!" in out and "Zoë: won 4 of 6" in out
    )
    assert "speel nog 8 spellen" in command("stats", "--name", "ben", "--lang", "nl").out


def test_the_ladder_the_streak_and_the_lessons(command):
    climbed(3)
    a_daily_deal(datetime.now().astimezone())
    note_score(database(), person().id, Lesson.SQUEEZE, 10)
    [you] = json.loads(command("stats", "--json").out)["people"]
    assert (you["rung"], you["daily_streak"]) == (3, 1)
    told = set(command("stats").out.splitlines())
    assert told > {"Ladder: 3 of 12 beaten.", "Daily streak: 1 day.", "Lessons: 1 of 9 passed."}


def test_open_hands_and_a_childs_sums_in_lines(command):
    save_settings({"open_hands": True})
    person("Ben", sums=True)
    store(stacked(["2 2 2 3", "9 9 9 8", "7 7 7 6"], "4 4 4", names=["Ann", "Ben"]))
    out = command(typed="yes\n1\n1\n11\n").out
    assert "Ben holds 9, 9, 9, 8." in out and "Pass the keyboard" not in out and "Mia holds" not in out
    assert out.count("How much is") == 1 and "11 is right" in out
