from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ono99_tui.storage.settings import Settings
from ono99_tui.storage.settings_file import save_settings, settings_path
from tests.fixtures import stored_settings

SAMPLE = (Path(__file__).parent / "samples" / "settings-v1.toml").read_text(encoding="utf-8")
FAMILY = Settings(
    ("person", "hard", "person"),
    ("Zoë", "Ben"),
    "1980",
    2,
    True,
    False,
    "fast",
    "light",
    "en",
    True,
    False,
    False,
)


def load(text, encoding="utf-8"):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(text.encode(encoding))
    return stored_settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_version_1_opens_however_an_editor_saved_it(encoding, line_end):
    assert load(SAMPLE.replace("\n", line_end), encoding) == (FAMILY, [])


def test_values_as_people_type_them():
    settings, complaints = load('rules = 1980\nspeed = " Fast"\ntokens = "2"\nnames = "Ann"\nsums = "True"')
    assert (settings, complaints) == (
        Settings(rules="1980", speed="fast", tokens=2, names=("Ann",), sums=True),
        [],
    )


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('speed = "warp"', "speed must be one of slow, normal, fast, instant"),
        ("tokens = 9", "tokens must be one of 0, 1"),
        ("tokens = true", "tokens must be"),
        ("names = [1]", "names must be a list"),
        ('seats = ["person"]', "seats must list 2 to 8"),
        ('seats = ["person", "bot.py:Bot"]', "not installed (bot.py:Bot)"),
        ('colour = "red"', "colour is not a setting"),
    ],
)
def test_a_bad_value_names_its_key_and_the_rest_stands(line, problem):
    text = f'# mine\n{line}  # oops\ntheme = "light"\n'
    settings, [complaint] = load(text)
    assert settings == Settings(theme="light")
    assert problem in complaint and str(settings_path()) in complaint
    save_settings({"sums": True})
    assert settings_path().read_text() == text + "sums = true\n"


def test_too_many_seats_for_the_edition():
    settings, [complaint] = load(f'rules = "2022"\nseats = {["easy"] * 7}')
    assert (settings, "2 to 6 seats" in complaint) == (Settings(rules="2022"), True)


def test_bots_leave_the_table_before_people():
    settings = Settings(seats=("easy", "hard", "person", "person"))
    assert settings.seats_for(3) == ("easy", "person", "person")
    assert settings.seats_for(5) == (*settings.seats, "hard")


def test_windows_line_ends_are_kept():
    load("# mine\r\n")
    save_settings({"sums": True})
    assert settings_path().read_bytes() == b"# mine\r\nsums = true\r\n"


@pytest.mark.parametrize("text", ["speed = fast\n", "a = {x = 1, x = 2}\n"])
def test_a_file_that_is_not_toml_is_never_overwritten(text):
    settings, [complaint] = load(text)
    assert (settings, "line 1" in complaint) == (Settings(), True)
    save_settings({"sums": True})
    assert settings_path().read_text() == text


def test_copies_that_save_at_once_keep_each_others_changes():
    changes = {"speed": "slow", "theme": "light", "sums": True, "names": ('a"\n\\b', "李雷"), "tokens": 1}
    with ThreadPoolExecutor(len(changes)) as copies:
        list(copies.map(save_settings, [{key: value} for key, value in changes.items()]))
    assert stored_settings() == (Settings(**changes), [])
