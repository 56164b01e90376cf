"""Speed, colours, language, and help while playing."""

from textual.app import ComposeResult

from ono99_tui.storage.settings import SPEEDS
from ono99_tui.text import _
from ono99_tui.text.language import AUTO, language_name, languages
from ono99_tui.text.names import speed_name
from ono99_tui.ui.screens.form import Form, off_and_on
from ono99_tui.ui.widgets.rows import Choice


class SettingsForm(Form):
    def __init__(self) -> None:
        super().__init__(_("Settings"))
        self._languages = {code: language_name(code) for code in languages()}

    def fields(self) -> ComposeResult:
        yield Choice("speed", _("Speed")).add_class("gap")
        yield Choice("theme", _("Colours"))
        yield Choice("language", _("Language"))
        yield Choice("tutor", _("Tutor")).add_class("gap")
        yield Choice("sums", _("Sums mode"))

    def fill_in(self) -> None:
        offers: dict[str, dict[str, str] | dict[bool, str]] = {
            "speed": {speed: speed_name(speed) for speed in SPEEDS},
            "theme": {"dark": _("dark"), "light": _("light"), "contrast": _("high contrast")},
            "language": {AUTO: _("automatic")} | self._languages,
            "tutor": off_and_on(),
            "sums": off_and_on(),
        }
        for name, options in offers.items():
            self.choice(name).offer(options, getattr(self.app.settings, name))

    def apply(self, name: str, value: object) -> None:
        super().apply(name, value)
        if name == "language":
            self.call_later(self._reword)

    async def _reword(self) -> None:
        self.heading, self.buttons = _("Settings"), {"done": _("Done")}
        await self.recompose()
        self.fill_in()
        self.choice("language").focus()

    def explain(self, name: str) -> str:
        return {
            "speed": _("How fast the bots play. At the table, + and - change it."),
            "theme": _("Colour is never the only signal, whichever you choose."),
            "language": _("Automatic follows the language of your computer."),
            "tutor": _(
                "Asks whether you are sure before a big mistake. Such games count as played with help."
            ),
            "sums": _(
                "The cards hide their totals, and you call the new total yourself. A wrong sum costs nothing."
            ),
        }[name]
