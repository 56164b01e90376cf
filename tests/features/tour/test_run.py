"""The rules of a run. Its balance is measured in benchmarks/tour.py."""

from collections import defaultdict
from itertools import pairwise
from operator import le
from random import Random

import pytest

from ono99_tui.characters.cast import CAST
from ono99_tui.engine.events import Won
from ono99_tui.engine.rules import STANDARD, TWISTS
from ono99_tui.features.tour import words
from ono99_tui.features.tour.model import (
    CHARM_OF,
    POCKETS,
    SKIP,
    STAKES,
    TOKEN,
    TWIST_OF,
    Stage,
    TourTable,
    charms_in,
    finalist,
    is_dead,
    pockets_in,
)
from ono99_tui.features.tour.retired import charms_that_paid
from ono99_tui.features.tour.runs import Runs
from ono99_tui.features.tour.start import Start
from ono99_tui.storage.people import People
from tests.features.tour.runs import BUST, after, new_run, run_at, store_run
from tests.hosting import database, person
from tests.positions import cards, played, stacked

BULLSEYE, STING, PIGGY_BANK = "bullseye", "sting", "piggy-bank"


def test_every_character_has_a_twist_and_a_charm_of_their_own():
    assert len(set(CHARM_OF.values())) == 12 and not any(
        is_dead(CHARM_OF[bot], TWIST_OF[bot]) for bot in CAST
    )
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
    assert words.news(full).endswith("You can hold no more tokens.")
    assert after(run, BUST, BUST, Won(0)).take(TOKEN).tokens == 2 + run.table.prize


def test_a_fourth_charm_means_giving_one_up_and_a_pocket_card_replaces_the_other():
    run = run_at(5, Stage.REWARD)
    charm, card, _third = run.offers
    assert (len(charms_in(run.bag)), run.take(charm).stage) == (3, Stage.FULL_BAG)
    assert run.take(charm).discard(charm).bag == run.bag == run.take(SKIP).bag
    card = next(each for each in POCKETS if each not in run.bag)
    assert (pockets_in(run.take(card).bag), run.take(card).stage) == ((card,), Stage.FORK)


def random_runs():
    """Every stage of a hundred runs in which each table is won, and each choice is random."""
    for seed in range(100):
        run, rng = new_run(seed=seed), Random(seed)
        while run.stage is not Stage.OVER:
            yield run
            match run.stage:
                case Stage.FORK:
                    run = after(run.sit_at(rng.choice(run.ways)), Won(0))
                case Stage.REWARD:
                    run = run.take(rng.choice([*run.offers, SKIP]))
                case _:
                    run = run.discard(rng.choice(charms_in(run.bag)))


def test_only_what_can_still_matter_is_offered_and_only_charms_that_were_seen_at_work():
    for run in (run for run in random_runs() if run.stage is Stage.REWARD):
        seen = {CHARM_OF[leg.opponent] for leg in run.legs}
        assert 2 <= len(set(run.offers) - set(run.bag)) == len(run.offers)
        assert set(run.offers) <= {*seen, *POCKETS, TOKEN}
        assert run.wins < 7 or not any(is_dead(each, TWIST_OF[finalist(run.seed)]) for each in run.offers)


def test_an_offer_says_where_it_would_be_dead():
    run = next(
        run for run in random_runs() if run.stage is Stage.REWARD and finalist(run.seed) == "cast:vesper"
    )
    assert "Vesper" in str(words.facts_of("99", run)[-1]) and "No use" not in str(words.facts_of("-10", run))


def test_whoever_is_turned_down_rests_and_comes_back_at_most_once():
    offered, openers = defaultdict(list), set()
    for run in (run for run in random_runs() if run.stage is Stage.FORK):
        for table in run.ways:
            offered[run.seed, table.opponent].append(table.number)
            openers |= {table.opponent} if table.number == 1 else set()
    assert all(len(tables) == 1 or tables[1:] > [tables[0] + 1] for tables in offered.values())
    assert max(map(len, offered.values())) == 2 and len(openers) >= 6


@pytest.mark.parametrize("charm", [None, "twins"])
def test_the_line_to_share_starts_the_same_run_for_anyone(charm):
    run = run_at(3, Stage.OVER, new_run(stake=2).starting_with(charm))
    again = Start.read(words.line_to_share(run)).run_for(person("Ben").id, top_stake=5)
    assert (again.seed, again.stake, again.bag, again.counts) == (
        run.seed,
        2,
        (charm,) if charm else (),
        False,
    )
    assert Start.read(" 48213 ").run_for(1, top_stake=5).stake == 1 and Start.read("5/8 hello") is None
    assert Start.read("48,213") is Start.read("seed 48 213") is None


def test_a_refused_tour_adds_nobody(command):
    assert command("tour", "--name", "Zed", "--stake", 3).status == 2 and not People(database()).find("Zed")


def test_a_pocket_needs_its_card_in_the_deck_and_the_player_comes_first():
    def kits(opponent, bag):
        table = TourTable(7, opponent, (), 1, cards("99 double"), 0, 0)
        return [(kit.pockets, [charm.name for charm in kit.charms]) for kit in table.rules(2, bag).kits]

    assert kits("cast:orla", ["99", "mirror"]) == [(("99",), ["mirror"]), (("double",), ["echo"])]
    assert kits("cast:bruno", ["99", "hold"]) == [(("hold",), []), (("double",), ["cushion"])]
    assert kits("cast:kiki", ["pickpocket"])[1] == (("double",), ["twins"])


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
def test_a_retired_charm_still_earns_its_token(hands, draws, plays, charms):
    rules, script = STANDARD.with_house_rules(0), iter(cards(plays))
    record = played(stacked(hands, draws, rules), choose=lambda _view: next(script))
    events = [event for _game, happened in record.replay() for event in happened]
    assert list(charms_that_paid([BULLSEYE, STING, PIGGY_BANK], 0, 99, events)) == charms
    assert charms_that_paid([], 0, 99, events) == ()


def test_no_stake_is_easier_in_any_way_than_the_one_before():
    def hardships(stake):
        return [-stake.tokens, -stake.most_tokens, *stake.pockets, stake.finale_tokens]

    for lower, higher in pairwise(map(hardships, STAKES.values())):
        assert lower != higher and all(map(le, lower, higher))


def test_only_a_cleared_run_opens_the_next_stake():
    def top_stake_after(wins, stake):
        store_run(wins, Stage.OVER, new_run(stake=stake))
        return Runs(database(), person().id).top_stake()

    assert [top_stake_after(*run) for run in ((7, 1), (8, 1), (7, 2), (8, 5))] == [1, 2, 2, 5]
