"""Hosts and links, for tests that need no screen."""

import asyncio
from dataclasses import replace
from datetime import timedelta

from ono99_ai.simple import greedy_choice
from ono99_tui.app.session import Notices, Session
from ono99_tui.cli.launcher import open_database
from ono99_tui.features.puzzles.progress import PuzzleProgress
from ono99_tui.host.link import Finished, Happened, PlayCard, Shown
from ono99_tui.host.local_games import LocalGames
from ono99_tui.host.scene import Scene
from ono99_tui.main import FEATURES
from ono99_tui.settings.declarations import Settings
from ono99_tui.settings.preferences import Preferences, with_current_people
from ono99_tui.storage import saves
from ono99_tui.storage.files import history_folder, saves_folder
from ono99_tui.storage.people import People
from ono99_tui.storage.record_file import read_record
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.summary import summarise
from tests.positions import NOON, played


class OpenGames(LocalGames):
    """Lets a test look at what no front end can."""

    def _run(self, host, seats):
        self.last_host = host
        return super()._run(host, seats)


async def follow(link, until=lambda scene: False, choose=greedy_choice):
    """The least that a front end can be. It returns every update that it got."""
    own = link.welcome.own_seats
    scene, updates = Scene.empty(link.welcome.rules, len(link.welcome.seats)), []
    async with asyncio.timeout(60):
        while not updates or not isinstance(updates[-1], Finished):
            updates.append(update := await link.receive())
            if isinstance(update, Happened):
                scene = scene.after_all(update.events)
                if until(scene):
                    break
                if scene.in_play and scene.turn.seat in own:
                    view = scene.view(scene.turn.seat)
                    link.send(PlayCard(view.seat, view.move, view.hand.index(choose(view))))
                else:
                    link.send(Shown(update.move))
    return updates


def store(record):
    """Keep a game as the host would, and return where it was saved."""
    file = SaveFile.new(record)
    assert file.save(played(record, until=lambda view: True)) is None
    file.close()
    return file.path


def saved_records():
    return [read_record(saves_folder() / game.file) for game in saves.unfinished()]


def finished_records():
    return [read_record(history_folder() / game.file) for game in local_games().finished()]


def database():
    return open_database(FEATURES)


def local_games(trusted_bots=()):
    return OpenGames(database(), trusted_bots)


def person(name="", **columns):
    """The person with this name, who is added if they are new, with any new face, tutor or sums."""
    people = People(database())
    if columns:
        people.update(people.named(name).id, **columns)
    return people.named(name)


def progress_of(name):
    return PuzzleProgress(database(), person(name).id)


def settings_with(**settings):
    """Settings as the game loads them, with the people whom `names` lists."""
    people, given = People(database()), Settings(**settings)
    return with_current_people(
        replace(given, people=tuple(people.named(name).id for name in given.names)), people
    )


def new_session(say=print, **settings):
    preferences, opened = Preferences(settings_with(**settings), lambda _changes: None), database()
    return Session(opened, OpenGames(opened), FEATURES, preferences, Notices(say))


ANY_CARDS = "1\n2\n3\n4\n4\n" * 400


def with_people(record):
    """The record as the game hands it to a front end, with the ids of its people."""
    seats = (seat if seat.bot else person(seat.name).seat for seat in record.seats)
    return replace(record, seats=tuple(seats))


def as_history(*records):
    return [
        summarise("", with_people(replace(record, started=NOON + timedelta(minutes=number))))
        for number, record in enumerate(records)
    ]


def saved_record():
    return saved_records()[0]
