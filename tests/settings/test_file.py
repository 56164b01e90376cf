import os
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ono99_tui.app.session import Notices
from ono99_tui.main import FEATURES
from ono99_tui.settings.declarations import Settings
from ono99_tui.settings.file import load_settings, save_settings, settings_path
from ono99_tui.text.problems import describe
from tests.fixtures import stored_settings

SAMPLE, WITH_KEYS = (
    (Path(__file__).parents[1] / "storage/samples" / name).read_text(encoding="utf-8")
    for name in ("settings-v1.toml", "settings-keys.toml")
)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes or pipes")
in_one_home = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
FAMILY = Settings(
    seats=("person", "hard", "person"),
    names=("Zoë", "Ben"),
    rules="1980",
    tokens=2,
    stop_at_zero=True,
    speed="fast",
    theme="light",
    language="en",
    tutor=True,
    offer_tutorial=False,
)


def load(text, encoding="utf-8"):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(text.encode(encoding))
    return stored_settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_version_1_opens_however_an_editor_saved_it(encoding, line_end):
    assert load(SAMPLE.replace("\n", line_end), encoding) == (FAMILY, [])
    save_settings({"names": ("李雷",), "reduced_motion": True})
    assert stored_settings() == (replace(FAMILY, names=("李雷",), reduced_motion=True), [])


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
        ("tokens = -1", "tokens must be"),
        ("tokens = 1,5", "tokens must be"),
        ("tokens = 0.3", "tokens must be"),
        pytest.param("tokens = 0x" + "f" * 5000, "tokens must be", id="hex"),
        pytest.param("tokens = " + "9" * 5000, "tokens must be", id="digits"),
        pytest.param("speed = " + "[" * 5000, "line 2 is not of the form", id="nested"),
        ('language = "fr_FR"', "language must be one of auto, en, nl"),
        ("speed =", "speed has no value"),
        ('theme = "contrast"', "theme on line 2 is also set elsewhere"),
        ('seats = ["person"]', "seats must list 2 to 8"),
        ('seats = ["person", "bot.py:Bot"]', "not installed (bot.py:Bot)"),
        ('volume = "loud"', "volume is not a setting"),
    ],
)
def test_a_bad_value_names_its_key_and_the_rest_stands(line, problem):
    text = f'# mine\n{line}  # oops\ntheme = "light"\n'
    settings, [complaint] = load(text)
    assert settings == Settings(theme="light")
    assert problem in complaint and str(settings_path()) in complaint
    save_settings({"sums": True})
    assert settings_path().read_text() == text + "sums = true\n"


@pytest.mark.parametrize(
    "line",
    [
        "please be fast",
        'speed = "fast',
        "speed == fast",
        "sums = on;",
        "names = Ann ; the eldest",
        "names = Ann // the eldest",
        "names = Ann speed = fast",
        "names = Ann”",
        "names = `Ann`",
        'names = "Ann" "Ben"',
        "names = [Ann,",
        'names = """Ann',
        'names = [{first = "Ann"}]',
        "; speed = fast",
        "// speed = fast",
        "```toml",
        "[keys",
        "{",
    ],
)
def test_any_other_oddity_is_named_by_its_line_and_kept(line):
    text = f'# mine\n{line}\ntheme = "light"\n'
    settings, [complaint] = load(text)
    assert (settings, "line 2 is not of the form" in complaint) == (Settings(theme="light"), True)
    save_settings({"names": ("Bo",)})
    assert settings_path().read_text(encoding="utf-8") == text + 'names = ["Bo"]\n'
    assert stored_settings() == (Settings(theme="light", names=("Bo",)), [complaint])


def test_a_setting_in_an_inline_table_is_overruled_by_a_new_line():
    assert load(text := 'mine = {speed = "fast"}\n') == (Settings(speed="fast"), [])
    save_settings({"speed": "slow"})
    assert settings_path().read_text() == text + 'speed = "slow"\n'
    assert stored_settings()[0] == Settings(speed="slow")


def test_too_many_seats_for_the_edition():
    settings, [complaint] = load(f'rules = "2022"\nseats = {["easy"] * 7}')
    assert (settings, "2 to 6 seats" in complaint) == (Settings(rules="2022"), True)


def test_bots_leave_the_table_before_people():
    settings = Settings(seats=("easy", "hard", "person", "person"))
    assert settings.seats_for(3) == ("easy", "person", "person")
    assert settings.seats_for(5) == (*settings.seats, "cast:ziggy")


def test_windows_line_ends_are_kept():
    load("# mine\r\n")
    save_settings({"sums": True})
    assert settings_path().read_bytes() == b"# mine\r\nsums = true\r\n"


