"""What the player is told about a wait."""

import asyncio

from ono99_tui.app.session import Notices
from tests.tui.driving import until


async def test_only_a_wait_that_lasts_is_explained(monkeypatch):
    monkeypatch.setattr("ono99_tui.app.session._SLOW_SECONDS", 0)
    said = []
    notices = Notices(said.append)
    with notices.if_slow("quick"):
        pass
    with notices.if_slow("slow"):
        await until(lambda: said)
    await asyncio.sleep(0)
    assert said == ["slow"]
