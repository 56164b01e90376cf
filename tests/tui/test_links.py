"""The front ends as links of one host."""

import asyncio
from dataclasses import replace

from ono99_tui.app.features import ordinary_game
from ono99_tui.characters.cast import CAST
from ono99_tui.engine.record import PERSON, PRACTICE
from ono99_tui.engine.rules import STANDARD
from ono99_tui.host.game_loop import Host
from tests.hosting import finished_records, saved_records, store, with_people
from tests.positions import QUICK, fresh, played
from tests.tui.driving import make_app, running, text
from tests.tui.situations import SITUATIONS
from tests.tui.test_whole_games import play_by_keys


async def test_the_same_deal_and_choices_give_the_same_record_in_both_front_ends(command):
    def start(app):
        app.go(app.session.games.start(ordinary_game(app.session.settings, app.session.seated(), 5)))

    async with running(start=start, seats=(PERSON, *CAST[3:5]), tokens=1) as pilot:
        record = await play_by_keys(pilot)
    assert (record.kind, record.rules) == (PRACTICE, STANDARD.with_house_rules(1))
    typed = "".join(f"{play.slot + 1}\n" for play in record.plays if play.seat == 0) + "no\nno\n"
    await asyncio.to_thread(command, "play", "--seed", 5, "--players", 3, "--tokens", 1, typed=typed)
    on_screen, in_lines = map(with_people, finished_records())
    assert on_screen == record == replace(in_lines, started=record.started, ended=record.ended)


async def test_two_full_screens_play_one_game():
    start = fresh(3, 2, QUICK, names=["Ann", "Ben"], bot="greedy")
    host = Host(start)

    async def sit(seat):
        link = host.link([seat])
        async with make_app(start=lambda app: app.go(link)).run_test() as pilot:
            feed = pilot.app.screen.table.feed
            record = await play_by_keys(pilot)
            assert (feed.holder, feed.narrator.you) == (seat, seat)
            return record

    anns, bens, hosts = await asyncio.gather(sit(0), sit(1), host.run())
    assert anns == bens == hosts
    assert hosts.plays == played(start).plays


async def test_quitting_when_only_bots_are_left_is_a_loss():
    situation = SITUATIONS["only_bots"]
    async with situation.app().run_test() as pilot:
        await situation.reach(pilot)
        assert "Only bots are left" in text(pilot.app)
        await pilot.press("q")
    [record] = map(with_people, finished_records())
    assert (record.progress.winner in (1, 2, 3), saved_records()) == (True, [])


def test_and_so_it_is_in_lines(command):
    store(SITUATIONS["only_bots"].record())
    assert command(typed="yes\n1\nquit\n").out.splitlines()[-1].startswith("Only bots are left")
    assert (len(finished_records()), saved_records()) == (1, [])
