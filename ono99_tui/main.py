"""Runs the `ono99-tui` command: it lists the features, parses the arguments and runs one subcommand."""

import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from ono99_tui import __version__
from ono99_tui.app.features import EntryPoint, Failure, Features, MenuRow, Subcommand
from ono99_tui.cli.commands import configure_bots, configure_play, configure_twists
from ono99_tui.cli.options import (
    Parser,
    UsageError,
    add_display_options,
    add_player_options,
    language_asked_for,
)
from ono99_tui.features.coach import COACH
from ono99_tui.i18n import N_, _, translate, use_language
from ono99_tui.i18n.typed import printable
from ono99_tui.upgrade import upgrade

PLAY = EntryPoint("play", command=Subcommand(N_("go straight to a new game"), configure_play))
PRACTICE = EntryPoint(
    "practice",
    menu=(
        MenuRow(
            "main",
            N_("Practice"),
            N_("Puzzles, lessons and the rules."),
            N_("Get better, at your own pace. Nothing here is timed."),
            key="e",
        ),
    ),
)


@cache
def entry_points() -> tuple[EntryPoint, ...]:
    """Return every entry point, in the order in which the menu, line mode and `--help` list them."""
    # They are imported here, so that `play` and `arena` need not wait for them.
    from ono99_tui.features import (
        album,
        arena,
        coach,
        daily,
        friends,
        ladder,
        past_games,
        people,
        puzzles,
        statistics,
        tour,
        tutorial,
    )

    return (
        PLAY,
        *people.ENTRY_POINTS,
        daily.TODAY,
        daily.DAILY,
        puzzles.OF_THE_DAY,
        ladder.LADDER,
        tour.TOUR,
        PRACTICE,
        puzzles.PUZZLES,
        coach.LESSONS,
        tutorial.TUTORIAL,
        tutorial.HOW_TO_PLAY,
        friends.FRIENDS,
        friends.HOST,
        friends.JOIN,
        album.ALBUM,
        tour.CHARMS_PAGE,
        puzzles.IDEAS,
        past_games.GAMES,
        statistics.STATISTICS,
        past_games.REPLAY,
        arena.ARENA,
        EntryPoint("bots", command=Subcommand(N_("list the installed bots"), configure_bots)),
        EntryPoint("twists", command=Subcommand(N_("list the twists"), configure_twists)),
    )


FEATURES = Features(
    entry_points,
    COACH,
    upgrade,
)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that the arguments ask for, and return its exit status."""
    # The expert's matrices are tiny, so more BLAS threads would only cost CPU time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    mend_streams()
    argv = sys.argv[1:] if argv is None else argv
    use_language(language_asked_for(argv))
    parser = Parser(
        prog="ono99-tui", description=_("O'NO 99 in the terminal. With no command, opens the menu.")
    )
    parser.add_argument("--version", action="version", version=f"ono99-tui {__version__}")
    add_display_options(parser)
    parser.set_defaults(run=_launch, entry=None, features=FEATURES)
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND")
    for entry in _commands_for(argv):
        assert entry.command
        summary = translate(entry.command.summary)
        command = commands.add_parser(entry.name, help=summary, description=summary)
        command.set_defaults(run=_launch, entry=entry)
        (entry.command.configure or add_player_options)(command)
    try:
        try:
            args = parser.parse_args(argv)
            status: int = args.run(args)
        finally:
            sys.stdout.flush()  # This must also run after --help, which exits.
    except UsageError as error:
        print(printable(f"ono99-tui: {error}"), file=sys.stderr)
        return 2
    except Failure as error:
        print(f"ono99-tui: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):  # The output has filled its disk.
            print(f"ono99-tui: {error.strerror}", file=sys.stderr)
        elif not is_closed_pipe(error):
            raise
        discard_output()
        return 1
    return status


def _commands_for(argv: Sequence[str]) -> list[EntryPoint]:
    """Return the commands that these arguments could use. Parsers for the others would delay the launch."""
    if not argv or argv[0] == PLAY.name:
        return [PLAY] if argv else []
    if argv[0] == "arena":
        from ono99_tui.features.arena import ARENA

        return [ARENA]
    commands = [entry for entry in entry_points() if entry.command]
    return [entry for entry in commands if entry.name == argv[0]] or commands


def _launch(args: Namespace) -> int:
    """Open the command's entry point, or the menu if no command was given."""
    from ono99_tui.cli.launcher import (
        Launcher,  # It imports asyncio and the storage, which the arena can skip.
    )

    launcher = Launcher(args)
    return launcher.enter(args.entry, args.name) if args.entry else launcher.open_menu()


def mend_streams() -> None:
    """Make the standard streams usable, even if they are closed, non-blocking or in a limited encoding."""
    # A closed stream's number would go to the next file or pipe that is opened.
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            nowhere = open(os.devnull, "w" if number else "r")  # noqa: PTH123, SIM115
            os.set_inheritable(nowhere.fileno(), True)
            setattr(sys, name, nowhere)
    if sys.platform != "win32":
        with suppress(OSError):  # A replaced `sys.stdin` may have no file descriptor.
            _mend_input(sys.stdin.fileno())
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name may not fit the terminal's encoding.


def is_closed_pipe(error: OSError) -> bool:
    """Return whether an error means that the output's reader has gone, as after `| head`.

    Windows reports such a write as an invalid argument.
    """
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or on_windows


def discard_output() -> None:
    """Send stdout to the null device, or Python would flush it again at exit and print an error."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if sys.platform != "win32":
    import fcntl

    def _mend_input(descriptor: int) -> None:
        """Make reads of standard input block, and replace it with the null device if it is write-only."""
        if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_WRONLY:  # nohup leaves it so.
            os.dup2(os.open(os.devnull, os.O_RDONLY), descriptor)
        os.set_blocking(descriptor, True)  # An earlier program may have left it non-blocking.
