"""The list of people: who plays, and the way to add or change someone."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from ono99_tui.features.people.person_form import Choices, FacePicture, PersonForm
from ono99_tui.features.people.renaming import NotRenamed, all_games, last_rename, rename, undo
from ono99_tui.features.people.roster import Person, about, find, has_progress, is_seated, roster
from ono99_tui.features.people.standing import may_own_the_games
from ono99_tui.frontend.session import Session
from ono99_tui.settings.declarations import PERSONAL
from ono99_tui.storage.people import identity
from ono99_tui.storage.summary import Summary
from ono99_tui.table.faces import USUAL_FACE
from ono99_tui.text import N_, _
from ono99_tui.text.names import name_or_you
from ono99_tui.ui.keys import bind
from ono99_tui.ui.navigator import Navigator
from ono99_tui.ui.screens.dialog import DIALOG_STYLES, Dialog, Question
from ono99_tui.ui.widgets.listing import Listing
from ono99_tui.ui.widgets.words import Words


async def open_people(app: Navigator, name: str) -> None:
    app.push_screen(PeopleDialog(app.session, await all_games(app.session), name))


class PeopleDialog(Dialog):
    CSS_PATH = [DIALOG_STYLES, "screens.tcss"]
    BINDINGS = [bind("up", "scroll(-1)", N_("move")), bind("down", "scroll(1)", N_("move"))]

    def __init__(self, session: Session, games: Sequence[Summary], name: str) -> None:
        self._session, self._games, self._has_seated = session, games, False
        self._people = roster(session.settings, games)
        self._chosen = find(self._people, name) or Person(name, 0)
        super().__init__(_("Who is playing?"), self._buttons())
        self._list, self._face = Listing(cursor_type="row", show_header=False), FacePicture()
        self._news = Words(id="news", classes="centred calm")

    def body(self) -> ComposeResult:
        yield Horizontal(self._face, self._list, classes="gap")
        yield self._news

    def on_mount(self) -> None:
        self._fill_in(name := self._chosen.name)
        settings = self._session.settings
        if may_own_the_games(settings, self._games):
            self._session.preferences.change(faces=settings.faces_with(name, USUAL_FACE))
            self._ask_whose_games(name)

    def _fill_in(self, name: str) -> None:
        settings = self._session.settings
        self._people = roster(settings, self._games) or [Person("", 0)]
        rows = []
        for each in self._people:
            plays = _("plays") if is_seated(settings, each.name) else ""
            rows.append(
                (Text(name_or_you(each.name), "bold"), Text(plays), Text(", ".join(about(each, settings))))
            )
        self._list.show(rows)
        self._list.move_cursor(row=self._people.index(find(self._people, name) or self._people[0]))
        self._follow_cursor()
        if len(settings.seated) > 1 and self._has_seated:  # or the next Enter would send the others away
            self.button_row.point_at("done")

    def on_data_table_row_highlighted(self) -> None:
        self._follow_cursor()

    def action_scroll(self, rows: int) -> None:
        self._list.move_cursor(row=max(0, self._list.cursor_row + rows))
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        self._chosen = self._people[self._list.cursor_row]
        self._face.face = self._session.settings.face_of(self._chosen.name)
        self.buttons = self._buttons()
        self.button_row.relabel(self.buttons)

    def _buttons(self) -> dict[str, str]:
        """The first four keep their numbers, whoever is chosen."""
        seated = is_seated(self._session.settings, self._chosen.name)
        buttons = {"me": _("That's me"), "join": _("Sit out") if seated else _("Join in")}
        buttons |= {"change": _("Change…"), "new": _("Someone new…")}
        return buttons | ({"undo": _("Undo rename")} if last_rename() else {}) | {"done": _("Done")}

    def act_on(self, name: str) -> None:
        chosen, settings = self._chosen.name, self._session.settings
        self._news.update("")
        if name == "me":
            self._seat([chosen])
            self.dismiss(name)
        elif name == "join":
            self._join_or_sit_out(chosen)
        elif name in ("change", "new"):
            old = chosen if name == "change" else None
            form = PersonForm(settings, old)
            self.app.push_screen(
                form, lambda answer: self._save(old, form.choices) if answer == "done" else None
            )
        elif name == "undo":
            self._try(partial(undo, self._session), chosen)
        else:
            self.dismiss(name)

    def _seat(self, people: Sequence[str]) -> None:
        self._has_seated = True
        self._session.preferences.change(**self._session.settings.changes_to_seat(people))

    def _join_or_sit_out(self, name: str) -> None:
        settings = self._session.settings
        others = [each for each in settings.seated if identity(each) != identity(name)]
        if not is_seated(settings, name) and len(others) >= settings.table_rules.max_players:
            self._news.update(_("At most {count} can play.").format(count=len(others)))
        elif not is_seated(settings, name):
            self._seat([*others, name])
        elif others:
            self._seat(others)
        else:
            self._news.update(_("Someone has to play. Let another join in first."))
        self._fill_in(name)

    def _save(self, old: str | None, choices: Choices) -> None:
        """`old` is `None` for someone new."""
        name, namesake = choices.name, find(self._people, choices.name)
        unnamed = find(self._people, "")
        if old is not None and (name == old or not identity(name)):
            self._keep(choices._replace(name=old))
        elif namesake and old and identity(old) != identity(name):
            words = _("{new} plays here already. Are {old} and {new} the same person? You can undo this.")
            merge = partial(self._rename, old, name)
            self._ask(words.format(old=name_or_you(old), new=name_or_you(namesake.name)), merge)
        elif old:
            self._rename(old, name)
            self._keep(choices)
        elif identity(name):
            first_name = old is not None or not any(identity(each.name) for each in self._people)
            self._welcome(choices, namesake)
            if first_name and unnamed and (unnamed.games or has_progress("")):
                self._ask_whose_games(name)

    def _ask_whose_games(self, name: str) -> None:
        words = _("Were the games so far yours, {name}? Then you keep their ladder and streak.")
        self._news.update(_("To take those games later, change You to your name."))
        self._ask(words.format(name=name_or_you(name)), partial(self._rename, "", name))

    def _welcome(self, choices: Choices, namesake: Person | None) -> None:
        """They take the seat of someone with no name, or else join in."""
        name, seated = (namesake or choices).name, list(self._session.settings.seated)
        if not namesake:
            self._keep(choices)
        if not is_seated(self._session.settings, name):
            if is_seated(self._session.settings, ""):
                seated[list(map(identity, seated)).index("")] = name
                self._seat(seated)
            else:
                self._join_or_sit_out(name)
        self._fill_in(name)

    def _keep(self, choices: Choices) -> None:
        settings, name = self._session.settings, choices.name
        changes = {"faces": settings.faces_with(name, choices.face)}
        for each in PERSONAL:
            if choices.helps[each] != getattr(settings.for_person(name), each):
                changes |= settings.lists_with(each, name, choices.helps[each])
        self._session.preferences.change(**changes)
        self._fill_in(name)

    def _ask(self, words: str, on_yes: Callable[[], None]) -> None:
        question = Question(_("Who is playing?"), words, {"yes": _("Yes"), "no": _("No")})
        self.app.push_screen(question, lambda answer: on_yes() if answer == "yes" else None)

    def _rename(self, old: str, new: str) -> None:
        self._try(partial(rename, self._session, self._games, old, new), new)

    def _try(self, change: Callable[[], str], then_at: str) -> None:
        async def list_again() -> None:
            self._games = await all_games(self._session)
            self._fill_in(then_at)

        try:
            self._news.update(change())
        except NotRenamed as why:
            self._news.update(str(why))
        self.work_on(list_again)
