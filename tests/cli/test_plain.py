"""Line mode. These tests have no terminal, which is enough to choose it."""

import os
import subprocess
import sys

import pytest

from benchmarks.words import BUDGET, measure
from ono99_tui.settings.file import save_settings
from ono99_tui.storage.files import history_folder
from tests.fixtures import stored_settings
from tests.hosting import local_games, person, saved_records, store
from tests.positions import QUICK, fresh, played, stacked
from tests.terminal import COMMAND, Terminal
from tests.tui.situations import a_good_hand, a_tempting_99

ANY_CARD = "1\n1\n2\n2\n3\n3\n4\n4\n" * 200


@pytest.mark.parametrize("edition", ["standard", "1980", "2022"])
def test_a_whole_game_from_a_pipe(command, edition):
    status, out, err = command("play", "--seed", 2, "--rules", edition, typed=ANY_CARD)
    assert (status, err, "Your turn" in out) == (0, "", True)
    assert out.isascii() and "\x1b" not in out
    assert out.splitlines()[-8].startswith("1. ") and out.splitlines()[-1].startswith("Rematch?")
    assert [result.edition for result in local_games().finished()] == [edition]


def test_the_end_of_input_saves_and_the_same_hand_comes_back(command):
    store(stacked(["10 3 10 5", "6 6 6 7"], "hold 2"))
    first = command(typed="yes\n3\n").out.splitlines()
    again = command("--plain", typed="\n").out.splitlines()
    assert first[-2] == again[-2] == "Your turn. Total 17. Key 1: 10. Key 2: 3. Key 3: Hold. Key 4: 5."


def test_a_default_game_is_brief():
    words, cards = measure(deal=1)
    assert cards > 100 and words <= BUDGET * cards


def test_the_prompt_tells_owed_plays_and_busts_and_enter_repeats_it(command):
    store(stacked(["99 -10 7 hold", "double 10 10 10"], "2 10"))
    out = command(typed="yes\n1\n\nlong\n\nshort\n\nlast\nlog\n").out
    prompt = (
        "Your turn. Play two cards. Total 99. Key 1: 2 busts. Key 2: minus 10. Key 3: 7 busts. Key 4: Hold."
    )
    assert out.count(prompt) == 3 and out.count("Key 3: the 7, which busts with 106.") == 1
    assert (out.count("You play a 99: the total is 99."), out.count("You play 99.")) == (1, 2)


@pytest.mark.parametrize(
    ("language", "typed", "slots"),
    [
        ("en", "2", [1]),
        ("en", "play the 2", [3]),
        ("en", "7", [2]),
        ("en", "-10", [1]),
        ("en", "Minus 10", [1]),
        ("en", "double play", [0]),
        ("nl", "speel min 10", [1]),
        ("nl", "dubbel", [0]),
        ("en", "play 3", []),
        ("en", "10", []),
    ],
)
def test_a_card_by_name(command, language, typed, slots):
    store(stacked(["double -10 7 2", "6 6 6 7"], "4 4 4"))
    command("--lang", language, typed=f"y\n{typed}\n")
    assert [play.slot for play in saved_records()[0].plays[:1]] == slots


def test_settings_are_changed_saved_and_used_by_the_next_game(command):
    save_settings({"number_row": "azerty"})
    person("René", tutor=False)
    changes = ["name René", "tutor on", "length quick", "difficulty hard", "open hands on", "players 8"]
    bad = ["length epic", "rules 2022", "volume 3", "tutor"]
    typed = "".join(f"set {each}\n" for each in (*changes, *bad, "language nl"))
    out = command(typed=f"{typed}zet spelers 3\nzet niveau makkelijk\ninstellingen\nnieuw\n").out
    settings, problems = stored_settings()
    assert (settings.names, person("René").tutor, settings.open_hands) == (("René",), True, True)
    assert (settings.tokens, settings.rules, settings.language, problems) == (0, "standard", "nl", [])
    assert "Difficulty: hard." in out and "length must be one of quick, short, full" in out
    assert (out.count("Not changed"), out.count("not a setting"), "Lengtes: vlug" in out) == (3, 1, True)
    assert ["René", "Pompom", "Quack"] in [[seat.name for seat in each.seats] for each in saved_records()]


def test_commands_between_games(command):
    store(stacked(["99 10 10 9", "hold hold hold hold"], "8 2", QUICK))
    out = command(typed="stats\nyes\n1\n\n\nlast\nstats\nhelp\nladder\ndaily\n").out
    before, after = out.split("Rematch?", 1)
    assert "Finish a game" in before and after.count("Rematch?") == 4
    assert all(
        words in after for words in ("You held", "oldest first", "The deck has", "Rung 1", "Daily deal")
    )


def test_a_newcomer_is_told_once_of_the_tutorial_and_then_goes_back_to_the_game(command):
    out = command("play", "--seed", 1, typed="learn\n2\n7\nreverse\n3\nhold\nminus 10\nno\nyes\n").out
    lesson, after = out.split("Try a round")[1].split("Well played!")
    assert "Not that one yet. Play the 7: type 1." in lesson and "Each card adds to the big total." in lesson
    assert "click" not in lesson and "Rules:" not in lesson and "Deal 1." in after
    assert "New here?" in out and "New here?" not in command().out


