"""Declares the menu row and the commands that choose, add, rename, merge and forget people."""

from argparse import Namespace
from typing import TYPE_CHECKING

from ono99_tui.app.features import EntryPoint, Failure, LineCommand, MenuRow, Route, Subcommand
from ono99_tui.cli.launcher import Launcher
from ono99_tui.cli.options import Parser, UsageError, add_display_options
from ono99_tui.features.people.model import SCHEMA, NotChanged, menu_progress, person_called, rename, undo
from ono99_tui.i18n import N_, _
from ono99_tui.storage.people import Person

if TYPE_CHECKING:
    from ono99_tui.line_mode.app import LineMode
    from ono99_tui.tui.navigator import Navigator


def configure(parser: Parser) -> None:
    parser.add_argument("old", metavar="OLD", nargs="?", help=_("the present name, or You for none"))
    parser.add_argument("new", metavar="NEW", nargs="?", help=_("the new name, which may exist already"))
    parser.add_argument("--undo", action="store_true", help=_("take back the last rename or forget"))
    add_display_options(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    """Run the `rename` command, which renames or merges a person, or undoes the last change."""
    if (args.old is not None) if args.undo else args.new is None:
        raise UsageError(_("give the old name and the new one, or only --undo"))
    session = Launcher(args).bare_session()
    try:
        played = list(session.notices.readable([*session.games.finished(), *session.games.unfinished()]))
        print(
            undo(session)
            if args.undo
            else rename(session, played, person_called(session, args.old), args.new)
        )
    except NotChanged as why:
        raise Failure(why) from None
    return 0


def _aside(word: str, route: Route, help: str, *, takes_words: bool = False) -> EntryPoint:
    """Return the entry point for a word in line mode that does its work without leaving the game."""
    typed = LineCommand(word, leaves_game=False, help=help, takes_words=takes_words)
    return EntryPoint(word, lines=route, typed=typed)


async def _choose_people(lines: "LineMode", player: Person, words: str) -> None:
    from ono99_tui.features.people.lines import choose_people

    await choose_people(lines, player, words)


async def _open_people(app: "Navigator", player: Person) -> None:
    from ono99_tui.features.people.screens import open_people

    await open_people(app, player)


async def _choose_face(lines: "LineMode", player: Person, words: str) -> None:
    from ono99_tui.features.people.lines import choose_face

    await choose_face(lines, player, words)


async def _rename_person(lines: "LineMode", player: Person, words: str) -> None:
    from ono99_tui.features.people.lines import rename_person

    await rename_person(lines, player, words)


async def _claim_games(lines: "LineMode", player: Person) -> None:
    from ono99_tui.features.people.lines import claim_games

    await claim_games(lines, player)


async def _forget_person(lines: "LineMode", player: Person, name: str) -> None:
    from ono99_tui.features.people.lines import forget_person

    await forget_person(lines, player, name)


async def _undo_change(lines: "LineMode", player: Person) -> None:
    from ono99_tui.features.people.lines import undo_change

    await undo_change(lines, player)


ENTRY_POINTS = (
    _aside(
        N_("people"),
        _choose_people,
        N_("To say who plays, type people, or people Ann, Ben."),
        takes_words=True,
    )._replace(
        screen=_open_people,
        schema=SCHEMA,
        menu=(
            MenuRow(
                "person",
                "",
                N_("Who is playing?"),
                N_("Pick who plays, add someone, or change a name, a face or their help."),
                key="w",
                progress=menu_progress,
            ),
        ),
    ),
    _aside(N_("face"), _choose_face, N_("To choose your face, type face."), takes_words=True),
    _aside(
        N_("rename"), _rename_person, N_("To rename or merge, type rename Anm, Ann."), takes_words=True
    )._replace(command=Subcommand(N_("give someone's games to another name"), configure)),
    _aside(N_("mine"), _claim_games, N_("To claim the games played without a name, type mine.")),
    _aside(
        N_("forget"),
        _forget_person,
        N_("To take someone off the list, type forget and their name."),
        takes_words=True,
    ),
    _aside(N_("undo"), _undo_change, N_("To take back the last rename or forget, type undo.")),
)
