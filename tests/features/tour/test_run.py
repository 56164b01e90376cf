"""The rules of a run. Its balance is measured in benchmarks/tour.py."""

import pytest

from ono99_tui.characters.cast import CAST
from ono99_tui.engine.events import Won
from ono99_tui.engine.rules import STANDARD, TWISTS, Kit
from ono99_tui.features.tour.model import (
    BULLSEYE,
    CHARMS,
    MIRROR,
    PICKPOCKET,
    PIGGY_BANK,
    STAKES,
    STING,
    TOKEN,
    TWIST_OF,
    Run,
    Stage,
    TourTable,
    charms_that_paid,
    finalist,
)
from ono99_tui.features.tour.runs import Runs
from tests.features.tour.runs import BUST, after, new_run, run_at, store_run
from tests.hosting import database, person
from tests.positions import cards, played, stacked


def test_every_character_has_a_twist_of_their_own():
    assert tuple(TWIST_OF) == CAST and sorted(TWIST_OF.values()) == sorted(TWISTS)


@pytest.mark.parametrize("stake", STAKES)
def test_every_way_can_be_dealt_and_no_host_comes_twice(stake):
    sizes = set()
    for seed in range(12):
        run = new_run(stake=stake, seed=seed)._replace(tokens=3)
        for wins in range(8):
            run = run_at(wins, Stage.FORK, run._replace(tokens=3))
            assert len({table.opponent for table in run.ways}) == (1 if wins == 7 else 2)
            for table in run.ways:
                rules = table.rules(3, ["99", "double", "hold"])
                rules.check_players(len(rules.kits))
                sizes.add(len({table.opponent, *table.others}) + 1)
        opponents = [leg.opponent for leg in run_at(8, Stage.OVER, run).legs]
        assert len(set(opponents)) == 8 and opponents[-1] == finalist(seed)
    assert sizes == {2, 3, 4}


def test_tokens_are_carried_on_and_never_pass_the_most():
    run = run_at(1, Stage.TABLE)._replace(tokens=3)
    assert after(run, BUST, BUST, Won(0)).tokens == 1 + run.table.prize
    full = after(run._replace(tokens=5, bag=(PIGGY_BANK,)), Won(0))
    assert (full.tokens, full.legs[-1].earned) == (5, (PIGGY_BANK,)) and TOKEN not in full.offers
    assert after(run, BUST, BUST, Won(0)).take(TOKEN).tokens == 2 + run.table.prize


def test_a_fourth_thing_means_giving_one_up():
    run = run_at(4, Stage.REWARD)
    assert len(run.bag) == 3 and len(set(run.offers) - set(run.bag)) == 3
    too_full = run.take(run.offers[0])
    assert too_full.stage is Stage.FULL_BAG
    assert too_full.discard(run.offers[0]).bag == run.bag
    assert too_full.discard(run.bag[0]).stage is Stage.FORK


def test_every_charm_is_offered_before_one_comes_back():
    for seed in range(20):
        run, offered = Run.new("", 1, seed), []
        for _ in CHARMS:
            run = after(run.sit_at(run.ways[0]), Won(0))
            offered.append(run.offers[1])
            run = run.take(TOKEN)._replace(tokens=1)
        assert sorted(offered) == sorted(CHARMS)


def test_a_pocket_needs_its_card_in_the_deck_and_the_player_comes_first():
    def kits(opponent, bag):
        table = TourTable(7, opponent, (), 1, cards("99 double"), 0, 0)
        return [(kit.pockets, kit.perks) for kit in table.rules(2, bag).kits]

    assert kits("cast:orla", ["99", MIRROR]) == [(("99",), (MIRROR,)), (("double",), ())]
    assert kits("cast:bruno", ["99", "hold"]) == [(("hold",), ()), (("double",), ())]
    assert kits("cast:kiki", [PICKPOCKET])[1] == (("double",), ())


@pytest.mark.parametrize(
    ("hands", "draws", "plays", "charms"),
    [
        (["99 10 -10 9", "-10 5 5 5"], "2 2 2", "99 -10 10 5", [BULLSEYE, PIGGY_BANK]),
        (["99 double 9 9", "hold hold 5 5"], "2 2 2 3", "99 hold double hold 5", [STING, PIGGY_BANK]),
        (
            ["99 double hold 9", "hold hold reverse 5"],
            "2 2 2 3 3 3",
            "99 hold double hold reverse hold 5",
            [PIGGY_BANK],
        ),
        (["99 9 9 9", "hold 5 5 5"], "2 2", "99 hold 9", []),
    ],
)
def test_what_earns_a_token(hands, draws, plays, charms):
    rules, script = STANDARD.with_kits([Kit(0, (), CHARMS), Kit(0)]), iter(cards(plays))
    record = played(stacked(hands, draws, rules), choose=lambda _view: next(script))
    events = [event for _game, happened in record.replay() for event in happened]
    assert charms_that_paid(rules, events) == charms and charms_that_paid(STANDARD, events) == []


def test_only_a_cleared_run_opens_the_next_stake():
    def top_stake_after(wins, stake):
        store_run(wins, Stage.OVER, new_run(stake=stake))
        return Runs(database(), person().id).top_stake()

    assert [top_stake_after(*run) for run in ((7, 1), (8, 1), (7, 2), (8, 5))] == [1, 2, 2, 5]
