"""Runs at every stage, made without playing their games."""

from ono99_tui.engine.cards import Card
from ono99_tui.engine.events import Busted, WentOut, Won
from ono99_tui.features.tour.model import Run, Stage, charms_in
from ono99_tui.features.tour.pages import next_step
from ono99_tui.features.tour.runs import Runs
from ono99_tui.features.tour.session import TourSession
from tests.hosting import database, person
from tests.positions import NOON

SEED = 5
BUST = Busted(0, Card.TEN, 105)


def new_run(name="", stake=1, seed=SEED):
    return Run.new(person(name).id, stake)._replace(started=NOON, seed=seed)


def after(run, *events):
    return run.after_game(run.rules_at(run.table), events)


def run_at(wins, stage, run=None):
    """It takes the last way and one pocket card and otherwise charms, and busts at every third table."""
    run = run or new_run()
    while (run.wins, run.stage) != (wins, stage):
        match run.stage:
            case Stage.FORK:
                run = run.sit_at(run.ways[-1])
            case Stage.TABLE if run.wins == wins:
                run = after(run, *[BUST] * (run.tokens + 1), WentOut(0))
            case Stage.TABLE:
                run = after(run, *[BUST] * (run.wins % 3 == 1), Won(0))
            case Stage.REWARD:
                run = run.take(run.offers[run.wins == 2])
            case Stage.FULL_BAG:
                run = run.discard(charms_in(run.bag)[0])
            case Stage.OVER:
                raise LookupError
    return run


def store_run(wins, stage, run=None):
    run = run_at(wins, stage, run)
    return Runs(database(), run.person).save_step(run, run)


def at_the_tour(app):
    app.open_menu()
    app.open("tour")


def after_a_run(app, wins=8):
    app.open_menu()
    app.go(next_step(TourSession(app.session, run_at(wins, Stage.OVER))))
