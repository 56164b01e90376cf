"""A key does its job whatever its case, script or protocol, and nothing else plays a card."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from ono99_tui.i18n.keyboards import number_row
from ono99_tui.main import FEATURES
from ono99_tui.settings.file import load_settings, settings_path
from ono99_tui.tui.compat.input_reader import InputReader
from ono99_tui.tui.keys import Keymap, legend, plain_key, rebind
from tests.hosting import store
from tests.tui.driving import click, lines, press, record_of, running, settled, text
from tests.tui.situations import a_good_hand, about_to_lose


def read(*chunks, encoding="utf-8"):
    reader = InputReader(encoding)
    return [message for chunk in chunks for message in reader.feed(chunk)] + list(reader.time_out())


def keys(*chunks, row="digits", **options):
    found = [each for each in read(*chunks, **options) if isinstance(each, events.Key)]
    return " ".join(plain_key(key.key, key.character, number_row(row)) for key in found)


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("HLQ", "h l q"),
        ("рдйРДЙ", "h l q h l q"),
        ("ηλㅗا", "h l h h"),
        ("１٢३４？ｈ", "1 2 3 4 question_mark h"),
        ("²½①'&", "² ½ ① apostrophe ampersand"),
        ("\x1b[1089;5u\x1b[1089::99;5u\x1b[99;69u\x1b[27;5;99~", "ctrl+c ctrl+c ctrl+c ctrl+c"),
        ("\x1b[1094;5u\x1b[1586;5u\x1b[1094::99;5u\x1b[1094::119;5u", "ctrl+c ctrl+c ctrl+c ctrl+w"),
        ("\x1b[57412;129;45u\x1b[57413;129;43u\x1b[57400;129;49u\x1b[57414u", "minus plus 1 enter"),
        ("\x1b[104;2;72u\x1b[104;2u\x1b[104;65;72u", "h h h"),
        ("\x1b[49;1:1u\x1b[49;1:3u", "1"),
        ("\x1b[A\x1bOB\x1b[1;5C\x1b", "up down ctrl+right escape"),
        ("\x1b\x1b\x1b\r", "escape escape escape enter"),
        ("\x1b[200~never ends 123\x03", "ctrl+c"),
    ],
)
def test_keys(sent, meant):
    assert keys(sent.encode()) == meant


@pytest.mark.parametrize(
    "sent",
    [
        b"\x1b[?1;2c",
        b"\x1b[>41;390;0c",
        b"\x1b]11;rgb:1111/2222/3333\x1b\\",
        b"\x1bP>|XTerm(390)\x1b\\",
        b"\x1b[8;24;80t\x1b[48;0;0;0;0t",
        b"\x1b[" + b"1;" * 40 + b"m",
        b"\x1b[99999999u\x1b[49;1;99999999u",
        b"\x1b[200~1234\r\x1b[201~",
        b"\x1b[M#12\x1b[MC\x84*\x1b[M \x00\x00",
        b"\x1b1",
        b"\x1b[<0;1",
    ],
)
def test_what_is_no_key_types_nothing_wherever_it_is_cut(sent):
    assert {keys(sent[:cut], sent[cut:]) for cut in range(len(sent))} == {""}


def test_a_sequence_whose_tail_comes_late_types_no_digits():
    reader = InputReader("utf-8")
    messages = [*reader.feed(b"\x1b"), *reader.time_out(), *reader.feed(b"[<35;12;3M")]
    assert [type(message) for message in messages] == [events.Key, events.MouseMove]


@pytest.mark.parametrize("sent", [b"\x1b[M \x84*\x1b[M#\x84*", b"\x1b[32;100;10M\x1b[35;100;10M"])
def test_old_style_mouse_reports_still_click(sent):
    assert [(type(each), each.x, each.y) for each in read(sent)] == [
        (events.MouseDown, 99, 9),
        (events.MouseUp, 99, 9),
    ]


@pytest.mark.parametrize(
    ("sent", "encoding", "row", "meant"),
    [
        (b'\xe9"', "iso8859-15", "azerty", "2 3"),
        (b'\xe9"\xe9', "utf-8", "azerty", "replacement_character 3 replacement_character"),
        ("+ěšČ".encode(), "utf-8", "czech", "1 2 3 4"),
        (b"\x1b[57413;129;43u", "utf-8", "czech", "plus"),
        ("р".encode("koi8-r"), "koi8-r", "digits", "h"),
        ("１".encode("shift_jis"), "shift_jis", "digits", "1"),
    ],
)
def test_encodings_and_number_rows(sent, encoding, row, meant):
    assert keys(sent, encoding=encoding, row=row) == meant


@given(
    chunks=st.lists(
        st.binary(max_size=6) | st.sampled_from([b"\x1b", b"\x1b[", b"\x1b[<", b"1;", b"M", b"u"])
    ),
    encoding=st.sampled_from(["utf-8", "iso8859-15", "euc_jp", "gb18030", "cp1252"]),
)
def test_no_bytes_break_the_reader(chunks, encoding):
    reader = InputReader(encoding)
    for message in [*(message for chunk in chunks for message in reader.feed(chunk)), *reader.time_out()]:
        if isinstance(message, events.Key):
            plain_key(message.key, message.character, {})
    assert [key.key for key in reader.feed(b"q")] == ["q"]


@pytest.mark.parametrize(
    ("locale", "row"),
    [
        ("en_US.UTF-8", "digits"),
        ("fr_FR@euro", "azerty"),
        ("nl_BE", "azerty"),
        ("fr_CA", "digits"),
        ("cs_CZ", "czech"),
    ],
)
def test_the_number_row_follows_the_locale(monkeypatch, locale, row):
    monkeypatch.setenv("LC_CTYPE", "C.UTF-8")  # as Python sets it when the locale is not installed
    monkeypatch.setenv("LANG", locale)
    assert number_row("auto") == number_row(row)


@pytest.mark.parametrize(
    ("typed", "said"), [("１", "You make -10"), ("Р", "to survive"), ("'", "not a command")]
)
def test_line_mode_reads_keys_the_same_way(command, typed, said):
    store(a_good_hand())
    assert said in command(typed=f"yes\n{typed}\n").out


@pytest.mark.parametrize(
    ("wishes", "keymap", "complaint"),
    [
        ({"hint": "F1, !", "back": "Esc"}, {"hint": "f1,exclamation_mark", "back": "escape"}, None),
        ({"hint": "l", "log": "h"}, {"hint": "l", "log": "h"}, None),
        ({"card_2": "s", "card_4": "f"}, {"card_2": "s", "card_4": "f"}, None),
        ({"hint": "l"}, {}, "hint is ignored: log has that key"),
        ({"card_1": "ctrl+c"}, {}, "that key always quits"),
        ({"hint": "nonsense"}, {}, "'nonsense' is no key"),
        ({"hint": ""}, {}, "is no key"),
        ({"log": "f"}, {"log": "f"}, ""),
        ({"show_hands": "l"}, {}, "show_hands is ignored: log has that key"),
        ({"dance": "d"}, {}, "dance is not a key that can be changed"),
    ],
)
def test_rebinding(wishes, keymap, complaint):
    complaints = rebind(found := Keymap(FEATURES.keys), wishes.items())
    assert (found.chosen, [complaint in each for each in complaints]) == (keymap, [True] * bool(complaint))


async def test_rebound_cards_are_named_and_their_old_keys_do_nothing():
    wishes = tuple((f"card_{number}", key) for number, key in enumerate("asdf", 1))
    async with running(a_good_hand(), keys=wishes) as pilot:
        assert "key d" in lines(pilot.app)[-3] and "a/s/d/f play" in lines(pilot.app)[-1]
        await press(pilot, "1", "s")
        assert [play.slot for play in record_of(pilot.app).plays if play.seat == 0] == [1]


async def test_a_prompt_names_the_key_that_confirms():
    async with running(about_to_lose(), keys=(("confirm", "x"),)) as pilot:
        assert "Press x to get it over with." in text(pilot.app)
        await press(pilot, "h")
        assert "Press x to get it over with." in text(pilot.app)
        await press(pilot, "x")
        assert "No safe card. You are out." in text(pilot.app)


async def test_the_help_names_the_key_that_confirms():
    async with running(keys=(("confirm", "x"),)) as pilot:
        await press(pilot, "question_mark")
        assert "Press x to play." in text(pilot.app) and "Enter" not in text(pilot.app)


async def test_each_half_of_plus_and_minus_can_be_clicked():
    async with running(a_good_hand()) as pilot:
        await click(pilot, "/-")
        assert pilot.app.session.settings.speed == "fast"
        await click(pilot, " +")
        assert pilot.app.session.settings.speed == "instant"


@pytest.mark.parametrize("sent", [b"\x1b[O\x1b[I%b", b"\x1b[O%b\x1b[I"])
async def test_the_click_that_raises_the_window_plays_nothing(sent):
    async with running(a_good_hand()) as pilot:
        x, y = map(int, pilot.app.screen.table.hand.region.center)
        on_a_card = b"\x1b[<0;%d;%dM\x1b[<0;%d;%dm" % (x + 5, y, x + 5, y)
        for data, plays in ((sent % on_a_card, 0), (on_a_card, 2)):
            for message in read(data):
                pilot.app.post_message(message)
            await settled(pilot)
            assert len(record_of(pilot.app).plays) == plays


async def test_a_table_shows_without_loading_the_features_also_with_keys_of_your_own(home):
    def features():
        raise AssertionError("the features were loaded")

    home.mkdir(exist_ok=True)
    settings_path().write_text('[keys]\nhint = "i"\ncard_1 = ["a", "1"]\n')
    settings, problems = load_settings(features)
    assert (problems, rebind(keymap := Keymap(features), settings.keys)) == ([], [])
    async with running(a_good_hand()) as pilot:
        bindings = [each.binding for each in pilot.app.screen.active_bindings.values()]
    assert legend(bindings, lambda binding: binding.description, keymap)["hint"] == ["hint"]
