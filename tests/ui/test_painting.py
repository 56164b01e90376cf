"""The short cuts in painting come to the same picture as Textual's long way."""

import random

import pytest
from textual.geometry import Offset

from ono99_tui.ui.compat.compositor import move
from ono99_tui.ui.compat.prompt_paint import paint_now
from tests.ui.painting import patches


@pytest.mark.parametrize("seed", range(3))
async def test_moved_and_changed_widgets_leave_nothing_behind(seed):
    dice = random.Random(seed)
    async with patches(ours=True) as pilot:
        app, compositor = pilot.app, pilot.app.screen._compositor
        await pilot.pause()
        for step in range(40):
            patch, offset = dice.choice(app.patches), Offset(dice.randint(-10, 20), dice.randint(-4, 5))
            move(patch, offset)
            dice.choice(app.patches).say(dice.choice(["日本語", "word ", "e\u0301"]) * 12)
            paint_now(app.screen)
            assert patch.region.offset == offset
            assert app.mirror.take(compositor.render_full_update(), app.size).output == ""
            if step % 8 == 0:
                app.screen._refresh_layout()
                assert patch.region.offset == offset
