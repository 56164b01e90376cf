"""The score against the characters, and what they make of it."""

from dataclasses import replace
from datetime import timedelta

import pytest

from ono99_tui.app.remarks import Said, ending_of
from ono99_tui.app.scores import Rivalry, Score, rivalry_of
from ono99_tui.characters.cast import CAST
from ono99_tui.engine.record import PERSON
from ono99_tui.features.past_games.timeline import Timeline
from ono99_tui.host.seating import take_seats
from ono99_tui.i18n import use_language
from ono99_tui.settings.file import save_settings
from ono99_tui.tui.feed import Feed
from tests.hosting import as_history, person, store, with_people
from tests.positions import NOON, QUICK, fresh, played
from tests.tui.situations import ladder_game, one_card_from_beating

ROCCO = "cast:rocco"
LATER = NOON + timedelta(days=1)


def test_the_score_is_one_persons_and_leaves_out_practice():
    games = as_history(
        ladder_game(ROCCO, won=True, name="Ann"),
        *[ladder_game(ROCCO, won=False, name=" ANN")] * 3,
        ladder_game(ROCCO, won=True, name="Ben"),
        ladder_game(ROCCO, won=True, name="Ann", kind="practice"),
    )
    rivalry = rivalry_of(person("ann").id, games)
    assert (rivalry.score(ROCCO).words("Rocco"), rivalry.meetings[ROCCO]) == ("Rocco leads 3-1.", 5)


@pytest.mark.parametrize("seat", range(3))
def test_a_loss_counts_only_against_the_winner_wherever_you_sit(seat):
    line_up = [*CAST[:2]]
    line_up.insert(seat, PERSON)
    record = replace(played(fresh(3, rules=QUICK, names=("A", "B", "C"))), seats=take_seats(line_up))
    winner = line_up[record.progress.winner]
    scores = rivalry_of(person("").id, as_history(record)).scores
    assert scores == {bot: Score(winner == PERSON, winner == bot) for bot in CAST[:2]}


@pytest.mark.parametrize("language", ["en", "nl"])
@pytest.mark.parametrize("won", [True, False])
def test_no_last_word_comes_twice_in_a_row_and_some_know_the_score(language, won):
    use_language(language)
    for bot in CAST:
        game = with_people(ladder_game(bot, won=won, started=LATER))
        games = as_history(*[game] * 6)
        words = [ending_of(game, games[:count], remarks=True).last_word.words for count in range(7)]
        assert len(set(words[:6])) == 6 and words[5] != words[6] and "4" in words[3]


def test_the_remarks_at_a_seat_change_from_one_game_to_the_next():
    record = played(replace(fresh(4), seats=take_seats([PERSON, *CAST[3:6]])))
    timeline, said = Timeline(record), []
    for meetings in range(4):
        feed = Feed(record.rules, record.seats, [0])
        feed.rivalry = Rivalry(dict.fromkeys(CAST, meetings), dict.fromkeys(CAST, Score(meetings, 0)))
        feed.jump(timeline.events(0, timeline.last_step, [0]))
        said.append({event for event, _words in feed.story if isinstance(event, Said)})
    assert all(said[n] and not said[n] & said[n + 1] for n in range(3))


def test_a_game_counts_once_whether_or_not_the_history_has_it():
    game = with_people(ladder_game(ROCCO, won=True))
    assert ending_of(game).score == ending_of(game, as_history(game)).score == "You lead Rocco 1-0."


def test_the_cheer_grows_with_the_opponent():
    endings = [ending_of(ladder_game(bot, won=True)) for bot in CAST]
    assert [ending.feat for ending in endings] == list(range(1, 13))
    assert [ending.shout for ending in endings[2::3]] == ["", "", "BRAVO!", "LEGEND!"]
    assert not ending_of(ladder_game(ROCCO, won=False)).cheer


def test_line_mode_tells_the_score_the_last_word_and_the_stars(command, monkeypatch):
    monkeypatch.setattr("ono99_tui.line_mode.display._PATIENCE", 30)
    save_settings({"sums": True})
    store(ladder_game(ROCCO, won=False, started=NOON - timedelta(days=1)))
    store(one_card_from_beating(ROCCO))
    opening, rest = command(typed="yes\n1\n98\n99\nno\n").out.split("It is not 98. Try once more!")
    assert "Rocco leads 1-0." in opening
    for words in ("That is 1 star.", 'Rocco: "I was chasing', "are level, 1-1.", "earned 1 star!"):
        assert words in rest
