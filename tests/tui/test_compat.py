"""Each test here fails once Textual has mended a fault. Then the module that it names can go.

That the workarounds work is shown in test_keyboards.py, test_mirror.py, test_painting.py and
test_real_terminal.py.
"""

import subprocess
import sys
import weakref

import pytest
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.color import BLACK
from textual.events import Key
from textual.screen import Screen

from ono99_tui.tui.compat.rendering import ThriftyScreen, release_dead_widgets
from ono99_tui.tui.terminal import TerminalApp
from tests.terminal import Terminal
from tests.tui.driving import make_app, until
from tests.tui.painting import patches

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX pseudo-terminal")
BARE_APP = [
    sys.executable,
    "-c",
    "from textual.app import App\n"
    "from textual.widgets import Static\n"
    "class Bare(App):\n"
    "    def compose(self): yield Static(f'width {self.size.width}')\n"
    "    def key_r(self): self.refresh()\n"
    "Bare().run()",
]


def test_input_reader_is_needed_for_unknown_sequences():
    assert "2" in [key.key for key in XTermParser().feed("\x1b[?1;2c\x1b")]


@posix_only
def test_input_reader_is_needed_for_bytes_that_are_not_utf_8():
    with Terminal(command=BARE_APP) as terminal:
        terminal.wait_for("width")
        terminal.type(b"\xe9x")
        terminal.wait_for_exit()
        assert b"UnicodeDecodeError" in terminal.output


@posix_only
def test_posix_driver_is_needed_for_a_second_start_on_sigcont():
    import signal

    with Terminal(command=BARE_APP) as terminal:
        terminal.wait_for("width")
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_until(lambda: terminal.output.count(b"\x1b[?1049h") == 2)
        assert b"\x1b[?1049l" not in terminal.output


@posix_only
def test_environment_is_needed_for_columns():
    with Terminal(command=BARE_APP, COLUMNS="33") as terminal:
        terminal.wait_for("width")
        assert "width 33" in terminal.text


def test_environment_is_needed_for_an_empty_no_color(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "")
    assert (App().no_color, make_app().no_color) == (True, False)


@pytest.mark.parametrize(("make", "status"), [(App, 0), (make_app, 1)])
async def test_a_panic_exits_non_zero_only_with_our_override(make, status):
    async with make().run_test() as pilot:
        pilot.app.panic("crashed")
    assert (pilot.app.return_code or 0, isinstance(pilot.app, TerminalApp)) == (status, bool(status))


@posix_only
def test_mirror_is_needed_for_cells_that_have_not_changed():
    with Terminal(command=BARE_APP) as terminal:
        terminal.wait_for("width")
        before = terminal.output.count(b"width")
        terminal.type("r")
        terminal.wait_until(lambda: terminal.output.count(b"width") > before)


@pytest.mark.parametrize("ours", [False, True])
async def test_a_key_is_painted_at_once_only_with_prompt_paint(ours):
    async with patches(ours=ours) as pilot:
        await pilot.pause()
        patch = pilot.app.patches[0]
        patch.paints = 0
        await (pilot.app.on_event(Key("x", "x")) if ours else pilot.app.run_action("say"))
        assert (patch.words, patch.paints) == ("said", ours)


@pytest.mark.parametrize("ours", [False, True])
async def test_other_widgets_are_left_alone_only_with_our_compositor(ours):
    async with patches(ours=ours) as pilot:
        await pilot.pause()
        changed, _, far_off = pilot.app.patches
        changed.paints = far_off.paints = 0
        changed.say("said")
        await until(lambda: changed.paints)
        assert (far_off.paints == 0) == ours


def test_dead_widgets_is_needed_for_the_styles_cache():
    cache = StylesCache()
    cache.get_inner_outer(BLACK, BLACK)
    dead = weakref.ref(cache)
    del cache
    assert dead()
    release_dead_widgets()
    assert not dead()


@pytest.mark.parametrize("kind", [Screen, ThriftyScreen])
async def test_only_our_screen_renders_nothing_during_a_batch(kind, monkeypatch):
    async with App().run_test() as pilot:
        await pilot.app.push_screen(screen := kind())
        rendered = []
        monkeypatch.setattr(screen._compositor, "render_update", lambda **options: rendered.append(options))
        with pilot.app.batch_update():
            screen._compositor_refresh()
            assert bool(rendered) == (kind is Screen)


@pytest.mark.parametrize("ours", [False, True])
def test_the_palettes_widgets_are_imported_only_without_our_stand_in(ours):
    script = "from ono99_tui.tui.compat.before_import import *; " + "leave_out_the_command_palette(); " * ours
    script += "import textual.app; sys.exit('textual.widgets._tree' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == (not ours)
