import errno
import os
import signal
import sys
import time
from random import Random

import pytest

from ono99_ai.greedy import greedy_choice
from ono99_tui.storage import history, saves
from ono99_tui.storage.files import Unreadable
from ono99_tui.storage.record_file import read_record, to_json
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.statistics import against_bots, score, streaks
from ono99_tui.table.table import Table
from tests.positions import fresh, played
from tests.ui.scenes import QUICK, store


def play_one(table):
    view = table.view(table.to_play)
    table.play(view.move, greedy_choice(view))


def followed(record, warn=pytest.fail):
    table, file = Table(record), SaveFile.new(record)
    file.follow(table, warn)
    return table, file


def test_every_play_is_on_disk_at_once_and_the_end_goes_to_the_history(home):
    table, file = followed(fresh(2, rules=QUICK))
    while table.to_play is not None:
        assert read_record(file.path) == table.record
        play_one(table)
    assert list((home / "saves").iterdir()) == []
    [result] = history.results(pytest.fail)
    assert read_record(history.folder() / result.file) == table.record


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_100_random_moments_loses_at_most_the_play_in_flight(tmp_path, monkeypatch):
    rng = Random(1)
    followed(fresh())[1].close()  # so that each child starts with everything imported
    for attempt in range(100):
        monkeypatch.setenv("ONO99_HOME", str(home := tmp_path / str(attempt)))
        record = fresh(2, attempt, QUICK)
        reports, report = os.pipe()
        if (child := os.fork()) == 0:
            try:
                table, _file = followed(record)
                while os.write(report, b".") and table.to_play is not None:
                    play_one(table)
            finally:
                os._exit(0)
        os.close(report)
        with os.fdopen(reports, "rb", buffering=0) as progress:
            done = sum(len(progress.read(1)) for _ in range(rng.randint(1, 22)))
            time.sleep(rng.random() * 0.002)  # this is the random moment, not a wait
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            done += len(progress.read()) - 1
        kept = [game.record for game in saves.unfinished(pytest.fail)]
        kept += [read_record(home / "history" / result.file) for result in history.results(pytest.fail)]
        assert [len(each.plays) - done for each in kept] in ([0], [1])
        assert kept[0].plays == played(record).plays[: len(kept[0].plays)]


def test_a_game_that_one_copy_has_open_is_closed_to_another():
    table, file = followed(fresh())
    assert list(saves.unfinished(pytest.fail)) == []
    for attempt in (saves.resume, saves.discard):
        with pytest.raises(Unreadable, match="another window"):
            attempt(file.path)
    play_one(table)
    file.close()
    assert saves.resume(file.path)[0] == table.record


def test_two_games_started_in_the_same_second_have_their_own_files():
    assert store(fresh()) != store(fresh())
    assert len(list(saves.unfinished(pytest.fail))) == 2


def test_a_full_disk_keeps_the_last_save_and_saving_recovers(monkeypatch):
    warnings = []
    table, file = followed(fresh(), warnings.append)
    before = table.record

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        play_one(table)
    assert "no space left" in saves.cannot_save(warnings[0])
    assert read_record(file.path) == before
    play_one(table)
    assert read_record(file.path) == table.record


def test_a_newer_save_is_named_and_kept_and_does_not_hide_an_older_one():
    good = store(fresh())
    (newer := good.with_name("newer.json")).write_text(text := '{"format": "ono99-record", "version": 9}')
    warnings = []
    assert [game.path for game in saves.unfinished(warnings.append)] == [good]
    assert str(newer) in warnings[0] and "needs a newer" in warnings[0]
    assert newer.read_text() == text


def test_a_finished_game_left_among_the_saves_goes_to_the_history():
    store(fresh()).write_text(to_json(played(fresh(2, rules=QUICK))))
    assert list(saves.unfinished(pytest.fail)) == []
    assert len(history.results(pytest.fail)) == 1


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: b"\xff[1]\n" + data]
)
def test_the_index_mends_itself(damage):
    for seed in range(3):
        store(played(fresh(2, seed, QUICK)))
    whole, index = history.results(pytest.fail), history.folder() / "index.jsonl"
    index.write_bytes(damage(index.read_bytes()))
    assert sorted(history.results(pytest.fail)) == sorted(history.results(pytest.fail)) == sorted(whole)


def test_statistics():
    def result(won, players=4, people=1):
        return history.Result("", 0.0, 1, "standard", players, people, "hard", won, helped=players == 2)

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
