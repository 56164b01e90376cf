"""Past games can be listed, continued and replayed."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ono99_tui.app.features import EntryPoint, Key, LineCommand, MenuRow, OpenEntry, Page, Subcommand
from ono99_tui.cli.launcher import Launcher
from ono99_tui.cli.options import Parser, UsageError, add_display_options, whole_number
from ono99_tui.engine.record import Record
from ono99_tui.i18n import N_, _
from ono99_tui.i18n.typed import printable
from ono99_tui.storage.files import history_folder, read_bytes
from ono99_tui.storage.people import Person
from ono99_tui.storage.problems import Unreadable
from ono99_tui.text.problems import reason

if TYPE_CHECKING:
    from ono99_tui.line_mode.app import LineMode
    from ono99_tui.tui.navigator import Navigator


def configure(parser: Parser) -> None:
    """Add the options of the `replay` command to its parser."""
    where = _("finished games are in {folder}").format(folder=history_folder())
    parser.add_argument("file", type=Path, metavar="FILE", help=printable(where).replace("%", "%%"))
    parser.add_argument(
        "--step", type=whole_number(0, 10**6), default=0, metavar="N", help=_("open at this step")
    )
    add_display_options(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    """Read the record in the given file and replay it. Return the exit status."""
    from ono99_tui.features.past_games.timeline import Timeline
    from ono99_tui.storage.record_file import from_bytes

    launcher = Launcher(args)
    try:
        record = from_bytes(read_bytes(args.file, or_pipe=True))
    except Unreadable as why:
        message = _("cannot replay {path}: {reason}")
        raise UsageError(message.format(path=args.file, reason=reason(why.at(args.file)))) from None
    if args.step > (last := Timeline(record).last_step):
        raise UsageError(
            _("this game has no step {step}: its last is {last}").format(step=args.step, last=last)
        )
    return launcher.enter_without_menu(OpenEntry(REPLAY, record, args.step))


async def _open_list(app: "Navigator", person: Person) -> None:
    from ono99_tui.features.past_games.games_page import open_list

    await open_list(app, person)


async def _list_in_lines(lines: "LineMode", person: Person) -> Page:
    from ono99_tui.features.past_games.listing import page_for_lines, rows_of

    return page_for_lines(await rows_of(lines.session, person))


async def _open_replay(app: "Navigator", record: Record, step: int = 0) -> None:
    from ono99_tui.features.past_games.replay_screen import open_replay

    await open_replay(app, record, step)


async def _replay(lines: "LineMode", record: Record, step: int = 0) -> None:
    from ono99_tui.features.past_games.lines import replay

    await replay(lines, record, step)


GAMES = EntryPoint(
    "games",
    _open_list,
    _list_in_lines,
    menu=(MenuRow("album", N_("Games"), key="g"),),
    typed=LineCommand(N_("games")),
)
NEXT_MISTAKE = Key("next_mistake", "n", at_the_table=False, need=8, listed_before="hint")
PREVIOUS_MISTAKE = NEXT_MISTAKE._replace(id="previous_mistake", default="p")
SHOW_HANDS = Key("show_hands", "f", at_the_table=False, need=3, listed_before="log")
REPLAY = EntryPoint(
    "replay",
    _open_replay,
    _replay,
    command=Subcommand(N_("step through the record of a game"), configure),
    keys=(NEXT_MISTAKE, PREVIOUS_MISTAKE, SHOW_HANDS),
)