def test_the_sample_with_keys():
    keys = (("hint", "i"), ("card_1", "a,1"), ("quit", "ctrl+x"))
    assert load(WITH_KEYS) == (
        Settings(speed="slow", reduced_motion=True, number_row="azerty", keys=keys),
        [],
    )


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ('theme = "high contrast"', {"theme": "contrast"}),
        ("Colours: High-Contrast  # mine", {"theme": "contrast"}),
        ('Speed = "fast"', {"speed": "fast"}),
        ("speed = fast\nsums = True", {"speed": "fast", "sums": True}),
        (
            'tutor = "on"\nsums = 1\noffer tutorial = No',
            {"tutor": True, "sums": True, "offer_tutorial": False},
        ),
        ("stop-at-zero = yes\nreducedMotion = on", {"stop_at_zero": True, "reduced_motion": True}),
        ('language = "nl_NL"', {"language": "nl"}),
        ("language = nl-BE.UTF-8", {"language": "nl"}),
        ("language = Nederlands", {"language": "nl"}),
        ("language = English", {"language": "en"}),
        ("speed = “fast”\ntheme = \u2018light\u2019", {"speed": "fast", "theme": "light"}),
        (
            "speed = snel\ntheme = Hoog contrast\nsums = aan",
            {"speed": "fast", "theme": "contrast", "sums": True},
        ),
        ("seats = persoon, Moeilijk", {"seats": ("person", "hard")}),
        ('seats = "person easy"', {"seats": ("person", "easy")}),
        ("seats = [person, easy]\ntokens = 2.0", {"seats": ("person", "easy"), "tokens": 2}),
        ("names = Ann Lee, O'Neil, 007", {"names": ("Ann Lee", "O'Neil", "007")}),
        ('names = [\n  "a = b", # x\n  """c""",\n]\ntokens = 0x1', {"names": ("a = b", "c"), "tokens": 1}),
        ('number row = "1 2 3 4"\ncolor = light', {"number_row": "digits", "theme": "light"}),
        ("number_row = QWERTY\nseats = me, hard", {"number_row": "digits", "seats": ("person", "hard")}),
        ("speed\u00a0:\u00a0Fast.\u00a0# mine", {"speed": "fast"}),
        ("number_row = Bépo", {"number_row": "bepo"}),
        ("speed = fast\nSPEED = 'fast'", {"speed": "fast"}),
        ("[settings]\nspeed = fast", {"speed": "fast"}),
        ('"speed": "fast",\n"tokens": 1', {"speed": "fast", "tokens": 1}),
        (
            "[Keys]\nCard-1 = 1\nhelp = ?, ','\nspeed = fast",
            {"keys": (("card_1", "1"), ("help", "?,comma")), "speed": "fast"},
        ),
        (
            "keys = {hint = 'i', log = ['a', 'b']}\nsums = on",
            {"keys": (("hint", "i"), ("log", "a,b")), "sums": True},
        ),
        ("names = [  # ours\n  “Ann #1”,\n  Ben,\n]", {"names": ("Ann #1", "Ben")}),
        ("names = '''\nspeed = fast'''\nkeys = {}", {"names": ("speed = fast",)}),
        ('"keys" . "hint" = "\\u0069"', {"keys": (("hint", "i"),)}),
        ("[keys]\nfaster = +, =", {"keys": (("faster", "+,="),)}),
        ("keys = {hint = i}", {"keys": (("hint", "i"),)}),
        ("keys.hint = i", {"keys": (("hint", "i"),)}),
    ],
)
def test_it_is_read_as_meant_and_saving_keeps_it(text, meant):
    assert load(text) == (Settings(**meant), [])
    save_settings({"pass_double": True})
    assert stored_settings() == (Settings(**meant, pass_double=True), [])
    assert settings_path().read_text(encoding="utf-8").replace("pass_double = true\n", "").strip() == text
    changes = {"speed": "slow", "names": ("Z",), "seats": ("easy", "person"), "sums": False}
    save_settings(changes)
    assert stored_settings()[0] == Settings(**meant | changes, pass_double=True)


def test_a_new_key_goes_above_the_keys_table_and_its_comment():
    load(WITH_KEYS)
    save_settings({"sums": True, "number_row": "czech"})
    assert settings_path().read_text() == WITH_KEYS.replace('"azerty"', '"czech"\nsums = true')


def test_comments_inside_a_list_are_kept():
    load('names = [  # ours\n  "Ann",  # eldest\n]  # end\n')
    save_settings({"names": ("Bo",)})
    assert settings_path().read_text() == 'names = ["Bo"]\n# ours\n# eldest  # end\n'


