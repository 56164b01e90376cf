"""Has the routes that host or join a room. They open the connection, so a front end never imports `net`.

The screens are imported only inside the routes that use them, so that line mode does not wait for Textual.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from ono99_tui.app.features import Failure
from ono99_tui.app.session import Session
from ono99_tui.features.friends.connection import HostOptions
from ono99_tui.features.friends.invitation import read_link
from ono99_tui.features.friends.lines import LineGuest, LineHost
from ono99_tui.features.friends.lobby import RoomError
from ono99_tui.features.friends.net.client import RoomClient
from ono99_tui.features.friends.net.hosted import HostedRoom
from ono99_tui.features.friends.words import (
    describe_error,
    describe_for_command,
    lost_link_question,
    waiting_words,
)
from ono99_tui.host.waiting import first_of
from ono99_tui.i18n import _
from ono99_tui.line_mode.app import LineMode
from ono99_tui.line_mode.console import no_commands
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.text.names import name_problem

if TYPE_CHECKING:
    from ono99_tui.features.friends.screens.navigation import FriendsNavigation
    from ono99_tui.tui.navigator import Navigator


async def host_on_screen(
    app: "Navigator", player: Person, table: Settings | None = None, options: HostOptions | None = None
) -> None:
    session = app.session
    _navigation(app).host(
        partial(HostedRoom.open, session.games, player, table or session.settings, options or HostOptions())
    )


async def host_again_on_screen(app: "Navigator", game: Summary) -> None:
    """Reopen the room of a saved game, in the full screen."""
    navigation = _navigation(app)
    navigation.host(partial(_reopen, app.session, game, navigation.may_use_network))


async def join_on_screen(
    app: "Navigator", player: Person, link: str | None = None, watch: bool = False
) -> None:
    """Join a room in the full screen, first asking for the link and the name if either is missing.

    An onlooker needs no name.
    """
    from ono99_tui.features.friends.screens.dialogs import JoinDialog

    if link is not None and (watch or player.name):
        _navigation(app).join(partial(RoomClient.connect, link, player, app.session.games, watch=watch), link)
        return
    if len(app.screen_stack) == 1:
        app.open_menu()
    app.push_screen(JoinDialog(app.session, join_on_screen, link or ""))


async def host_in_lines(
    lines: LineMode, player: Person, table: Settings | None = None, options: HostOptions | None = None
) -> None:
    options = options or HostOptions()
    with _as_failure():
        connection = await HostedRoom.open(
            lines.session.games, player, table or lines.session.settings, options
        )
        await LineHost(lines, connection, options.people).attend()


async def host_again_in_lines(lines: LineMode, game: Summary) -> None:
    """Reopen the room of a saved game, in line mode."""

    async def may_use_network() -> bool:
        return await lines.console.confirm(lost_link_question())

    with _as_failure(describe_error):  # No option can change a saved room's address or port.
        if connection := await _reopen(lines.session, game, may_use_network):
            await LineHost(lines, connection).attend()


async def join_in_lines(lines: LineMode, player: Person, link: str, watch: bool) -> None:
    with _as_failure():
        read_link(link)  # This refuses a bad link before any question is asked.
        if not (watch or player.name):
            name = await lines.console.ask_for_text(_("What is your name?"))
            if problem := name_problem(name):
                raise Failure(problem)
            player = lines.session.people.named(name)
        asked = asyncio.Event()

        async def wait_for_the_host() -> NoReturn:
            await asked.wait()
            lines.console.say(waiting_words())
            await lines.console.listen(no_commands, waiting_words())

        joining = RoomClient.connect(link, player, lines.session.games, watch=watch, on_waiting=asked.set)
        await LineGuest(lines, await first_of(joining, wait_for_the_host())).attend()


async def _reopen(
    session: Session, game: Summary, may_use_network: Callable[[], Awaitable[bool]]
) -> HostedRoom | None:
    """Reopen a saved game's room, or report why the save cannot be opened and return `None`."""
    return session.notices.or_report(await HostedRoom.reopen(session, game, may_use_network))


def _navigation(app: "Navigator") -> "FriendsNavigation":
    """Create a `FriendsNavigation`, and make it the app's open table."""
    from ono99_tui.features.friends.screens.navigation import FriendsNavigation

    app.sit_at(navigation := FriendsNavigation(app))
    return navigation


@contextmanager
def _as_failure(describe: Callable[[RoomError], str] = describe_for_command) -> Iterator[None]:
    """Turn a `RoomError` into a `Failure`, which by default is worded for the command line."""
    try:
        yield
    except RoomError as error:
        raise Failure(describe(error)) from None
