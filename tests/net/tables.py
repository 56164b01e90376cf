"""Hosted tables on 127.0.0.1, with the least that a front end can be."""

import asyncio
from contextlib import aclosing, asynccontextmanager

from ono99_tui.front.gathering import Hosting
from ono99_tui.local_club import LocalClub
from ono99_tui.storage.settings import Settings


@asynccontextmanager
async def hosting(*, watch=False, people=None, **table):
    table = Settings(**{"tokens": 0, "names": ("Ann",)} | table)
    room = await LocalClub().host(table, Hosting(watch, people, "127.0.0.1", 0))
    try:
        yield room
    finally:
        room.close()
        await room.left()


@asynccontextmanager
async def visiting(link, name="", *, watch=False):
    visit = await LocalClub().join(link, name, watch=watch)
    try:
        yield visit
    finally:
        visit.close()
        await visit.left()


async def lobby_where(gathering, condition):
    async with asyncio.timeout(30), aclosing(gathering.lobbies()) as lobbies:
        async for lobby in lobbies:
            if condition(lobby):
                return lobby
    return None
