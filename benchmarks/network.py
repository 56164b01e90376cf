"""Measures the speed, traffic and memory of a hosted table with eight guests.

Everything runs in one process, on 127.0.0.1. It reads /proc, so it needs Linux.
"""

import asyncio
import gc
import os
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from websockets.asyncio.client import connect
from websockets.asyncio.server import broadcast, serve

from ono99_ai.simple import greedy_choice
from ono99_tui.cli.launcher import open_database
from ono99_tui.engine.turn import turn_after
from ono99_tui.features.friends.connection import HostOptions
from ono99_tui.features.friends.net.client import RoomClient
from ono99_tui.features.friends.net.hosted import HostedRoom
from ono99_tui.features.friends.net.protocol import End, encode
from ono99_tui.host.link import PlayCard
from ono99_tui.host.local_games import LocalGames
from ono99_tui.host.scene import Scene
from ono99_tui.main import FEATURES
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.people import People
from ono99_tui.storage.record_file import to_json
from ono99_tui.storage.saves import SaveFile

GUESTS, TIMED_GAMES, REMATCHES = 8, 3, 50


def reckless(view):
    """Choose the card that makes the highest total, which keeps games short."""
    return max(view.legal, key=lambda card: view.rules.total_after(view.total, card))


def now():
    return perf_counter(), process_time()


def since(began):
    """Return the milliseconds since `began`, both on the clock and in processor time.

    Processor time leaves out waiting for the disk or for a busy machine.
    """
    return [(end - start) * 1000 for start, end in zip(began, now(), strict=True)]


async def one_game(room, guests, after_play=None, choose=greedy_choice):
    """Play one game through the guests' links, and return its record.

    `after_play` gets the time from a guest sending a play until all eight have checked and received it, and
    the encoded update.
    """
    room.start()
    links = [await guest.next_game() for guest in guests]
    scenes = [Scene.empty(link.welcome.rules, GUESTS) for link in links]
    updates = [await link.receive() for link in links]
    while True:
        scenes = [scene.after_all(update.events) for scene, update in zip(scenes, updates, strict=True)]
        if scenes[0].winner is not None:
            return (await asyncio.gather(*(link.receive() for link in links)))[0].record
        seat = scenes[0].turn.seat
        view = scenes[seat].view(seat)
        play = PlayCard(seat, view.move, view.hand.index(choose(view)))
        began = now()
        links[seat].send(play)
        updates = [await link.receive() for link in links]
        if after_play:
            await after_play(since(began), encode(updates[0]))


async def speed(room, guests):
    ours, bares, sizes, ends = [], [], [], []
    async with serve(lambda socket: socket.wait_closed(), "127.0.0.1", 0, compression=None) as server:
        url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        clients = [await connect(url, proxy=None, compression=None) for _ in range(GUESTS)]
        record = await one_game(room, guests)
        half = replace(record, plays=record.plays[: len(record.plays) // 2], ended=None)
        file = SaveFile.new(half)

        async def bare(took, frame):
            began = now()
            file.save(half)
            broadcast(server.connections, frame)
            for client in clients:
                await client.recv()
            bares.append(since(began))
            ours.append(took)
            sizes.append(len(frame))

        for _ in range(TIMED_GAMES):
            ends.append(len(encode(End("0" * 16, to_json(await one_game(room, guests, bare))))))
        file.close()
    for at, clock in enumerate(("on the clock", "processor time")):
        table, least = (median(each[at] for each in times) for times in (ours, bares))
        print(f"{len(ours)} plays, {clock}: {table:.2f} ms, bare {least:.2f} ms, {table / least:.2f}x")
    print(f"bytes a play: median {median(sizes):.0f}, largest {max(sizes)}", end=", ")
    print(f"mean with the closing record {(sum(sizes) + sum(ends)) / len(sizes):.0f}", flush=True)


async def memory(room, guests):
    for rematch in range(1, REMATCHES + 1):
        await one_game(room, guests, choose=reckless)
        if rematch in (1, 10, 25, REMATCHES):
            turn_after.cache_clear()  # it is bounded, but would take hundreds of games to fill
            gc.collect()
            resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
            objects = len(gc.get_objects())
            print(f"after rematch {rematch}: {resident / 2**20:.1f} MiB, {objects} objects", flush=True)


async def main():
    database = open_database(FEATURES)
    games, people = LocalGames(database), People(database)
    room = await HostedRoom.open(
        games, people.named(""), Settings(tokens=0), HostOptions(watch=True, listen="127.0.0.1", port=0)
    )
    guests = [
        await RoomClient.connect(
            room.link, people.named(f"Guest {number}"), games, watch=False, on_waiting=print
        )
        for number in range(GUESTS)
    ]
    await speed(room, guests)
    await memory(room, guests)
    for each in (*guests, room):
        each.close()
        await each.left()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ONO99_HOME"] = home
        asyncio.run(main())
