"""Shows the list of people, and the form for one person, in the full screen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.reactive import reactive

from ono99_tui.app.session import Session
from ono99_tui.characters.portraits import USUAL_FACE, face_of
from ono99_tui.features.people.model import (
    ChangeKind,
    NotChanged,
    about,
    all_games,
    forget,
    forget_question,
    has_progress,
    last_change,
    may_own_the_games,
    rename,
    roster,
    undo,
)
from ono99_tui.i18n import N_, _, translate
from ono99_tui.i18n.typed import tidy_name
from ono99_tui.settings.declarations import DECLARED, PERSONAL, Settings
from ono99_tui.settings.preferences import Preferences
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.text.fitting import shorten
from ono99_tui.text.names import NAME_WIDTH, bad_name_words, face_names, name_or_you, name_problem
from ono99_tui.tui.art import draw_portrait
from ono99_tui.tui.canvas import Canvas
from ono99_tui.tui.keys import bind
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.screens.base import DIALOG_STYLES, Dialog, Question
from ono99_tui.tui.screens.forms import Form, off_and_on
from ono99_tui.tui.widgets.base import CanvasWidget, Words
from ono99_tui.tui.widgets.rows import Listing, NameInput, NameRow


class PersonChoices(NamedTuple):
    """Holds what was filled in on a `PersonForm`."""

    name: str
    face: str
    helps: Mapping[str, bool]
    """This says whether each personal setting, such as the tutor, is on."""


class FacePicture(CanvasWidget):
    """Draws the portrait of a person's face."""

    ground = "panel"
    face = reactive(USUAL_FACE)

    def draw(self, canvas: Canvas) -> None:
        draw_portrait(canvas, canvas.area, None, face=self.face)


class PersonForm(Form):
    """Edits one person's name, face and personal settings.

    It stores nothing itself. The caller reads `choices` once the form is done, because a new name may need a
    question first, such as whether to merge two people.
    """

    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    escape = "cancel"

    def __init__(self, settings: Settings, person: Person | None, everyone: Sequence[Person]) -> None:
        """Fill in the form for `person`, or for someone new if that is `None`.

        Someone new starts with a face that nobody has yet, if one is left.
        """
        labels = {"face": _("Face")} | {each: translate(DECLARED[each].label) for each in PERSONAL}
        draft = Preferences(settings.for_person(person) if person else settings, lambda _changes: None)
        super().__init__(
            name_or_you(person.name) if person else _("Someone new"), draft, labels, label_width=21
        )
        in_use = {USUAL_FACE, *map(face_of, everyone)}
        unused = next((face for face in face_names() if face not in in_use), USUAL_FACE)
        self._has_a_name, self._picture = bool(person and person.name), FacePicture()
        self._needs_a_name = person is None or self._has_a_name
        self._picture.face = face_of(person) if person else unused
        self._own_name = NameInput("name", _("name"))
        self._own_name.fill_in(person.name if person else "")

    def fields(self) -> ComposeResult:
        rows = Vertical(NameRow(_("Name"), self._own_name), *self._rows.values())
        yield Horizontal(self._picture, rows, classes="gap")

    def fill_in(self) -> None:
        self.row("face").offer(face_names(), self._picture.face)
        for each in PERSONAL:
            self.row(each).offer(off_and_on(), getattr(self.preferences.settings, each))

    def explain(self, name: str) -> str:
        if name in PERSONAL:
            return translate(DECLARED[name].help)
        if name == "face":
            return _("It sits in your seat, and friends see it too.")
        return (
            _("Your games follow a new name. Type someone else's name to merge with them.")
            if self._has_a_name
            else _("Each name has its own ladder and statistics.")
        )

    def apply(self, name: str, value: Any) -> None:
        if name == "face":
            self._picture.face = value
        else:
            super().apply(name, value)

    def key_words(self, binding: Binding) -> str:
        return binding.description

    def action_confirm(self) -> None:
        self.answer("done")

    @property
    def choices(self) -> PersonChoices:
        helps = {each: getattr(self.preferences.settings, each) for each in PERSONAL}
        return PersonChoices(tidy_name(self._own_name.value), self._picture.face, helps)

    def act_on(self, name: str) -> None:
        problem = name_problem(self.choices.name)
        if self._needs_a_name and not self.choices.name:
            problem = bad_name_words()
        if name == "done" and problem:
            self._explanation.update(problem)
            self.set_focus(self._own_name)
        else:
            self.dismiss(name)


