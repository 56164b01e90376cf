"""The menu and the dialogs in small windows: nothing overflows, and every control can be reached."""

import pytest
from textual import events

from ono99_tui.tui.screens.base import Question
from ono99_tui.tui.screens.menu import MenuScreen
from ono99_tui.tui.widgets.base import FlatButton
from ono99_tui.tui.widgets.rows import Listing
from tests.tui.driving import lines, press, resize, running, settled, text, until
from tests.tui.situations import SITUATIONS

TINY = (40, 12)
SHAPES = [TINY, (120, 15), (40, 40), (76, 20)]
DIALOGS = [
    "help",
    "rules",
    "seats",
    "settings",
    "games",
    "family_statistics",
    "review",
    "sum_asked",
    "people",
    "person",
    "practice",
    "album",
    "ideas",
    "menu_help",
]
DUTCH_IN_ASCII = {"language": "nl", "ascii_only": True}


def in_view(widget):
    """Both of its ends are on the screen, with nothing over them."""
    area, screen = widget.region, widget.screen
    return area in screen.region and all(
        widget in screen.get_widget_at(*corner)[0].ancestors_with_self
        for corner in (area.offset, area.bottom_right_inclusive)
    )


def check_layout(app):
    screen, panel = app.screen, app.screen.query_one(".panel")
    assert panel.region.bottom < app.size.height and panel.region in screen.region, app.size
    for widget in panel.query("*"):
        if widget.region:
            assert panel.region.x <= widget.region.x and widget.region.right <= panel.content_region.right
    for button in screen.query(FlatButton):
        assert in_view(button) and button.size.width >= len(button.label.plain), (app.size, button.label)


@pytest.mark.parametrize("name", DIALOGS)
async def test_every_shape_holds_the_screen(name):
    async with SITUATIONS[name].app(**DUTCH_IN_ASCII).run_test(size=(80, 24)) as pilot:
        await SITUATIONS[name].reach(pilot)
        for size in SHAPES:
            await resize(pilot, size)
            check_layout(pilot.app)
            assert in_view(pilot.app.focused), size


@pytest.mark.parametrize("name", ["menu", "menu_continue", "menu_of_a_family"])
async def test_the_whole_menu_shows_in_every_shape(name):
    async with SITUATIONS[name].app(**DUTCH_IN_ASCII).run_test(size=(80, 24)) as pilot:
        await SITUATIONS[name].reach(pilot)
        for size in [*SHAPES, (120, 12), (80, 17)]:
            await resize(pilot, size)
            assert in_view(pilot.app.screen.panel) and "s Instellingen" in text(pilot.app), size


@pytest.mark.parametrize("name", ["person", "rules", "seats", "settings"])
async def test_the_focused_row_is_in_view(name):
    async with SITUATIONS[name].app(language="nl").run_test(size=TINY) as pilot:
        await SITUATIONS[name].reach(pilot)
        for _ in pilot.app.screen.focus_chain:
            await press(pilot, "down")
            await until(lambda: in_view(pilot.app.focused))
            assert in_view(pilot.app.focused), pilot.app.focused


async def test_help_scrolls_by_keys_without_skipping_and_by_the_wheel():
    async with running(place="help", size=TINY) as pilot:
        panel, seen = pilot.app.screen.panel, text(pilot.app)
        assert "↑↓ scroll" in lines(pilot.app)[-1]
        for _ in range(5):
            await press(pilot, "pagedown")
            seen += text(pilot.app)
        assert all(words in seen for words in ("deck has", "2-9", "HOLD", "DOUBLE", "Tip", "save and quit"))
        await pilot._post_mouse_events([events.MouseScrollUp], offset=(10, 4))
        assert panel.scroll_target_y < panel.max_scroll_y


async def test_statistics_scroll_to_their_end():
    async with SITUATIONS["family_statistics"].app().run_test(size=TINY) as pilot:
        await SITUATIONS["family_statistics"].reach(pilot)
        await press(pilot, *["pagedown"] * 4)
        assert "Yes, you are!" in text(pilot.app)


async def test_games_keep_their_cursor_and_tell_everything_when_narrow():
    async with SITUATIONS["games"].app().run_test(size=(80, 24)) as pilot:
        await settled(pilot)
        await press(pilot, "pagedown")
        await resize(pilot, TINY)
        listing = pilot.app.screen.query_one(Listing)
        assert (listing.cursor_row, listing.max_scroll_x) == (10, 0)
        assert "2026-05-31" in text(pilot.app) and "24 games" in text(pilot.app)
        assert "Deal 14" in text(pilot.app) and "You against Mia, Otto" in text(pilot.app)


async def test_games_can_become_narrow_while_scrolled():
    async with SITUATIONS["games"].app().run_test(size=(80, 24)) as pilot:
        await settled(pilot)
        await press(pilot, "pagedown", "pagedown")
        listing = pilot.app.screen.query_one(Listing)
        await until(lambda: listing.scroll_y)
        await resize(pilot, TINY)
        assert (listing.row_count, len(listing.columns)) == (25, 3)


async def test_a_dialog_in_twelve_rows_has_eight_for_its_body():
    async with running(size=TINY) as pilot:
        buttons = {"again": "Nog een keer", "review": "Nabespreking", "menu": "Menu"}
        pilot.app.push_screen(question := Question("?", "\n".join("abcdefgh"), buttons))
        await settled(pilot)
        check_layout(pilot.app)
        assert question.panel.max_scroll_y == 0


@pytest.mark.parametrize("language", ["en", "nl"])
@pytest.mark.parametrize(
    ("name", "kept"), [("menu", "? q"), ("table_4", "1-4 ? Esc"), ("retry", "1-4 Esc"), ("settings", "Esc")]
)
async def test_the_key_bar_keeps_help_and_the_way_out(name, kept, language):
    async with SITUATIONS[name].app(language=language).run_test(size=(40, 24)) as pilot:
        await SITUATIONS[name].reach(pilot)
        bar = lines(pilot.app)[-1]
        assert set(kept.split()) <= set(bar.split()) and "…" not in bar


async def test_dialogs_and_the_key_bar_centre_beside_a_side_log(monkeypatch):
    monkeypatch.setattr(MenuScreen, "log_width", property(lambda screen: screen.app.size.width // 4))
    async with running(size=(160, 40)) as pilot:
        for _ in range(2):
            pilot.app.push_screen(question := Question("?", "Sure?", {"yes": "Yes"}))
            await settled(pilot)
        for width, left in ((160, 30), (120, 15), (70, 0)):
            await resize(pilot, (width, 40))
            assert (question.panel.region.x, question.panel.region.width) == (left, 60)
            bar = lines(pilot.app)[-1][: width - width // 4]
            assert len(bar.lstrip()) == pytest.approx(len(bar.rstrip()), abs=1)


@pytest.mark.parametrize("language", ["en", "nl"])
@pytest.mark.parametrize("size", [(39, 12), (80, 2), (20, 5), (12, 3)])
async def test_a_window_that_is_too_small_offers_line_mode(size, language):
    async with running(size=size, language=language) as pilot:
        assert "40×12" in text(pilot.app) and "--plain" in text(pilot.app)
