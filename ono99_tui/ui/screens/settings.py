"""Speed, colours, language, and help while playing."""

from typing import Any

from textual.app import ComposeResult

from ono99_tui.storage.people import identity
from ono99_tui.storage.settings import AUTO, PERSONAL, Settings
from ono99_tui.text import _, translate
from ono99_tui.text.language import language_name, languages
from ono99_tui.text.names import SPEED_NAMES
from ono99_tui.text.statistics import called
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.screens.form import Form, off_and_on


class SettingsForm(Form):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__(_("Settings"), preferences, _labels(), label_width=20)
        self._languages = {code: language_name(code) for code in languages()}
        self._people = _people(preferences.settings)
        self._who: str | None = None
        """Whom the tutor and sums rows are for. `None` is everyone."""

    def fields(self) -> ComposeResult:
        for name in _labels():
            if name != "who" or self._people:
                starts_group = name in ("speed", "remarks", "who" if self._people else "tutor")
                yield self.row(name).set_class(starts_group, "gap")

    def fill_in(self) -> None:
        offers: dict[str, dict[str, str] | dict[bool, str]] = {
            "speed": {speed: translate(name) for speed, name in SPEED_NAMES.items()},
            "theme": {"dark": _("dark"), "light": _("light"), "contrast": _("high contrast")},
            "language": {AUTO: _("automatic")} | self._languages,
            "reduced_motion": off_and_on(),
            "remarks": off_and_on(),
            "open_hands": off_and_on(),
            "number_row": {
                AUTO: _("automatic"),
                "digits": "1 2 3 4",
                "azerty": "AZERTY",
                "bepo": "BÉPO",
                "czech": _("Czech"),
                "slovak": _("Slovak"),
                "lithuanian": _("Lithuanian"),
            },
        }
        for name, options in offers.items():
            self.row(name).offer(options, getattr(self.preferences.settings, name))
        self._fill_in_help()

    def _fill_in_help(self) -> None:
        settings, who = self.preferences.settings, self._who
        self.row("who").offer({None: _("everyone"), **{name: called(name) for name in self._people}}, who)
        for name in PERSONAL:
            usual = getattr(settings, name)
            if who is None:
                self.row(name).offer(off_and_on(), usual)
            else:
                same = _("like everyone ({choice})").format(choice=off_and_on()[usual])
                self.row(name).offer({None: same, **off_and_on()}, settings.own_choice(name, who))

    def apply(self, name: str, value: Any) -> None:
        if name == "who":
            self._who = value
        elif name in PERSONAL and self._who is not None:
            self.preferences.change(**self.preferences.settings.lists_with(name, self._who, value))
        else:
            super().apply(name, value)
        if name == "language":
            self._reword()

    def _reword(self) -> None:
        self.panel.border_title = _("Settings")
        self.button_row.relabel({"done": _("Done")})
        for name, label in _labels().items():
            self.row(name).relabel(label)
        self.refresh_bindings()

    def explain(self, name: str) -> str:
        return {
            "speed": _("How fast the bots play. At the table, + and - change it."),
            "reduced_motion": _("Nothing flies or flashes: the table shows each result at once."),
            "theme": _("Colour is never the only signal, whichever you choose."),
            "language": _("Automatic follows the language of your computer."),
            "number_row": _("Your kind of keyboard, so that its top row plays cards without Shift."),
            "remarks": _("Now and then an opponent says something."),
            "open_hands": _(
                "People who share the keyboard see each other's cards, so nobody has to look away."
            ),
            "who": _("Choose a name, and the two rows below are for that person alone."),
            "tutor": _(
                "Asks whether you are sure before a big mistake. Such games count as played with help."
            ),
            "sums": _(
                "The cards hide their totals, and you call the new total yourself. A wrong sum costs nothing."
            ),
        }[name]


def _people(settings: Settings) -> list[str]:
    """Those at the table, and whoever else still has a choice of their own."""
    listed = [name for keys in PERSONAL.values() for key in keys for name in getattr(settings, key)]
    people: dict[str, str] = {}
    for name in (*filter(identity, settings.names), *listed):
        people.setdefault(identity(name), name)
    return list(people.values())


def _labels() -> dict[str, str]:
    return {
        "speed": _("Speed"),
        "reduced_motion": _("Reduced motion"),
        "theme": _("Colours"),
        "language": _("Language"),
        "number_row": _("Number row"),
        "remarks": _("Remarks"),
        "open_hands": _("Open hands"),
        "who": _("Help for"),
        "tutor": _("Tutor"),
        "sums": _("Sums mode"),
    }
