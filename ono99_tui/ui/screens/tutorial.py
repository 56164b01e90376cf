"""Learn to play: one guided round on the real table."""

from ono99_tui.engine import Card, View
from ono99_tui.table.table import Table
from ono99_tui.text import _
from ono99_tui.text.lesson import lesson_game, steps
from ono99_tui.ui.screens.dialog import Question
from ono99_tui.ui.screens.summary import SummaryDialog
from ono99_tui.ui.screens.table import TableScreen
from ono99_tui.ui.widgets.captions import KeyHint

_READING_SECONDS = 1.1


class TutorialScreen(TableScreen):
    def __init__(self, name: str) -> None:
        super().__init__(Table(lesson_game(name)), file=None, label=_("Learn to play"))
        self._steps = steps()

    def key_hints(self) -> list[KeyHint]:
        return [
            KeyHint("1-4", _("play")),
            KeyHint("Esc", _("stop the lesson"), "escape"),
            KeyHint("q", _("quit"), "q"),
        ]

    async def run_game(self) -> None:
        words = _(
            "Everyone adds cards to one total. Do not be the one who takes it over 99! "
            "Try a round: it takes a minute."
        )
        if (
            await self.ask(Question(_("Learn to play"), words, {"start": _("Start"), "menu": _("Menu")}))
            == "menu"
        ):
            self.app.open_menu()
            return
        for step in self._steps:
            await self.catch_up()
            view = self.table.view(self.feed.scene.turn.seat)
            if step.task:
                self.view.narration.aside = step.lesson
                self.view.hand.notes = {step.card: (_("this one"), True)}
                await self.choose(view, f"{_('Your turn.')} {self.explanation(view, step.card)}")
            else:
                await self.pacer.pause(_READING_SECONDS)
            self.table.play(view.move, step.card)
        await self.catch_up()

    async def end_round(self) -> None:
        await self.ask(SummaryDialog(self.feed, onward=_("Got it")))
        self.app.change(offer_tutorial=False)
        words = _(
            "That is the game! A bust costs a token; bust with none, and you are out. "
            "The last player left wins. At the table, h gives a hint."
        )
        answer = await self.ask(
            Question(_("Well played!"), words, {"play": _("Play a real game"), "menu": _("Menu")})
        )
        self.pacer.queue.clear()
        if answer == "play":
            self.app.play(self.app.settings.new_game())
        else:
            self.app.open_menu()

    def explanation(self, view: View, card: Card) -> str:
        """Whichever card is pointed at, the task stays in view."""
        step = self._steps[view.move]
        return _("{task}: press {key}, or click it.").format(
            task=step.task, key=view.hand.index(step.card) + 1
        )

    def refusal(self, view: View, card: Card) -> str | None:
        if card is self._steps[view.move].card:
            return None
        return f"{_('Not that one yet.')} {self.explanation(view, card)}"

    def doubt(self, view: View, card: Card) -> None:
        """The lesson's card is never a mistake."""

    def action_hint(self) -> None:
        """The lesson is the hint."""
