"""Remakes phone.png from the real page in Chromium: `python run.py python -m screenshots.phone`."""

import asyncio
import os
import tempfile
from base64 import b64encode
from pathlib import Path
from unittest.mock import patch

from ono99_tui.host.local_games import new_record, with_set_cards
from tests.features.friends.phones import chromium, join, phone
from tests.features.friends.tables import hosting
from tests.hosting import follow

CARDS = "99 5 6 7  hold 7 -10 reverse"
SEATS = ("person", "person", "cast:kiki", "cast:bruno")
FRAME = "width:375px;margin:14px;border:9px solid #1b1722;border-radius:22px"


async def photograph(page):
    return b64encode(await page.screenshot(animations="disabled")).decode()


async def three_moments(browser):
    async with phone(browser, size=(375, 667)) as page, hosting(seats=SEATS, tokens=3) as room:
        await page.goto(room.link)
        await page.fill("#name", "Ben")
        shots = [await photograph(page)]
        await join(page, room.link, "Ben")
        shots.append(await photograph(page))
        room.start()
        ann = asyncio.create_task(follow(await room.next_game(), choose=lambda view: view.hand[0]))
        await page.wait_for_selector("[data-asked=true]")
        shots.append(await photograph(page))
        ann.cancel()
        return shots


async def main():
    async with chromium() as browser:
        shots = await three_moments(browser)
        sheet = await browser.new_page(viewport={"width": 3 * 421, "height": 713})
        pictures = "".join(f'<img style="{FRAME}" src="data:image/png;base64,{shot}">' for shot in shots)
        await sheet.set_content(f'<body style="margin:0;display:flex">{pictures}')
        await sheet.screenshot(path=Path(__file__).with_suffix(".png"), omit_background=True)


def set_game(setup):
    return with_set_cards(new_record(setup), CARDS)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as os.environ["ONO99_HOME"],
        patch("secrets.randbits", return_value=1),
        patch("ono99_tui.features.friends.net.room.new_record", set_game),
    ):
        asyncio.run(main())
