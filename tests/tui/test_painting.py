"""The short cuts in painting come to the same picture as Textual's long way."""

import random

import pytest
from textual.geometry import Offset

from ono99_tui.tui.compat.rendering import paint_now
from tests.tui.painting import patches


@pytest.mark.parametrize("seed", range(3))
async def test_moved_and_changed_widgets_leave_nothing_behind(seed):
    dice = random.Random(seed)
    async with patches(ours=True) as pilot:
        app, compositor = pilot.app, pilot.app.screen._compositor
        await pilot.pause()
        for _ in range(10):
            dice.choice(app.patches).styles.offset = Offset(dice.randint(-10, 20), dice.randint(-4, 5))
            await pilot.pause()
            for _ in range(4):
                dice.choice(app.patches).say(dice.choice(["日本語", "word ", "e\u0301"]) * 12)
                paint_now(app.screen)
                assert app.mirror.take(compositor.render_full_update(), app.size).output == ""
