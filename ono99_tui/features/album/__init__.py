"""Declares the album, which shows everything that one person has done.

It imports no feature. Each one adds an `AlbumPart` through its entry point, and may add a page of its own.
"""

from typing import TYPE_CHECKING

from ono99_tui.app.features import EntryPoint, Key, LineCommand, MenuRow
from ono99_tui.features.album.model import Album
from ono99_tui.i18n import N_
from ono99_tui.storage.people import Person

if TYPE_CHECKING:
    from ono99_tui.line_mode.app import LineMode
    from ono99_tui.tui.navigator import Navigator


async def _open_album(app: "Navigator", player: Person) -> None:
    from ono99_tui.features.album.screens import CharactersPage

    CharactersPage(app.session, await Album.load(app.session, player)).show(app)


async def _tell_album(lines: "LineMode", player: Person) -> None:
    lines.console.say(*(await Album.load(lines.session, player)).in_words())


NEXT_PAGE = Key("next_page", "tab", at_the_table=False, need=9, listed_before="log")
NEXT_PERSON = Key("next_person", "w", at_the_table=False, need=3, listed_before="log")
ALBUM = EntryPoint(
    "album",
    _open_album,
    _tell_album,
    menu=(
        MenuRow("foot", N_("Album"), help=N_("All that you have done, and what to try for next."), key="a"),
    ),
    typed=LineCommand(N_("album"), leaves_game=False),
    keys=(NEXT_PAGE, NEXT_PERSON),
)
