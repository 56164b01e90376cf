"""Shows a person's puzzle rating and the eight ideas as a page of the album, and starts their practice."""

from collections.abc import Callable, Mapping
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.geometry import Region
from textual.reactive import reactive

from ono99_tui.app.session import Session
from ono99_tui.features.album.screens import ALBUM_STYLES, AlbumPage
from ono99_tui.features.puzzles import IDEAS, PUZZLES
from ono99_tui.features.puzzles.progress import IdeaScore, PuzzleProgress
from ono99_tui.features.puzzles.solver import Idea
from ono99_tui.i18n import N_, _, translate
from ono99_tui.storage.people import Person
from ono99_tui.text.guide import WHAT_COUNTS
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.keys import bind
from ono99_tui.tui.widgets.base import CanvasWidget, Words, ink

_BAR = 12


class IdeaList(CanvasWidget):
    """Draws a row for each idea, with how often it was found. A low window shows those around the cursor."""

    ground = "panel"
    chosen = reactive(Idea.DRY)

    def __init__(self, scores: Mapping[Idea, IdeaScore], clicked: Callable[[Idea], None]) -> None:
        super().__init__()
        self._scores, self._clicked = scores, clicked

    def draw(self, canvas: Canvas) -> None:
        ideas, wide = list(Idea), canvas.width >= 70
        first = max(0, min(ideas.index(self.chosen) - canvas.height // 2, len(ideas) - canvas.height))
        titles = max(cell_len(idea.title) for idea in ideas) + 2
        left = max(0, (canvas.width - titles - 56) // 2)
        for y, idea in enumerate(ideas[first:]):
            score, pointed = self._scores[idea], idea is self.chosen
            canvas.text(left, y, "›" * pointed, "accent", "bold")
            canvas.text(left + 2, y, "★" if score.found else "·", "gold")
            canvas.text(left + 4, y, idea.title, "accent" if pointed else "ink", "bold" * pointed)
            x, often_missed = left + 4 + titles, score.missed > max(1, score.found)
            if wide:
                found = round(_BAR * score.found / max(1, sum(score)))
                x = canvas.text(
                    canvas.text(x, y, "━" * found, "accent"), y, "─" * (_BAR - found) + " ", "line"
                )
                x = canvas.text(x, y, score.words, "ink" if any(score) else "muted")
                canvas.text(x + 2, y, _("often missed") * often_missed, "risky")
            elif any(score):
                canvas.text(x, y, f"{score.found}/{sum(score)}", "risky" if often_missed else "ink")
            canvas.hotspot(Region(0, y, canvas.width, 1), partial(self._clicked, idea))


class IdeasPage(AlbumPage):
    """The `IdeasPage` of the album shows the rating, and which ideas a person has found or keeps missing."""

    CSS_PATH = [*ALBUM_STYLES, "ideas_page.tcss"]
    BINDINGS = [bind("up", "move(-1)", N_("move")), bind("down", "move(1)", N_("move"))]
    about = (
        N_(
            "Your rating rises when you solve a puzzle at the first try, and falls when you miss one. The "
            "next puzzle suits it."
        ),
        N_("Each puzzle is built on one of eight ideas. Practising an idea does not move your rating."),
        WHAT_COUNTS,
    )
    entry_name = IDEAS.name

    def __init__(self, session: Session, person: Person) -> None:
        super().__init__(session, person, {"idea": _("Practise this idea"), "next": _("Next puzzle")})
        self._progress = PuzzleProgress(session.database, person.id)
        self._scores = self._progress.ideas
        self._list = IdeaList(self._scores, self._clicked)
        self._sentence = Words(id="sentence", classes="centred calm")

    def page(self) -> ComposeResult:
        progress, (now, best) = self._progress, self._progress.streaks
        rating = _("Rating {rating}").format(rating=progress.rating)
        counts = _("{count} solved · {now} in a row, {best} at best").format(
            count=progress.solved, now=now, best=best
        )
        yield Words(ink(rating, "accent", "bold"), classes="centred gap")
        yield Words(counts, id="counts", classes="centred")
        self._choose(min(Idea, key=lambda idea: self._scores[idea].found - self._scores[idea].missed))
        yield from (self._list.add_class("gap"), self._sentence)

    def action_move(self, by: int) -> None:
        ideas = list(Idea)
        self._choose(ideas[(ideas.index(self._list.chosen) + by) % len(ideas)])

    def act_on(self, name: str) -> None:
        if name in ("idea", "next"):
            self.open(PUZZLES.name, self.person, self._list.chosen if name == "idea" else None)
        else:
            super().act_on(name)

    def _clicked(self, idea: Idea) -> None:
        """Choose the clicked idea, or practise it if it is chosen already."""
        if idea is self._list.chosen:
            self.answer("idea")
        self._choose(idea)

    def _choose(self, idea: Idea) -> None:
        self._list.chosen = idea
        self._sentence.update(translate(idea.value))
