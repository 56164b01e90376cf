"""What comes before and after a game in line mode: continuing, the review, and a rematch."""

import contextlib
from collections.abc import Collection

from ono99_tui.engine.events import seen_by
from ono99_tui.engine.record import Record
from ono99_tui.plain import reports
from ono99_tui.plain.console import Console, Quit
from ono99_tui.plain.sitting import Sitting
from ono99_tui.storage import saves
from ono99_tui.storage.files import Unreadable
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.settings import Settings
from ono99_tui.table.scene import Scene
from ono99_tui.table.seating import new_game
from ono99_tui.table.table import Table
from ono99_tui.text import _
from ono99_tui.text.narrator import Narrator
from ono99_tui.text.tables import describe_saved


def play(console: Console, settings: Settings, record: Record | None, trusted: Collection[str] = ()) -> None:
    """With no record, offer the saved games first, as the menu does."""
    with contextlib.suppress(Quit):
        saved = None if record else _offer_saved_games(console)
        record, file = saved or (record := record or settings.new_game(), SaveFile.new(record))
        while True:
            table = Table(record, trusted)
            with contextlib.closing(table), contextlib.closing(file):
                Sitting(console, settings, table, file).run()
            question = _("Rematch? Type yes or no, or review to hear what the coach thinks.")
            while (answer := console.ask(question, "no", "yes", "review")) == "review":
                console.say(*reports.coachs_review(table.record))
            if answer == "no":
                return
            record = new_game(record.rules, record.seats)
            file = SaveFile.new(record)


def replay(console: Console, record: Record) -> None:
    narrator, scene = Narrator(record.seats), Scene.empty(record.rules, len(record.seats))
    for _game, events in record.replay():
        for event in events:
            console.say(*reports.tell(narrator, event, scene))
            scene = scene.after(seen_by(event, None))


def _offer_saved_games(console: Console) -> tuple[Record, SaveFile] | None:
    for path, record in saves.unfinished(console.say):
        question = _("Continue your game ({game})? Type yes, no for a new game, or older.")
        answer = console.ask(question.format(game=describe_saved(record)), "yes", "no", "older")
        if answer == "yes":
            try:
                return saves.resume(path)
            except Unreadable as why:
                console.say(saves.cannot_open(path, why))
        elif answer == "no":
            console.say(_("Your unfinished game is kept."))
            break
    return None
