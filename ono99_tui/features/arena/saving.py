"""Saves some of the arena's games as records."""

import itertools
import tempfile
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from ono99_tui.cli.options import UsageError
from ono99_tui.features.arena.games import Recorded
from ono99_tui.storage.record_file import to_json

GAMES_TO_SAVE = 10


class BadFolder(UsageError):
    """A `BadFolder` is raised when games cannot be saved in the folder given with `--save`."""

    def __init__(self, folder: Path, error: OSError) -> None:
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror or str(error)
        super().__init__(
            f"cannot save in {folder}: {reason.lower()}; give --save a folder that you can write in"
        )


def prepare(folder: Path) -> None:
    """Create the folder, and raise `BadFolder` if it cannot be written in.

    Call this before the games, so that the user does not find out only after them.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise BadFolder(folder, error) from None


def sample(games: Sequence[Recorded], cited: Collection[int]) -> list[Recorded]:
    """Return the games to save: all the `cited` ones, and then the earliest, up to `GAMES_TO_SAVE`."""
    return sorted(games, key=lambda game: game.number not in cited)[: max(GAMES_TO_SAVE, len(cited))]


def write(folder: Path, game: Recorded) -> Path:
    """Write the game under an unused name, and return its path."""
    stem = f"seed-{game.record.seed}-game-{game.number}"
    for copy in itertools.count(1):
        path = folder / (f"{stem}.json" if copy == 1 else f"{stem}-{copy}.json")
        try:
            with path.open("xb") as file:
                file.write(to_json(game.record).encode())
            break
        except FileExistsError:
            continue
        except OSError as error:
            with suppress(OSError):
                path.unlink()  # Half a record is of no use.
            raise BadFolder(folder, error) from None
    return path
