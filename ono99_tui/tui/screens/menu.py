"""Shows the home screen: who is playing, their progress, and the menu that leads to everything else."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from ono99_tui.app.features import MenuRow
from ono99_tui.app.menu import MenuEntry, ProgressLines, home_menu, progress_lines
from ono99_tui.app.session import Session
from ono99_tui.characters.portraits import face_of
from ono99_tui.i18n import N_, _, translate
from ono99_tui.tui.context import Go, Open
from ono99_tui.tui.screens.base import BaseScreen, Dialog
from ono99_tui.tui.widgets.base import Words
from ono99_tui.tui.widgets.menu import SPACING, HomePanel, Logo, MenuLines


class MenuScreen(BaseScreen[None]):
    """The `MenuScreen` shows the logo, the main menu, and an explanation of the entry under the cursor."""

    about = (
        N_("Press {confirm} to play. The left and right arrows set how strong the bots are."),
        N_("For anything else, move to its row and press {confirm}, press its letter, or click it."),
    )

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._player = session, session.player()
        self._saved = saved = next(session.games_to_continue(self._player), None)
        self._progress: ProgressLines | None = None
        # The panel is kept, since a query finds no children in a screen that is removed while it mounts.
        self.panel = HomePanel(
            home_menu(session, saved, None),
            self.action_open,
            "continue" if saved and saved.belongs_to(self._player.id) else "play",
            session,
            self._fill_in,
        )
        self.panel.face = face_of(self._player)
        self._explanation = Words(self.panel.entry.help, id="explanation", classes="centred")

    def shapes(self) -> dict[str, bool]:
        """Return the CSS classes for the window's size, and set the panel's height.

        As rows run out, the title moves aside or shrinks, and then the panel loses its frame.
        """
        shapes, spare = super().shapes(), self.app.size.height - self.panel.line_count
        beside = shapes["-wide"] and spare < 14
        roomy = spare >= SPACING + (2 if beside else 5)
        self.panel.styles.height = self.panel.line_count + SPACING * roomy
        return shapes | {
            "-beside": beside,
            "-snug": spare < 16 and not beside,
            "-tiny": spare < 5,
            "-bare": spare < 2,
        }

    def content(self) -> ComposeResult:
        tagline = Words(_("Add up. Stay under. Be the last one left."), id="tagline", classes="centred muted")
        with Vertical(id="stage"):
            yield Vertical(Logo(), tagline, id="title")
            yield Vertical(self.panel, id="lines")
        yield self._explanation

    def key_words(self, binding: Binding) -> str:
        if binding.id in ("left", "right") and self.panel.arrows_set_level:
            return N_("difficulty")
        return (
            N_("play") if binding.id == "confirm" and self.panel.entry.name == "play" else binding.description
        )

    def on_screen_suspend(self) -> None:
        self._explanation.visible = False  # It would otherwise seem to explain the dialog above it.

    def on_screen_resume(self) -> None:
        """Update the menu, because a dialog may have changed who is playing.

        The history is read only once the menu is showing.
        """
        self._explanation.visible = True
        self._follow_player()
        self._reload_progress()

    def on_mount(self) -> None:
        self.call_on_a_new_day(self._reload_progress)

    def _reload_progress(self) -> None:
        self.call_after_refresh(self.run_worker, self._load_progress, group="progress", exclusive=True)

    def _follow_player(self) -> None:
        """Show the current player's name and face. If the player has changed, find their unfinished game."""
        before, self._player = self._player, self._session.player()
        self.panel.face = face_of(self._player)
        if (self._player.id, self._player.name) == (before.id, before.name):
            self._fill_in()
            return
        self._saved = saved = next(self._session.games_to_continue(self._player), None)
        self._fill_in()
        if self.panel.entry.name == "continue" and not (saved and saved.belongs_to(self._player.id)):
            self.panel.point_at("play")

    async def _load_progress(self) -> None:
        self._progress = await progress_lines(self._session, self._player)
        self._fill_in()

    def _fill_in(self) -> None:
        """Rebuild the menu's lines, and update the explanation and the key bar."""
        count = self.panel.line_count
        self.panel.show(home_menu(self._session, self._saved, self._progress))
        if count != self.panel.line_count:
            self.update_classes(self.shapes())
        self._explanation.update(self.panel.entry.help, layout=False)
        self.refresh_bindings()

    def action_open(self, name: str) -> None:
        """Open the menu entry of this name."""
        if name == "continue" and (saved := self._saved):
            self.post_message(Go(lambda session: session.resume(saved)))
            return
        if name in ("play", "alone") and self._saved:
            self.notify(_("Your unfinished game is kept. You will find it in your album."), markup=False)
        self.post_message(Open(name))


class Submenu(Dialog):
    """A `Submenu` is a dialog that lists the rows inside one row of the menu, such as Practice."""

    def __init__(self, row: MenuRow, entries: Sequence[MenuEntry]) -> None:
        super().__init__(translate(row.label), {"close": _("Close")})
        self.id, self.button_row.can_focus, self.about = "submenu", False, (row.help,)
        self._lines = MenuLines(entries, self._open).add_class("gap")
        self._lines.styles.height = len(entries)

    def body(self) -> ComposeResult:
        yield self._lines

    def _open(self, name: str) -> None:
        self.post_message(Open(name))
