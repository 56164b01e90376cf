"""The tour is a run through eight tables, with tokens and a bag that are carried from one to the next."""

from argparse import Namespace
from typing import TYPE_CHECKING

from ono99_tui.app.features import (
    Destination,
    EntryPoint,
    LineCommand,
    MenuRow,
    Mode,
    Subcommand,
    ordinary_rematch,
)
from ono99_tui.app.session import FrontEnd
from ono99_tui.cli.launcher import Launcher
from ono99_tui.cli.options import Parser, UsageError, add_player_options, add_seed, add_word, whole_number
from ono99_tui.engine.record import PERSON, Record
from ono99_tui.features.tour.model import STAKES, Run
from ono99_tui.features.tour.runs import SCHEMA, Runs, album_part, menu_progress
from ono99_tui.features.tour.start import CHARMS_BY_OWNER, Start, charms_won_on_the_ladder
from ono99_tui.host.games import Setup
from ono99_tui.host.seating import take_seats
from ono99_tui.i18n import N_, _
from ono99_tui.storage.people import Person

if TYPE_CHECKING:
    from ono99_tui.tui.navigator import Navigator


def setup_for(run: Run, player: Person) -> Setup:
    """Return the setup of the game at the table that the player chose last."""
    table = run.table
    seats = take_seats([PERSON, table.opponent, *table.others], [player.seat])
    return Setup(
        run.rules_at(table), seats, deal=table.deal, mode_data=run.mode_data, started=run.legs[-1].started
    )


async def _after_game(front_end: FrontEnd, record: Record) -> Destination:
    from ono99_tui.features.tour.pages import after_game

    return after_game(front_end, record)


MODE = Mode(
    "tour",
    deal=setup_for,
    rematch=ordinary_rematch,
    next_page=_after_game,
    can_delete=False,  # Deleting the game would allow another try.
    title=N_("Table {table} of 8"),
    short_title=N_("tour"),
    saved=N_("the tour, table {table} of 8"),
    hint_cost=N_("With a hint, this run earns no stake."),
    group=lambda game: str(game.mode_data.get("run", "")),
)


def configure(parser: Parser) -> None:
    add_player_options(parser)
    add_seed(parser, _("play the same run as a friend; it earns no stake"))
    parser.add_argument(
        "--stake", type=whole_number(1, len(STAKES)), metavar="N", help=_("how hard, from 1 to your highest")
    )
    add_word(
        parser, "--with", list(CHARMS_BY_OWNER), _("start with this character's charm"), metavar="CHARACTER"
    )
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    """Run the `tour` command. Refuse what is not open yet, and options that contradict a begun run."""
    launcher, owner = Launcher(args), getattr(args, "with")
    # A new name is only looked up here, so that a command that is refused adds nobody.
    player = (
        launcher.choose_player(None)
        if args.name is None
        else launcher.people.find(args.name) or Person(0, "")
    )
    start = Start(args.seed, args.stake, CHARMS_BY_OWNER.get(owner))
    runs = Runs(launcher.database, player.id)
    if start.seed is None and (start.stake or 1) > (top := runs.top_stake()):
        message = _("stake {stake} is not open yet: first clear stake {top}")
        raise UsageError(message.format(stake=start.stake, top=top))
    if (
        start.seed is None
        and owner
        and start.charm not in charms_won_on_the_ladder(launcher.bare_session(), player.id)
    ):
        raise UsageError(
            _("that charm is not yours yet: first beat {name} on the ladder").format(name=owner.title())
        )
    if (begun := runs.unfinished()) and start.contradicts(begun):
        raise UsageError(
            _("another run is going: leave out --seed, --stake and --with, and finish it or give it up")
        )
    return launcher.enter(TOUR, args.name, start)


async def _open(front_end: FrontEnd, player: Person, start: Start | None = None) -> Destination:
    from ono99_tui.features.tour.pages import open_tour

    return await open_tour(front_end, player, start)


async def _open_charms(app: "Navigator", person: Person) -> None:
    from ono99_tui.features.tour.charms_page import CharmsPage

    CharmsPage(app.session, person).show(app)


CHARMS_PAGE = EntryPoint("charms", _open_charms, menu=(MenuRow("album", N_("Charms")),))
TOUR = EntryPoint(
    "tour",
    _open,
    _open,
    menu=(
        MenuRow(
            "main",
            N_("Tour"),
            N_("Eight tables, and charms to win."),
            N_("Choose your way, and fill your bag with rewards."),
            key="r",
            progress=menu_progress,
        ),
    ),
    typed=LineCommand(N_("tour")),
    command=Subcommand(N_("start a run of eight tables, or continue one"), configure),
    mode=MODE,
    schema=SCHEMA,
    album=album_part,
)
