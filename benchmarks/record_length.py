"""Measures time and memory against a record's length, in the worst case: a single round that never ends."""

import asyncio
import time
import tracemalloc
from dataclasses import replace
from datetime import UTC, datetime

from ono99_tui.engine.cards import ADDS, HAND_SIZE, Card
from ono99_tui.engine.game import Game, Shuffler
from ono99_tui.engine.record import Play, Record
from ono99_tui.engine.rules import MAX_PLAYERS, STANDARD
from ono99_tui.features.coach.review import review
from ono99_tui.features.past_games.timeline import Timeline
from ono99_tui.host.bot_seats import BotSeats
from ono99_tui.host.game_loop import Host
from ono99_tui.host.scene import Scene
from ono99_tui.host.seating import take_seats
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import from_json, to_json

USUAL = 300
"""A whole game of four players has about this many plays."""


class LowestFirst(Shuffler):
    def refill(self, discards):
        self.shuffles.append(tuple(sorted(discards, key=ADDS.get)))
        return self.shuffles[-1]


def endless_round(length):
    """Return the record of one round with this many plays.

    Eight players hold the high cards, and play each low one that they draw.
    """
    seats = take_seats(["person"] + ["expert"] * (MAX_PLAYERS - 1))
    deck = sorted(
        STANDARD.deck, key=lambda card: 99 if card is Card.NINETY_NINE else ADDS[card], reverse=True
    )
    held = (HAND_SIZE - 1) * MAX_PLAYERS
    high, low = deck[:held], deck[held:]
    hands = [card for seat in range(MAX_PLAYERS) for card in (low.pop(), *high[seat::MAX_PLAYERS])]
    record = Record(STANDARD, seats, 1, datetime.now(UTC), shuffles=((*hands, *reversed(low)),))
    game, plays = Game(STANDARD, MAX_PLAYERS, LowestFirst(record.seed, given=record.shuffles)), []
    while len(plays) < length:
        hand = game.hands[game.turn.seat]
        card = min(hand, key=lambda card: STANDARD.total_after(game.total, card))
        plays.append(Play(game.turn.seat, card, hand.index(card)))
        game.play(game.move, card)
    assert game.round == 1
    return replace(record, dealer=game.dealer, shuffles=tuple(game.shuffler.shuffles), plays=tuple(plays))


def resume(record):
    """Resume the game on a host, and ask a bot for a card, which first shows the bot its earlier turns."""
    Host(record).link([0])
    view = next(record.turns_of(1))[0]
    asyncio.run(BotSeats(record).choose(view, lambda: record, print))


def draw(record):
    timeline = Timeline(record)
    Scene.empty(record.rules, len(record.seats)).after_all(timeline.events(0, timeline.last_step, [0]))


def refuse(text):
    try:
        from_json(text)
    except Unreadable:
        return
    raise AssertionError("it was not refused")


def milliseconds(job, argument):
    spells = []
    for _ in range(3):
        start = time.process_time()
        job(argument)
        spells.append(1000 * (time.process_time() - start))
    return min(spells)


def mebibytes(job, argument):
    tracemalloc.start()
    job(argument)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


if __name__ == "__main__":
    records = [endless_round(USUAL * times) for times in (1, 10, 100)]
    jobs = {
        "load": (from_json, list(map(to_json, records))),
        "review": (lambda record: review(record, 0), records),
        "timeline": (Timeline, records),
        "resume": (resume, records),
        "last scene": (draw, records),
    }
    print(" " * 12 + "".join(f"{len(record.plays):>16,} plays" for record in records))
    for name, (job, arguments) in jobs.items():
        cells = (f"{milliseconds(job, each):>9.1f} ms{mebibytes(job, each):>6.1f} MiB" for each in arguments)
        print(f"{name:12}{''.join(cells)}", flush=True)
    text = to_json(replace(records[0], plays=records[0].plays * 760))
    print(f"refusing {USUAL * 760:,} plays ({len(text) / 1e6:.1f} MB): {milliseconds(refuse, text):.0f} ms")
