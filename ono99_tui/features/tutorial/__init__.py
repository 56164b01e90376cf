"""Declares the tutorial, which teaches the game in one guided round, and the page with the rules."""

from typing import TYPE_CHECKING

from ono99_tui.app.features import Destination, EntryPoint, LineCommand, MenuRow
from ono99_tui.i18n import N_
from ono99_tui.storage.people import Person

if TYPE_CHECKING:
    from ono99_tui.line_mode.app import LineMode
    from ono99_tui.tui.navigator import Navigator


async def _open_tutorial(app: "Navigator", player: Person) -> None:
    from ono99_tui.features.tutorial.screens import open_tutorial

    await open_tutorial(app, player)


async def _learn(lines: "LineMode", player: Person) -> Destination:
    from ono99_tui.features.tutorial.lines import learn

    return await learn(lines, player)


async def _open_rules(app: "Navigator", _player: Person) -> None:
    from ono99_tui.tui.screens.help import HelpDialog

    app.push_screen(HelpDialog.for_the_next_game(app.session.settings))


HOW_TO_PLAY = EntryPoint(
    "help",
    _open_rules,
    menu=(MenuRow("practice", N_("How to play"), N_("The rules on one screen."), key="u"),),
)
TUTORIAL = EntryPoint(
    "learn",
    _open_tutorial,
    _learn,
    menu=(
        MenuRow(
            "newcomer",
            N_("New here?"),
            N_("Learn to play. It takes a minute."),
            N_("One guided round on the real table."),
            key="i",
        ),
        MenuRow("practice", N_("Learn to play"), N_("One guided round."), key="i"),
    ),
    typed=LineCommand(N_("learn"), greeting=N_("New here? Type learn for one guided round.")),
)
