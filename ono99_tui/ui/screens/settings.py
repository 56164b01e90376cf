"""Speed, colours, language, and help while playing."""

from textual.app import ComposeResult

from ono99_tui.storage.settings import AUTO
from ono99_tui.text import _, translate
from ono99_tui.text.language import language_name, languages
from ono99_tui.text.names import SPEED_NAMES
from ono99_tui.ui.preferences import Preferences
from ono99_tui.ui.screens.form import Form, off_and_on


class SettingsForm(Form):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__(_("Settings"), preferences, _labels(), label_width=20)
        self._languages = {code: language_name(code) for code in languages()}

    def fields(self) -> ComposeResult:
        for name in _labels():
            yield self.row(name).set_class(name in ("speed", "tutor"), "gap")

    def fill_in(self) -> None:
        offers: dict[str, dict[str, str] | dict[bool, str]] = {
            "speed": {speed: translate(name) for speed, name in SPEED_NAMES.items()},
            "theme": {"dark": _("dark"), "light": _("light"), "contrast": _("high contrast")},
            "language": {AUTO: _("automatic")} | self._languages,
            "reduced_motion": off_and_on(),
            "tutor": off_and_on(),
            "sums": off_and_on(),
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

    def apply(self, name: str, value: object) -> None:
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
            "tutor": _(
                "Asks whether you are sure before a big mistake. Such games count as played with help."
            ),
            "sums": _(
                "The cards hide their totals, and you call the new total yourself. A wrong sum costs nothing."
            ),
        }[name]


def _labels() -> dict[str, str]:
    return {
        "speed": _("Speed"),
        "reduced_motion": _("Reduced motion"),
        "theme": _("Colours"),
        "language": _("Language"),
        "number_row": _("Number row"),
        "tutor": _("Tutor"),
        "sums": _("Sums mode"),
    }
