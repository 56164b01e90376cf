"""Imports what releases before 1.2 stored: four JSON files, and five lists of names in the settings.

No other package reads those formats. The old files are kept. This module only looks whether they have
changed, which every start must do, and `importing` does the work.
"""

from contextlib import suppress
from pathlib import Path

from ono99_tui.i18n import folded
from ono99_tui.settings.file import MOVED_KEYS, read_entries, settings_path
from ono99_tui.storage.database import Database
from ono99_tui.storage.files import data_folder, history_folder, saves_folder
from ono99_tui.storage.problems import Problem, Unreadable

OLD_FILES = ("renames.json", "puzzles.json", "tour.json", "lessons.json")


def upgrade(database: Database) -> list[Problem]:
    """Import whatever is new in the old files. Return what the player should be told."""
    stamps = {name: stamp for name in OLD_FILES if (stamp := _stamp(data_folder() / name))}
    if lists := settings_lists():
        stamps["lists"] = ascii(lists)
    stored = database.read(lambda: {name: database.stamp(name) for name in ("upgraded", *stamps)})
    changed = {name: stamp for name, stamp in stamps.items() if stored[name] != stamp}
    first_time = not stored["upgraded"]
    if changed or (first_time and any(map(_stamp, (settings_path(), saves_folder(), history_folder())))):
        from ono99_tui.upgrade.importing import import_old_files

        return import_old_files(database, changed, first_time=first_time)
    if first_time:
        database.set_stamp("upgraded", "yes")
    return []


def settings_lists() -> dict[str, tuple[str, ...]]:
    """Return the old lists that the settings file still has. `load_settings` reports a damaged file."""
    with suppress(Unreadable):
        keys = ((MOVED_KEYS.get(folded(entry.key)), entry.words) for entry in reversed(read_entries()))
        return {key: words for key, words in keys if key and words}
    return {}


def _stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns}"