@pytest.mark.parametrize(
    ("language", "typed", "said"),
    [
        ("en", "Total ", "The total is 0, with 99 to spare."),
        ("en", "hand", "Key 4: the 8, which makes 8."),
        ("en", "players", "Mia, greedy, 3 tokens, plays next."),
        ("en", "hint", "to survive this round"),
        ("en", "help", "Hold: Adds nothing."),
        ("en", "5", "You have no 5."),
        ("en", "55", "Type 1, 2, 3 or 4"),
        ("nl", "spelers", "Jij, 3 fiches."),
    ],
)
def test_commands(command, language, typed, said):
    store(a_good_hand())
    out = command("--lang", language, typed=f"y\n{typed}\nq\n1\n").out
    assert said in out.split("Your turn." if language == "en" else "Jouw beurt.", 1)[1]
    assert saved_records()[0].helped == ({0} if typed == "hint" else set())


def test_the_tutor_and_sums_mode_work_in_lines_too(command):
    save_settings({"tutor": True, "sums": True, "number_row": "azerty"})
    store(a_tempting_99())
    out = command(typed="yes\n1\n2\nten\n&&\n12\n").out
    assert "which makes" not in out
    assert "much better card" in out and out.count("How much is 0 + 10?") == 3 and "0 + 10 makes 10" in out


def test_a_shared_keyboard_reads_out_a_hand_only_after_the_hand_over(command):
    store(stacked(["2 2 2 3", "9 9 9 8"], names=["Ann", "Ben"]))
    before, anns, bens = command(typed="yes\n\n1\n\nlast\nlog\n").out.split("Pass the keyboard to ")
    assert ("Key " in before, ": 9." in anns, ": 2." in bens, ": 9." in bens) == (
        False,
        False,
        False,
        True,
    )


def test_a_bust_on_the_first_of_two_plays_hands_over_before_the_new_hand(command):
    store(stacked(["99 double 2 3", "hold 9 9 8"], "4 7 4", names=["Ann", "Ben"]))
    out = command(typed="yes\n\n1\n\n1\n\n2\n\n2\n").out
    assert "Ben busts" in out and "Key " not in out.split("Ben busts")[1]


def test_an_older_game_can_be_chosen_and_a_typo_is_asked_again(command):
    os.utime(store(fresh(2, seed=11)), (1, 1))
    store(fresh(2, seed=22))
    out = command(typed="olde\nolder\nyes\n").out
    assert (out.count("deal 22"), "Deal 11" in out) == (2, True)


def test_the_review_in_lines(command):
    store(stacked(["99 10 10 9", "hold hold hold hold"], "8 2", QUICK))
    out = command(typed="yes\n1\n1\nreview\na\n1\n1\n1\nno\n").out
    before, after = out.split("There is a better card.")
    assert "A. Round 1, at 0. You held 99, 10, 10, 9. You played the 99." in before and "%" not in before
    assert "as in the real game" in after and "the 99 only" in after and out.count("Rematch?") == 2


def test_a_replay_in_lines(command):
    store(played(fresh(2, rules=QUICK), choose=lambda view: (view.safe or view.legal)[0]))
    out = command("replay", next(history_folder().glob("*.json"))).out
    assert "is the dealer" in out or "are the dealer" in out
    assert "A mistake. The " in out
    assert out.splitlines()[-1].endswith("out in round 1.")


def test_no_input_at_all_and_an_ascii_only_output(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [*COMMAND, "play", "--name", "Zoë\x1b[2J"]
    ran = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    assert (ran.returncode, ran.stderr, b"Zoe[2J, 3 tokens" in ran.stdout) == (0, b"", True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")
def test_a_dumb_terminal_gets_lines_and_a_narrow_encoding_gets_ascii():
    with Terminal("play", TERM="dumb") as terminal:
        terminal.wait_for("Your turn")
        terminal.type("\x03")
        assert terminal.wait_for_exit() == 130
        assert b"\x1b" not in terminal.output and "The game is saved" in terminal.text
    with Terminal("play", "--speed", "instant", "--seed", "1", PYTHONIOENCODING="latin-1") as terminal:
        terminal.wait_for("Your turn")
        assert b"\x1b[?1049h" in terminal.output and terminal.output.isascii()


def test_quitting_an_unsaved_game_asks_first(command, home):
    home.write_text("a file, where the folder should be")
    out = command("play", "--seed", 1, typed="quit\nno\ntotal\nquit\nyes\ntotal\n").out
    assert (out.count("Cannot save"), out.count("will be lost"), out.count("to spare")) == (1, 2, 1)


def test_a_full_game_can_be_asked_for_in_dutch(command):
    assert "Lengte: lang" in command("play", "--lang", "nl", typed="zet lengte vlug\nzet lengte lang\n").out


def test_older_at_the_oldest_game_starts_no_new_one(command):
    command("play", "--seed", 1)
    out = command(typed="older\n").out
    assert "There is no older game." in out and out.count("Continue your game") == 2
    assert len(saved_records()) == 1


def test_a_name_from_the_command_line_stays_for_the_next_game(command):
    command("play", "--name", "Ann", typed="new\n")
    assert [record.seats[0].name for record in saved_records()] == ["Ann", "Ann"]


def test_set_name_has_its_limit_with_a_comma_too_and_set_names_says_who_they_are(command):
    out = command("play", typed=f"set name {'a' * 60},{'b' * 60}\nset names Ann,  Ben\n").out
    assert "at most 100 characters" in out and "names: Ann, Ben." in out


def test_an_earlier_result_does_not_answer_for_the_game_that_was_left(command):
    command("daily", typed=ANY_CARD)
    left, result = command("play", "--players", 6, typed="total\ndaily\ntotal\n").out.split(
        "One line for a friend"
    )
    assert "to spare" in left and "to spare" not in result
