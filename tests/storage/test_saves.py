import errno
import os
import shutil
import signal
import stat
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from ono99_ai.simple import greedy_choice
from ono99_tui.engine.record import Seat
from ono99_tui.features.friends.net.room_files import save_secret
from ono99_tui.host.game_loop import Host
from ono99_tui.host.link import PlayCard
from ono99_tui.settings.file import save_settings
from ono99_tui.storage import saves
from ono99_tui.storage.files import saves_folder
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import read_record, to_json
from ono99_tui.storage.saves import SaveFile
from ono99_tui.text.problems import describe
from tests.hosting import finished_records, local_games, saved_records, store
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
        local_games()
        assert not list(saves_folder().parent.rglob(".*"))
        kept = saved_records() + finished_records()
        assert [len(each.plays) - done for each in kept] in ([0], [1])
        assert kept[0].plays == played(record).plays[: len(kept[0].plays)]


def test_a_game_that_one_copy_has_open_is_closed_to_another(monkeypatch):
    monkeypatch.setattr(saves, "_PATIENCE", 0)
    host, link, file = hosted(fresh())
    assert [game.in_use for game in saves.unfinished()] == [True]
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
    assert len(local_games().finished()) == 1


@pytest.mark.parametrize("gone", ["saves", "."])
@pytest.mark.skipif(sys.platform == "win32", reason="deletes an open file")
def test_a_deleted_folder_is_made_again_and_the_game_is_locked_again(home, gone):
    host, link, _file = hosted(fresh())
    shutil.rmtree(home / gone)
    play_one(host, link)
    assert [game.in_use for game in saves.unfinished()] == [True]
    shutil.rmtree(home / gone)
    link.close()
    assert saved_records() == [host.record]


def test_another_game_copied_over_the_one_in_play_is_kept():
    host, link, file = hosted(fresh())
    file.path.write_text(to_json(other := played(fresh(seed=2), lambda view: True)))
    play_one(host, link)
    link.close()
    assert set(saved_records()) == {other, host.record}


@pytest.mark.skipif(sys.platform == "win32", reason="needs flock")
@pytest.mark.parametrize(
    ("call", "error"),
    [*(("fcntl.flock", error) for error in ("ENOSYS", "EOPNOTSUPP", "ENOLCK")), ("os.fsync", "EINVAL")],
)
def test_a_disk_that_cannot_lock_or_sync_still_saves(home, monkeypatch, call, error):
    def refuse(*_arguments):
        raise OSError(getattr(errno, error), "no")

    monkeypatch.setattr(call, refuse)
    store(fresh())
    store(played(fresh(2, rules=QUICK)))
    assert save_settings({"sums": True}) is None
    assert (len(saved_records()), len(finished_records()), list(home.rglob(".*"))) == (1, 1, [])


@pytest.mark.skipif(sys.platform == "win32", reason="cannot sync a folder")
def test_a_held_file_is_renamed_on_a_later_try_and_then_its_folder_is_synced(monkeypatch):
    steps, rename = [], Path.replace

    def held_at_first(draft, path):
        steps.append("rename")
        if steps.count("rename") < 3:
            raise PermissionError(errno.EACCES, "in use")
        rename(draft, path)

    monkeypatch.setattr(Path, "replace", held_at_first)
    monkeypatch.setattr(os, "fsync", lambda file: steps.append(stat.S_IFMT(os.fstat(file).st_mode)))
    store(fresh())
    assert steps == [stat.S_IFREG, *["rename"] * 3, stat.S_IFDIR]


def test_the_next_start_clears_up_after_killed_copies_but_not_after_a_running_one(home):
    _host, link, file = hosted(fresh())
    for name in ("saves/.a.json.lock", "saves/.b.json.tmp", ".settings.toml.lock", "saves/.mine.tmp"):
        (home / name).touch()
    local_games()
    assert {path.name for path in home.rglob(".*")} == {f".{file.path.name}.lock", ".mine.tmp"}
    link.close()
    assert [path.name for path in home.rglob(".*")] == [".mine.tmp"]


@pytest.mark.parametrize(
    "draft", ["history/.a.json.tmp", "history/.index.jsonl.tmp", "tables/.room-1.json.tmp"]
)
def test_the_next_start_clears_a_draft_in_any_folder(home, draft):
    (home / draft).parent.mkdir(parents=True)
    (home / draft).touch()
    local_games()
    assert list(home.rglob(".*")) == []


def test_a_start_leaves_the_draft_that_another_copy_is_writing(home, monkeypatch):
    written, rename = set(), Path.replace

    def start_another_copy(draft, path):
        local_games()
        rename(draft, path)
        written.add(path.parent.name)

    monkeypatch.setattr(Path, "replace", start_another_copy)
    store(fresh(2, 1))
    store(played(fresh(2, rules=QUICK)))
    assert len(local_games().finished()) == 1
    save_secret("code", "Ann", "secret")
    assert written == {"saves", "history", "tables"}
    assert list(home.rglob(".*")) == []


@pytest.mark.parametrize("year", [1601, 1970, 9999])
def test_a_game_opens_whatever_the_clock_said(year):
    store(replace(fresh(), started=datetime(year, 1, 1, tzinfo=UTC)))
    [game], [record] = saves.unfinished(), saved_records()
    assert record.started.year == year and 1970 <= datetime.fromtimestamp(game.started).year <= 3000


def test_a_game_that_would_not_open_again_keeps_its_last_save(monkeypatch):
    monkeypatch.setattr(saves, "MAX_PLAYS", 1)
    host, link, file = hosted(fresh())
    play_one(host, link)
    play_one(host, link)
    assert "too large" in describe(file.save(host.record))
    link.close()
    assert [len(record.plays) for record in saved_records()] == [1]


def test_listings_in_two_threads_both_find_the_save():
    store(fresh(2, 1))
    with ThreadPoolExecutor(2) as pool:
        counts = set(pool.map(lambda _time: len(list(saves.unfinished())), range(200)))
    assert counts == {1}
