"""Shows the album in the full screen: the frame that all of its pages share, and the characters' page."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region, Size
from textual.reactive import reactive

from ono99_tui.app.album import AlbumPart, Star
from ono99_tui.app.features import Destination, OpenEntry
from ono99_tui.app.session import FrontEnd, Session
from ono99_tui.characters.cast import CAST, CHARACTERS
from ono99_tui.features.album import ALBUM, NEXT_PAGE, NEXT_PERSON
from ono99_tui.features.album.model import Album, title
from ono99_tui.i18n import N_, _, translate
from ono99_tui.storage.people import Person
from ono99_tui.tui.art import Likeness, draw_likeness, likeness
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.context import RunRoute
from ono99_tui.tui.keys import bind
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.screens.base import DIALOG_STYLES, Dialog
from ono99_tui.tui.widgets.base import CanvasWidget, Words, ink

ALBUM_STYLES = [DIALOG_STYLES, Path(__file__).with_name("screens.tcss")]
"""A page with a style sheet of its own lists these before it."""


class Tabs(CanvasWidget):
    """Shows the pages' names. A click calls `turn` with that tab's distance from the current one."""

    ground = "panel"

    def __init__(self, labels: list[str], chosen: int, turn: Callable[[int], None]) -> None:
        super().__init__()
        self._labels, self._chosen, self._turn = labels, chosen, turn

    def draw(self, canvas: Canvas) -> None:
        """Draw all the tabs if they fit, and otherwise only the chosen one between arrows."""
        tabs = [(index - self._chosen, f"  {label}  ") for index, label in enumerate(self._labels)]
        if sum(cell_len(label) for _by, label in tabs) > canvas.width:
            tabs = [(-1, " ‹ "), tabs[self._chosen], (1, " › ")]
        x = (canvas.width - sum(cell_len(label) for _by, label in tabs)) // 2
        for by, label in tabs:
            canvas.hotspot(Region(x, 0, cell_len(label), 1), partial(self._turn, by))
            x = canvas.text(x, 0, label, "muted") if by else canvas.badge(x, 0, label, "calm")


class AlbumPage(Dialog):
    """An `AlbumPage` is the base of the album's pages. It has the tabs, and can turn to another person.

    A feature adds a page with an entry point whose `MenuRow` is in the section `album`.
    """

    CSS_PATH = [*ALBUM_STYLES]
    BINDINGS = [
        bind(NEXT_PAGE, "turn(1)", N_("next page")),
        bind(NEXT_PERSON, "next_person", N_("someone else")),
    ]
    escape = "menu"
    entry_name: str
    """This names the entry point that opens the page."""

    def __init__(self, session: Session, person: Person, buttons: Mapping[str, str]) -> None:
        super().__init__(title(person), {**buttons, "menu": _("Close")})
        self.session, self.person = session, person
        rows = session.features.menu_rows(ALBUM.name)
        self._pages = {ALBUM.name: _("Characters")} | {
            name: translate(row.label) for name, row in rows.items()
        }
        played = session.games.look_up().has_played_alone
        others = [each for each in session.people.all() if each.name or played(each.id)]
        self._everyone = sorted({session.player(), *others}, key=lambda each: each.id)

    def show(self, app: Navigator) -> None:
        """Open this page, in place of the album's page that is showing if there is one."""
        if isinstance(app.screen, AlbumPage):
            app.switch_screen(self)
        else:
            app.push_screen(self)

    def page(self) -> ComposeResult:
        """Yield the widgets below the tabs. A subclass implements this."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield Tabs(list(self._pages.values()), list(self._pages).index(self.entry_name), self.action_turn)
        yield from self.page()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_person" or len(self._everyone) > 1

    def action_turn(self, by: int) -> None:
        """Turn forward or back by this many pages."""
        names = list(self._pages)
        self.open(names[(names.index(self.entry_name) + by) % len(names)], self.person)

    def action_next_person(self) -> None:
        """Open this page of the next person's album. That does not change who is playing."""
        later = [each for each in self._everyone if each.id > self.person.id]
        self.open(self.entry_name, (later or self._everyone)[0])

    def open(self, name: str, *details: object) -> None:
        """Open the entry point of this name, and pass the details to its route."""

        async def route(app: FrontEnd) -> Destination:
            return OpenEntry(app.session.features.entry_point(name), *details)

        self.post_message(RunRoute(route))


_ACROSS = len(CAST) // 2


class Exhibit(NamedTuple):
    """An `Exhibit` is one picture in a gallery, with its name and its stars."""

    picture: Likeness
    name: str
    found: bool
    """Until this is true, the picture is a shadow."""
    stars: Sequence[Star]
    words: str
    """The caption shows this sentence after the exhibit's name."""


