"""The tour is a run through eight tables, with tokens and a bag that are carried from one to the next."""

from argparse import Namespace
from collections.abc import Sequence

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
from ono99_tui.cli.options import Parser, UsageError, add_player_options, add_seed, whole_number
from ono99_tui.engine import Rules
from ono99_tui.engine.events import Busted, Event, Played
from ono99_tui.engine.record import PERSON, Record
from ono99_tui.features.tour import words
from ono99_tui.features.tour.model import STAKES, Run, charms_that_paid
from ono99_tui.features.tour.runs import SCHEMA, Runs, album_part, standing
from ono99_tui.host.games import Setup, take_seats
from ono99_tui.i18n import N_, _
from ono99_tui.storage.people import Person


def setup_for(run: Run, player: Person) -> Setup:
    """Return the setup of the game at the table that the player chose last."""
    table = run.table
    seats = take_seats([PERSON, table.opponent, *table.others], [player.seat])
    return Setup(
        run.rules_at(table), seats, deal=table.deal, mode_data=run.mode_data, started=run.legs[-1].started
    )


def _praise(rules: Rules, events: Sequence[Event]) -> str:
    """Announce each charm that has earned a token with the last of these events."""
    if not isinstance(events[-1], Played | Busted):
        return ""
    new = charms_that_paid(rules, events)[len(charms_that_paid(rules, events[:-1])) :]
    return " ".join(map(words.charm_fires, new))


async def _after_game(front_end: FrontEnd, record: Record) -> Destination:
    from ono99_tui.features.tour.pages import after_game

    return after_game(front_end, record)


MODE = Mode(
    "tour",
    deal=setup_for,
    rematch=ordinary_rematch,
    next_page=_after_game,
    praise=_praise,
    can_delete=False,  # Deleting the game would allow another try.
    title=N_("Table {table} of 8"),
    short_title=N_("tour"),
    saved=N_("the tour, table {table} of 8"),
    hint_cost=N_("With a hint, this run earns no stake."),
    group=lambda game: str(game.mode_data.get("run", "")),
)


def configure(parser: Parser) -> None:
    add_player_options(parser)
    add_seed(parser, _("the same seed gives the same tables and rewards"))
    parser.add_argument(
        "--stake", type=whole_number(1, len(STAKES)), metavar="N", help=_("how hard, from 1 to your highest")
    )
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    """Run the `tour` command. Refuse a stake that is not open, or options that contradict a begun run."""
    launcher = Launcher(args)
    runs = Runs(launcher.database, launcher.choose_player(args.name).id)
    if (args.stake or 1) > (top := runs.top_stake()):
        message = _("stake {stake} is not open yet: first clear stake {top}")
        raise UsageError(message.format(stake=args.stake, top=top))
    if (begun := runs.unfinished()) and (
        args.seed not in (None, begun.seed) or args.stake not in (None, begun.stake)
    ):
        raise UsageError(_("another run is going: leave out --seed and --stake, and finish it or give it up"))
    return launcher.enter(TOUR, args.name, args.seed, args.stake)


async def _open(
    front_end: FrontEnd, player: Person, seed: int | None = None, stake: int | None = None
) -> Destination:
    from ono99_tui.features.tour.pages import open_tour

    return await open_tour(front_end, player, seed, stake)


TOUR = EntryPoint(
    "tour",
    _open,
    _open,
    menu=(
        MenuRow(
            "main",
            N_("Tour"),
            N_("Eight tables, each with a twist."),
            N_("Choose your way, and fill your bag with rewards."),
            key="r",
            standing=standing,
        ),
    ),
    typed=LineCommand(N_("tour")),
    command=Subcommand(N_("start a run of eight tables, or continue one"), configure),
    mode=MODE,
    schema=SCHEMA,
    album=album_part,
)