@pytest.mark.parametrize("text", ["# Ѓ настройки\n", "# Ѓ настройки!\n"], ids=["even", "odd"])
def test_bytes_of_an_unknown_encoding_are_named_and_left_alone(text):
    settings, [complaint] = load(text, "cp1251")
    assert (settings, "save it as UTF-8" in complaint) == (Settings(), True)
    assert describe(save_settings({"sums": True})) == complaint
    assert settings_path().read_bytes() == text.encode("cp1251")


@pytest.mark.parametrize("name", ["Zoë", "José", "李雷", "Åsa", "ÅÄÖ", "★Max★", "🦊🎉", "O\u2019Neil", "Ã©"])
def test_any_name_comes_back_as_it_was_saved(name):
    save_settings({"names": (name,)})
    assert name in settings_path().read_text(encoding="utf-8")
    assert stored_settings() == (Settings(names=(name,)), [])
    for text, encoding in [("", "utf-8"), ("\n", "utf-8"), ("", "utf-8-sig"), ("# Zoë\n", "utf-16")]:
        load(text, encoding)
        assert save_settings({"names": (name,)}) is None
        assert stored_settings() == (Settings(names=(name,)), [])
        assert settings_path().read_bytes().startswith(text.encode(encoding))


@in_one_home
@given(names=st.lists(st.text(), max_size=3))
def test_what_is_saved_is_toml_and_comes_back(names):
    save_settings({"names": names})
    assert tomllib.loads(settings_path().read_bytes().decode()) == {"names": names}
    assert stored_settings() == (Settings(names=tuple(names)), [])


@in_one_home
@given(
    pieces=st.lists(st.sampled_from([*"[]{}\"'\\#,=:. \n\n\r“", '"""', "speed", "names = ", "[keys]", "x"]))
)
def test_whatever_is_in_the_file_a_change_sticks(pieces):
    load("# Settings of our family, in enough plain words to tell the encoding by\n" + "".join(pieces))
    assert save_settings({"speed": "slow", "names": ("A", "B")}) is None
    assert (stored_settings()[0].speed, stored_settings()[0].names) == ("slow", ("A", "B"))


def test_a_thousand_unknown_keys_make_a_few_notices_and_hide_no_bad_value():
    load("".join(f"key{number} = 1\n" for number in range(1000)) + "speed = warp\nsums = on")
    loaded, problems = load_settings(FEATURES.switches)
    Notices((said := []).append).report(*problems)
    assert (loaded.sums, len(said), said[-1]) == (True, 4, "There are 998 more problems.")
    assert "speed must be" in said[0] and "key0 is not" in said[1]


def test_a_huge_file_is_refused_unread_and_left_alone():
    settings, [complaint] = load(text := "sums = on\n" * 30_000)
    assert (settings, "larger than 0.25 MiB" in complaint) == (Settings(), True)
    assert describe(save_settings({"tutor": True})) == complaint
    assert settings_path().read_text() == text


@posix_only
def test_a_linked_file_stays_linked_and_private(home, tmp_path):
    (real := tmp_path / "dotfile").write_text("# mine\n")
    real.chmod(0o600)
    home.mkdir()
    settings_path().symlink_to(real)
    save_settings({"sums": True})
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("# mine\nsums = true\n", 0o600)
    assert [path.is_symlink() for path in home.iterdir()] == [True]


def test_a_read_only_file_is_named_and_left_alone():
    load("# mine\n")
    settings_path().chmod(0o444)
    assert "read-only" in describe(save_settings({"sums": True}))
    assert settings_path().read_text() == "# mine\n"


@posix_only
@pytest.mark.parametrize("make", ["mkdir", "mkfifo"])
def test_what_is_not_a_file_is_named_and_left_alone(home, make):
    home.mkdir()
    getattr(os, make)(settings_path())
    assert stored_settings() == (Settings(), [complaint := describe(save_settings({"sums": True}))])
    assert "not an ordinary file" in complaint and not settings_path().is_file()


def test_copies_that_save_at_once_keep_each_others_changes():
    changes = {"speed": "slow", "theme": "light", "sums": True, "names": ('a"\n\\b', "李雷"), "tokens": 1}
    with ThreadPoolExecutor(len(changes)) as copies:
        list(copies.map(save_settings, [{key: value} for key, value in changes.items()]))
    assert stored_settings() == (Settings(**changes), [])


def test_a_features_switch_is_read_and_edited_under_any_of_its_names():
    settings, problems = load("bell = off\n")
    assert (settings.value_of("sound"), settings.value_of("reactions"), problems) == (False, True, [])
    save_settings({"sound": True}, FEATURES.switches)
    assert settings_path().read_text() == "bell = true\n"
    assert load("[keys]\nhint = i\nsound = off\n")[0].value_of("sound") is False