class Gallery(CanvasWidget):
    """Draws twelve exhibits in two rows, each above its name and stars."""

    ground = "panel"
    chosen = reactive(0)

    def __init__(self, exhibits: Sequence[Exhibit], choose: Callable[[int], None]) -> None:
        super().__init__()
        self._exhibits, self._choose = exhibits, choose

    def draw(self, canvas: Canvas) -> None:
        width, height = canvas.width // _ACROSS, (canvas.height + 1) // 2
        left = (canvas.width - width * _ACROSS) // 2
        for number, exhibit in enumerate(self._exhibits):
            row, column = divmod(number, _ACROSS)
            cell = Region(left + column * width, row * height, width, canvas.height // 2)
            if cell.height > 1:
                draw_likeness(canvas, cell.shrink((0, 0, 1, 0)), exhibit.picture, shadow=not exhibit.found)
            stars = "".join("★" if star.won else "·" for star in exhibit.stars)
            name = f"{exhibit.name} "[: width - len(stars) - (width < 10)]
            # An odd space goes before the name, as the name to its left may fill its whole cell.
            x, y = cell.x + (width - len(name + stars) + 1) // 2, cell.bottom - 1
            if number == self.chosen:
                canvas.badge(x, y, name + stars, "accent")
            else:
                canvas.text(
                    canvas.text(x, y, name, exhibit.picture.ink if exhibit.found else "muted"),
                    y,
                    stars,
                    "gold",
                )
            canvas.hotspot(cell, partial(self._choose, number))


class GalleryPage(AlbumPage):
    """A `GalleryPage` is a page of the album that has a gallery, and a caption for the exhibit pointed at."""

    BINDINGS = [bind("left", "move(-1)", N_("move")), bind("right", "move(1)", N_("move"))]

    def __init__(
        self, session: Session, person: Person, buttons: Mapping[str, str], exhibits: Sequence[Exhibit]
    ) -> None:
        super().__init__(session, person, buttons)
        self.button_row.takes_arrows, self._exhibits = False, exhibits
        self._gallery, self._caption = Gallery(exhibits, self._choose), Words(id="caption", classes="centred")

    def page(self) -> ComposeResult:
        self._choose(0)
        yield from (self._gallery, self._caption)

    def action_move(self, by: int) -> None:
        self._choose((self._gallery.chosen + by) % len(self._exhibits))

    def _choose(self, number: int) -> None:
        self._gallery.chosen, exhibit = number, self._exhibits[number]
        stars = (
            ink(f"★ {star.words}", "gold") if star.won else ink(f"· {star.words}", "muted")
            for star in exhibit.stars
        )
        name = ink(exhibit.name, exhibit.picture.ink, "bold")
        self._caption.update(name + f"  {exhibit.words}\n" + Content("  ").join(stars))


class Progress(CanvasWidget):
    """Lists a person's progress in each feature, in as many columns as fit."""

    ground = "panel"

    def __init__(self, parts: Sequence[AlbumPart]) -> None:
        super().__init__()
        self._parts = parts

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._columns(width)[0])

    def draw(self, canvas: Canvas) -> None:
        columns = self._columns(canvas.width)
        gap = (canvas.width - sum(map(_width, columns))) // (len(columns) + 1)
        x = gap
        for column in columns:
            for y, part in enumerate(column):
                after = canvas.text(x, y, f"{part.title} ", "calm" if part.begun else "muted", "bold")
                canvas.text(after, y, part.words, "ink" if part.begun else "muted")
            x += _width(column) + gap

    def _columns(self, room: int) -> list[Sequence[AlbumPart]]:
        """Return the parts as the shortest columns that fit side by side."""
        for rows in range(2, len(self._parts)):
            columns = [self._parts[start : start + rows] for start in range(0, len(self._parts), rows)]
            if sum(_width(column) + 2 for column in columns) + 2 <= room:
                return columns
        return [self._parts]


def _width(column: Sequence[AlbumPart]) -> int:
    return max(cell_len(f"{part.title} {part.words}") for part in column)


class CharactersPage(GalleryPage):
    """Shows what a person has won from each character, their other progress, and their next goal."""

    about = (
        N_(
            "The album has everything that you have done. Each character has stars that you can win: point "
            "at one to see how."
        ),
        N_("A game with help wins no star, and neither does one whose cards you chose."),
    )
    entry_name = ALBUM.name

    def __init__(self, session: Session, album: Album) -> None:
        self._album, goal = album, album.next_goal
        exhibits = [
            Exhibit(
                likeness(bot),
                CHARACTERS[bot].name,
                album.has_met(bot),
                album.stars(bot),
                album.score_against(bot),
            )
            for bot in CAST
        ]
        super().__init__(session, album.person, {goal[0]: goal[1].label} if goal else {}, exhibits)

    def page(self) -> ComposeResult:
        yield from super().page()
        yield Progress(list(self._album.parts.values()))
        yield Words(ink(self._album.advice, "accent", "bold"), classes="centred")

    def act_on(self, name: str) -> None:
        if name in self._album.parts:
            self.open(name, self.person)
        else:
            super().act_on(name)
