"""One person's name, face and help."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.reactive import reactive

from ono99_tui.settings.declarations import DECLARED, PERSONAL, Settings
from ono99_tui.settings.preferences import Preferences
from ono99_tui.storage.names import tidy_name
from ono99_tui.storage.people import Person
from ono99_tui.table.faces import USUAL_FACE, face_of
from ono99_tui.text import _, translate
from ono99_tui.text.names import face_names, name_or_you, name_problem
from ono99_tui.ui.art.canvas import Canvas
from ono99_tui.ui.art.portraits import draw_portrait
from ono99_tui.ui.screens.dialog import DIALOG_STYLES
from ono99_tui.ui.screens.form import Form, off_and_on
from ono99_tui.ui.widgets.canvas_widget import CanvasWidget
from ono99_tui.ui.widgets.rows import NameInput, NameRow


class Choices(NamedTuple):
    name: str
    face: str
    helps: Mapping[str, bool]


class FacePicture(CanvasWidget):
    ground = "panel"
    face = reactive(USUAL_FACE)

    def draw(self, canvas: Canvas) -> None:
        draw_portrait(canvas, canvas.area, None, face=self.face)


class PersonForm(Form):
    """Nothing changes until it is done, because a new name may need a question."""

    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    escape = "cancel"

    def __init__(self, settings: Settings, person: Person | None, everyone: Sequence[Person]) -> None:
        """With no `person` it is for someone new, who starts with a face that nobody has yet."""
        labels = {"face": _("Face")} | {each: translate(DECLARED[each].label) for each in PERSONAL}
        draft = Preferences(settings.for_person(person) if person else settings, lambda _changes: None)
        super().__init__(
            name_or_you(person.name) if person else _("Someone new"), draft, labels, label_width=21
        )
        in_use = {USUAL_FACE, *map(face_of, everyone)}
        unused = next((face for face in face_names() if face not in in_use), USUAL_FACE)
        self._is_new, self._picture = person is None, FacePicture()
        self._picture.face = face_of(person) if person else unused
        self._own_name = NameInput("name", _("name"), lambda _id, _name: None)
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
            _("Each name has its own ladder and statistics.")
            if self._is_new
            else _("Your games follow a new name. Type someone else's name to merge with them.")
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
    def choices(self) -> Choices:
        helps = {each: getattr(self.preferences.settings, each) for each in PERSONAL}
        return Choices(tidy_name(self._own_name.value), self._picture.face, helps)

    def act_on(self, name: str) -> None:
        problem = name_problem(self.choices.name)
        if self._is_new and not self.choices.name:
            problem = _("The new name cannot be empty, or {you}.").format(you=_("You"))
        if name == "done" and problem:
            self._explanation.update(problem)
            self.set_focus(self._own_name)
        else:
            self.dismiss(name)