async def open_people(app: Navigator, player: Person) -> None:
    app.push_screen(PeopleDialog(app.session, await all_games(app.session), player))


class PeopleDialog(Dialog):
    """Lists everyone who plays here, with buttons to seat, change, add and forget them, and to undo."""

    about = (
        N_(
            "Everyone here has their own face, album and progress. Pick who plays, or let several people "
            "join in at one keyboard."
        ),
    )
    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    BINDINGS = [bind("up", "scroll(-1)", N_("move")), bind("down", "scroll(1)", N_("move"))]

    def __init__(self, session: Session, games: Sequence[Summary], player: Person) -> None:
        self._session, self._games, self._has_seated = session, games, False
        self._listed, self._chosen = roster(session, games), player
        super().__init__(_("Who is playing?"), self._buttons())
        self._list, self._face = Listing(self._follow_cursor), FacePicture()
        self._news = Words(id="news", classes="centred calm")

    def body(self) -> ComposeResult:
        yield Horizontal(self._face, self._list, classes="gap")
        yield self._news

    def on_mount(self) -> None:
        session, player = self._session, self._chosen
        self._fill_in(player.id)
        if may_own_the_games(session.database, session.games.look_up(), player):
            session.people.update(player.id, face=USUAL_FACE)  # This marks the question as asked.
            self._ask_whose_games(player)

    def _fill_in(self, cursor: int) -> None:
        """List everyone as they are now, with the cursor on the person with this id."""
        session = self._session
        self._listed = roster(session, self._games)
        self._list.show(
            [
                (
                    Text(shorten(name_or_you(each.person.name), 9 if self.narrow else NAME_WIDTH), "bold"),
                    Text(_("plays") if each.plays else ""),
                    Text(", ".join(about(each, session.settings)[: 1 if self.narrow else None])),
                )
                for each in self._listed
            ]
        )
        ids, cursor = [each.person.id for each in self._listed], session.people.get(cursor).id
        self._list.move_cursor(row=ids.index(cursor) if cursor in ids else 0)
        self._follow_cursor()
        if len(session.settings.seated) > 1 and self._has_seated:
            # Otherwise the next Enter could press "That's me", which unseats all the others.
            self.button_row.point_at("done")

    def action_scroll(self, rows: int) -> None:
        self._list.step(rows)

    def _follow_cursor(self) -> None:
        """Choose the person under the cursor, and update the portrait and the buttons for them."""
        self._chosen = self._listed[self._list.cursor_row].person
        self._face.face = face_of(self._chosen)
        self.set_buttons(self._buttons())

    def _buttons(self) -> dict[str, str]:
        """Return the buttons. The first five keep their numbers, whoever is chosen."""
        seated = self._chosen.id in self._session.settings.seated
        buttons = {"me": _("That's me"), "join": _("Sit out") if seated else _("Join in")}
        buttons |= {"change": _("Change…"), "new": _("Someone new…"), "forget": _("Forget")}
        if last := last_change(self._session.database):
            buttons["undo"] = _("Undo forget") if last.kind is ChangeKind.FORGET else _("Undo rename")
        return buttons | {"done": _("Close")}

    def act_on(self, name: str) -> None:
        session = self._session
        chosen = session.people.get(self._chosen.id)
        self._news.update("")
        if name == "me":
            self._seat([chosen.id])
            self.dismiss(name)
        elif name == "join":
            self._join_or_sit_out(chosen.id)
        elif name in ("change", "new"):
            person = chosen if name == "change" else None
            form = PersonForm(session.settings, person, session.people.all())
            self.app.push_screen(
                form, lambda answer: self._save(person, form.choices) if answer == "done" else None
            )
        elif name == "forget":
            do_it = partial(self._try, partial(forget, session, chosen))
            if question := forget_question(session, chosen):
                self._ask(question, do_it)
            else:
                do_it()
        elif name == "undo":
            self._try(partial(undo, session))
        else:
            self.dismiss(name)

    def _seat(self, people: Sequence[int]) -> None:
        """Seat exactly these people for the next game."""
        self._has_seated = True
        self._session.preferences.change(**self._session.settings.changes_to_seat(people))

    def _join_or_sit_out(self, person: int) -> None:
        """Seat or unseat a person, unless that would seat too many people or nobody."""
        settings = self._session.settings
        others = [each for each in settings.seated if each != person]
        if person not in settings.seated and len(others) >= settings.table_rules.max_players:
            self._news.update(_("At most {count} can play.").format(count=len(others)))
        elif person not in settings.seated:
            self._seat([*others, person])
        elif others:
            self._seat(others)
        else:
            self._news.update(_("Someone has to play. Let another join in first."))
        self._fill_in(person)

    def _save(self, person: Person | None, choices: PersonChoices) -> None:
        """Change, rename, merge or add a person, as a finished form asks.

        `person` is `None` if the form was for someone new.
        """
        people = self._session.people
        namesake = people.find(choices.name)
        if person and choices.name == person.name:
            self._keep(person, choices)
        elif person and person.name and namesake and namesake.id != person.id:
            words = _("{new} plays here already. Are {old} and {new} the same person? You can undo this.")
            question = words.format(old=name_or_you(person.name), new=name_or_you(namesake.name))
            self._ask(question, partial(self._rename, person, choices.name))
        elif person and person.name:
            self._rename(person, choices.name)
            self._keep(person, choices)
        else:
            may_be_unnamed = person is not None or not any(each.name for each in people.all())
            newcomer = people.named(choices.name)
            if not namesake:
                self._keep(newcomer, choices)
            self._welcome(newcomer)
            if may_be_unnamed:
                self._ask_whose_games(newcomer)

    def _ask_whose_games(self, person: Person) -> None:
        """Offer to merge the person with no name into this person, if the former has any progress."""
        unnamed = self._session.people.find("")
        if unnamed and has_progress(self._session.database, unnamed.id):
            words = _("Were the games so far yours, {name}? Then you keep their ladder and streak.")
            self._news.update(_("To take those games later, pick You, press Change, and type your name."))
            self._ask(
                words.format(name=name_or_you(person.name)), partial(self._rename, unnamed, person.name)
            )

    def _welcome(self, newcomer: Person) -> None:
        """Give a newcomer the seat of the person with no name, or else let them join in."""
        seated = self._session.seated()
        ids, names = [each.id for each in seated], [each.name for each in seated]
        if newcomer.id not in ids and "" in names:
            ids[names.index("")] = newcomer.id
            self._seat(ids)
        elif newcomer.id not in ids:
            self._join_or_sit_out(newcomer.id)
        self._fill_in(newcomer.id)

    def _keep(self, person: Person, choices: PersonChoices) -> None:
        """Store a person's face, and any personal settings that they have changed."""
        before = self._session.settings.for_person(person)
        helps = {each: on for each, on in choices.helps.items() if on != getattr(before, each)}
        self._session.people.update(person.id, face=choices.face, **helps)
        self._fill_in(person.id)

    def _ask(self, words: str, on_yes: Callable[[], None]) -> None:
        """Ask about a change that gives progress away or hides it. Enter and Escape both answer No."""
        question = Question(_("Who is playing?"), words, {"no": _("No"), "yes": _("Yes")}, escape="no")
        self.app.push_screen(question, lambda answer: on_yes() if answer == "yes" else None)

    def _rename(self, person: Person, name: str) -> None:
        self._try(partial(rename, self._session, self._games, person, name))

    def _try(self, change: Callable[[], str]) -> None:
        """Make a change, show its sentence or why it was refused, and count everyone's games again."""

        async def list_again() -> None:
            self._games = await all_games(self._session)
            self._fill_in(self._chosen.id)

        try:
            self._news.update(change())
        except NotChanged as why:
            self._news.update(str(why))
        self._fill_in(self._chosen.id)
        self.work_on(list_again)
