import errno
import os
import signal
import sys
import time
from dataclasses import replace
from random import Random

import pytest

from ono99_ai.greedy import greedy_choice
from ono99_tui.engine.seats import Seat
from ono99_tui.storage import history, saves
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import read_record, to_json
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.statistics import against_bots, score, streaks
from ono99_tui.storage.summary import summarise
from ono99_tui.table.host import Host
from ono99_tui.table.link import PlayCard
from ono99_tui.text.problems import describe
from tests.hosting import finished_records, saved_records, store
from tests.positions import QUICK, fresh, played


def hosted(record):
    """A host whose every seat is a person's, so that a test can make each play."""
    file = SaveFile.new(record)
    host = Host(replace(record, seats=tuple(Seat(seat.name) for seat in record.seats)), file)
    return host, host.link(range(len(record.seats))), file


def play_one(host, link):
    game = host.record.game()
    view = game.view(game.turn.seat)
    link.send(PlayCard(view.seat, view.move, view.hand.index(greedy_choice(view))))


def test_every_play_is_on_disk_at_once_and_the_end_goes_to_the_history(home):
    host, link, file = hosted(fresh(2, rules=QUICK))
    while not host.record.ended:
        assert read_record(file.path) == host.record
        play_one(host, link)
    assert list((home / "saves").iterdir()) == []
    assert finished_records() == [host.record]


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_100_random_moments_loses_at_most_the_play_in_flight(tmp_path, monkeypatch):
    rng = Random(1)
    hosted(fresh())[1].close()  # so that each child starts with everything imported
    for attempt in range(100):
        monkeypatch.setenv("ONO99_HOME", str(tmp_path / str(attempt)))
        record = fresh(2, attempt, QUICK)
        reports, report = os.pipe()
        if (child := os.fork()) == 0:
            try:
                host, link, _file = hosted(record)
                while os.write(report, b".") and not host.record.ended:
                    play_one(host, link)
            finally:
                os._exit(0)
        os.close(report)
        with os.fdopen(reports, "rb", buffering=0) as progress:
            done = sum(len(progress.read(1)) for _ in range(rng.randint(1, 22)))
            time.sleep(rng.random() * 0.002)  # this is the random moment, not a wait
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            done += len(progress.read()) - 1
        kept = saved_records() + finished_records()
        assert [len(each.plays) - done for each in kept] in ([0], [1])
        assert kept[0].plays == played(record).plays[: len(kept[0].plays)]


def test_a_game_that_one_copy_has_open_is_closed_to_another():
    host, link, file = hosted(fresh())
    assert list(saves.unfinished()) == []
    for attempt in (saves.resume, saves.discard):
        with pytest.raises(Unreadable, match="IN_USE"):
            attempt(file.path)
    play_one(host, link)
    file.close()
    assert saves.resume(file.path)[0] == host.record


def test_two_games_started_in_the_same_second_have_their_own_files():
    assert store(fresh()) != store(fresh())
    assert len(list(saves.unfinished())) == 2


async def test_a_full_disk_keeps_the_last_save_and_saving_recovers(monkeypatch):
    host, link, file = hosted(fresh())
    before = host.record

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        play_one(host, link)
    _deal, failure, _play = [await link.receive() for _ in range(3)]
    assert "no space left" in describe(failure)
    assert read_record(file.path) == before
    play_one(host, link)
    assert read_record(file.path) == host.record


def test_a_newer_save_is_named_and_kept_and_does_not_hide_an_older_one():
    good = store(fresh())
    (newer := good.with_name("newer.json")).write_text(text := '{"format": "ono99-record", "version": 9}')
    os.utime(good, (1, 1))
    problem, game = saves.unfinished()
    assert game.file == good.name
    assert str(newer) in describe(problem) and "needs a newer" in describe(problem)
    assert newer.read_text() == text


def test_a_finished_game_left_among_the_saves_goes_to_the_history():
    store(fresh()).write_text(to_json(played(fresh(2, rules=QUICK))))
    assert list(saves.unfinished()) == []
    assert len(history.summaries()) == 1


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: b"\xff[1]\n" + data]
)
def test_the_index_mends_itself(damage):
    for seed in range(3):
        store(played(fresh(2, seed, QUICK)))
    whole, index = history.summaries(), history.folder() / "index.jsonl"
    index.write_bytes(damage(index.read_bytes()))
    assert sorted(history.summaries()) == sorted(history.summaries()) == sorted(whole)


def test_statistics():
    def result(won, players=4, people=1):
        return summarise("", fresh())._replace(players=players, people=people, won=won, practice=players == 2)

    games = [
        result(True),
        result(True),
        result(False, 2),
        result(True, 4, 2),
        result(True, 2, 2),
        result(False, 2, 0),
    ]
    assert score(against_bots(games)) == (4, 3, 1, 0.375)
    assert streaks(against_bots(games)) == (1, 2)
    assert streaks([result(False)]) == streaks([]) == (0, 0)
