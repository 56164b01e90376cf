"""Hosts and links, for tests that need no screen."""

import asyncio
from dataclasses import replace
from datetime import timedelta

from ono99_ai.greedy import greedy_choice
from ono99_tui.cli.features import FEATURES
from ono99_tui.frontend.notices import Notices
from ono99_tui.frontend.session import Session
from ono99_tui.settings.declarations import Settings
from ono99_tui.settings.preferences import Preferences
from ono99_tui.storage import history, saves
from ono99_tui.storage.record_file import read_record
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.summary import summarise
from ono99_tui.table.link import Finished, Happened, PlayCard, Shown
from ono99_tui.table.local_games import LocalGames
from ono99_tui.table.scene import Scene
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
    return [read_record(saves.folder() / game.file) for game in saves.unfinished()]


def finished_records():
    return [read_record(history.folder() / game.file) for game in history.summaries()]


def new_session(say=print, **settings):
    return Session(
        OpenGames(), FEATURES, Preferences(Settings(**settings), lambda _changes: None), Notices(say)
    )


ANY_CARDS = "1\n2\n3\n4\n4\n" * 400


def as_history(*records):
    return [
        summarise("", replace(record, started=NOON + timedelta(minutes=number)))
        for number, record in enumerate(records)
    ]


def saved_record():
    return saved_records()[0]
