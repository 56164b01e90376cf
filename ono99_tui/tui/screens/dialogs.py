"""Holds the dialogs that open over a game: the help, the log, a sum, and the introduction of the players."""

from collections.abc import Callable, Mapping, Sequence
from typing import Self

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.events import Click
from textual.geometry import Region
from textual.reactive import reactive

from ono99_tui.app.choosing import Sum
from ono99_tui.app.scores import Rivalry
from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.characters.portraits import USUAL_FACE
from ono99_tui.engine import Card, Rules
from ono99_tui.host.link import Welcome
from ono99_tui.i18n import N_, _, translate
from ono99_tui.settings.declarations import Settings
from ono99_tui.text.guide import card_effects, deck_size, goal, tip
from ono99_tui.text.names import habit, level_name, twist_words
from ono99_tui.text.narrator import Narrator, gone_words
from ono99_tui.tui import keys
from ono99_tui.tui.art import DOUBLED, PORTRAIT, draw_large, draw_portrait, likeness, portrait_size
from ono99_tui.tui.canvas import Canvas, wrap
from ono99_tui.tui.context import app_context
from ono99_tui.tui.feed import Feed
from ono99_tui.tui.floor_plan import FloorPlan
from ono99_tui.tui.keys import QUIT, bind, bind_any_key, now
from ono99_tui.tui.screens.base import Dialog
from ono99_tui.tui.screens.game import GameScreen, Note
from ono99_tui.tui.widgets.base import Buttons, CanvasWidget, Columns, Words, chip, ink
from ono99_tui.tui.widgets.captions import GameLog
from ono99_tui.tui.widgets.pictures import CardPicture, SumPicture


class BaseHelp(Dialog):
    """This is the base of the two kinds of help. The key that opened one also closes it."""

    BINDINGS = [bind("help", "escape")]


class AboutDialog(BaseHelp):
    """An `AboutDialog` says what the screen below it is for and lists its keys.

    It also leads to the rules.
    """

    def __init__(self, about: Sequence[str], bindings: Sequence[Binding], settings: Settings) -> None:
        super().__init__(_("Help"), {"close": _("Close"), "rules": _("How to play")})
        self.about, self.escape = about, "close"
        self._bindings_to_explain, self._settings = bindings, settings

    def body(self) -> ComposeResult:
        yield from (Words(translate(sentence), classes="gap") for sentence in self.about)
        yield _key_list(self._bindings_to_explain, app_context(self).keymap)

    def act_on(self, name: str) -> None:
        if name == "rules":
            self.app.switch_screen(HelpDialog.for_the_next_game(self._settings))
        else:
            super().act_on(name)


class HelpDialog(BaseHelp):
    """A `HelpDialog` explains the goal, the cards and the keys, for the rules in use."""

    def __init__(
        self, rules: Rules, players_left: int, bindings: Sequence[Binding], about: Sequence[str] = ()
    ) -> None:
        super().__init__(_("How to play"), {"close": _("Close")})
        self._rules, self._players_left, self._bindings_to_explain = rules, players_left, bindings
        self.about = about

    @classmethod
    def for_the_next_game(cls, settings: Settings) -> Self:
        """Return the help for the game that Play would start."""
        return cls(settings.table_rules, len(settings.seats), GameScreen.all_bindings())

    def body(self) -> ComposeResult:
        if self.about:
            yield Words("\n".join(map(translate, self.about)), id="about", classes="calm")
        kinds = card_effects(self._rules, self._players_left)
        yield Horizontal(*(CardPicture(kind.card) for kind in kinds if kind.card is not Card.TEN), id="cards")
        rows = [
            (ink(f"{kind.copies:2}×", "muted"), chip(kind.card, kind.label), kind.effect) for kind in kinds
        ]
        with Container(id="rules"):
            yield Words("\n".join(goal(self._rules)), id="goal", classes="strong")
            yield Container(Words(deck_size(self._rules), classes="muted"), Columns(rows), id="deck")
        yield Words(tip(self._rules, self._players_left), id="tip", classes="calm")
        yield _key_list(self._bindings_to_explain, app_context(self).keymap)


def _key_list(bindings: Sequence[Binding], keymap: keys.Keymap) -> Container:
    """Return a list of the keys whose bindings have a tooltip, in two columns if the window is wide."""
    rows = [
        (ink(" ".join(keys.key_name(id, keymap) for id in ids), "accent", "bold"), ink(does, "muted"))
        for does, ids in keys.legend(bindings, lambda binding: binding.tooltip, keymap).items()
    ]
    half = (len(rows) + 1) // 2
    both = Container(*(Columns(each) for each in (rows[:half], rows[half:]) if each), classes="if-roomy")
    return Container(both, Columns(rows, classes="if-narrow"), id="keys")


class LogDialog(Dialog):
    """A `LogDialog` shows the game's log, and which special cards are on the discard pile."""

    about = (N_("The log has every play of this game. Gone counts the special cards that have been played."),)
    BINDINGS = [
        bind("log", "escape"),
        bind("up", "scroll(-1)", N_("scroll")),
        bind("down", "scroll(1)", N_("scroll")),
    ]

    def __init__(self, feed: Feed) -> None:
        super().__init__(_("Log"), {"close": _("Close")})
        self._story = GameLog(feed)
        self._gone = gone_words(feed.scene)

    def body(self) -> ComposeResult:
        yield Words(self._gone, classes="centred calm")
        yield self._story

    def action_scroll(self, rows: int) -> None:
        self._story.look_back(-rows)


_ERASE = "←"
_KEYPAD = {f"digit_{digit}": digit for digit in "1234567890"} | {"minus_sign": "-", "erase": _ERASE}
_MOST_STARS_IN_A_ROW = 10


class SumDialog(Note):
    """A `SumDialog` asks the player to work out the new total, in sums mode.

    It closes at once on a right answer. After the last try it shows the solution, and waits.
    """

    BINDINGS = [bind(id, f"type('{face}')") for id, face in _KEYPAD.items()]
    least_width = 64
    about = (N_("Work out the total after your card, type it, and press Enter. You have two tries."),)

    def __init__(self, plan: Callable[[], FloorPlan], sum: Sum) -> None:
        super().__init__(plan, sum.question, "", {"call": _("Call it")}, escape="skip")
        self.ready_at = now()
        self._sum, self._picture = sum, SumPicture(sum)
        stars = "★ " * sum.stars if sum.stars <= _MOST_STARS_IN_A_ROW else f"★ × {sum.stars}"
        hint = _("Type the answer, and earn a star.")
        self._mark = Words(
            ink(stars.strip(), "gold", "bold") if stars else ink(hint, "muted"), id="mark", classes="centred"
        )
        self._keypad = Buttons({face: face for face in _KEYPAD.values()}, numbered=False, id="keypad")
        self._keypad.can_focus = False

    def body(self) -> ComposeResult:
        yield from (self._picture, self._mark, self._keypad)

    def action_type(self, face: str) -> None:
        """Apply the keypad's key with this label to the answer: a digit, the minus sign or erase."""
        typed = self._picture.answer
        if self._sum.over:
            return
        if face == _ERASE:
            self._picture.answer = typed[:-1]
        elif len(typed) < 3 and (face != "-" or not typed):
            self._picture.answer = typed + face

    def act_on(self, name: str) -> None:
        if name in _KEYPAD.values():
            self.action_type(name)
        elif name != "call" or self._sum.over:
            super().act_on(name)
        elif self._picture.answer.lstrip("-"):
            self._call(int(self._picture.answer))

    def _call(self, answer: int) -> None:
        """Check an answer. Close if it is right, or else offer another try or show the solution."""
        words = self._sum.mark(answer)
        if self._sum.right:
            self.dismiss("right")
            return
        self._mark.update(ink(words, "calm", "bold"))
        self._picture.answer = str(self._sum.total) if self._sum.over else ""
        if self._sum.over:
            self._picture.refresh()
            self.add_class("-solved")
            self.set_buttons({"on": _("Play on")})


_CAPTION = 3
"""This many rows go below a portrait, for a name, a level and a score."""


class LineUp(CanvasWidget):
    """A `LineUp` shows the players' portraits, and the score against each character.

    Two players stand face to face. At a larger table the opponents stand in one or two rows.
    """

    ground = "panel"
    rivalry: reactive[Rivalry | None] = reactive(None)
    """This holds the player's scores against the characters, or `None` until the history has been read."""

    def __init__(self, welcome: Welcome, faces: Mapping[int, str]) -> None:
        super().__init__()
        self._seats, self._faces = welcome.seats, faces
        self._narrator = Narrator(welcome.seats, welcome.own_seats)

    def draw(self, canvas: Canvas) -> None:
        you = self._narrator.you
        others = [seat for seat in range(len(self._seats)) if seat != you]
        if len(self._seats) == 2:
            self._draw_duel(canvas, *([you, *others] if you is not None else others))
        else:
            self._draw_rows(canvas, others)

    def _draw_duel(self, canvas: Canvas, left: int, right: int) -> None:
        bot, words, score = self._seats[right].bot or "", [], None
        if bot in CHARACTERS:
            score = self.rivalry.score(bot) if self.rivalry and self._narrator.you is not None else None
            words = [(score.words(self._narrator.names[right]) if score else "", "accent")]
            words += [(line, "muted") for line in wrap(habit(bot), canvas.width)]
        width = min(DOUBLED.width + 4, canvas.width // 3)
        height = self._portrait_height(canvas, width, canvas.height - len(words) - 2)
        top = max(0, canvas.height - height - len(words) - 2) // 2
        for seat, x in ((left, 0), (right, canvas.width - width)):
            self._draw_face(canvas, Region(x, top, width, height), seat)
        middle = Region(width, top, canvas.width - 2 * width, height)
        if score and any(score) and height >= PORTRAIT.height:
            draw_large(canvas, middle.shrink((1, 1, 1, 1)), "{}-{}".format(*score), "accent")
        else:
            canvas.centre(middle.y + height // 2, _("against"), "accent", "bold", middle)
        for y, (line, colour) in enumerate(words, top + height + 2):
            canvas.centre(y, line, colour, "bold" if colour == "accent" else "")

    def _draw_rows(self, canvas: Canvas, seats: list[int]) -> None:
        across = len(seats) if len(seats) <= 4 else (len(seats) + 1) // 2
        rows = [seats[start : start + across] for start in range(0, len(seats), across)]
        width, room = min(canvas.width // across, DOUBLED.width + 4), canvas.height // len(rows)
        caption = _CAPTION if len(rows) == 1 else _CAPTION - 1
        height = self._portrait_height(canvas, width - 1, room - caption)
        for number, row in enumerate(rows):
            top = number * room + max(0, room - height - caption + 1) // 2
            for place, seat in enumerate(row):
                area = Region((canvas.width - width * len(row)) // 2 + place * width, top, width, height)
                self._draw_face(canvas, area, seat)
                if caption == _CAPTION and (bot := self._seats[seat].bot):
                    canvas.centre(area.bottom + 1, level_name(bot), "muted", within=area)
                canvas.centre(area.bottom + caption - 1, self._score(seat, width), "accent", "bold", area)

    def _portrait_height(self, canvas: Canvas, width: int, room: int) -> int:
        size = portrait_size(canvas, Region(0, 0, width, room).size)
        return size.height if size else 1

    def _draw_face(self, canvas: Canvas, area: Region, seat: int) -> None:
        bot = self._seats[seat].bot
        draw_portrait(canvas, area, bot, face=self._faces.get(seat, USUAL_FACE))
        canvas.centre(area.bottom, self._narrator.names[seat], likeness(bot).ink, "bold", area)

    def _score(self, seat: int, width: int) -> str:
        """Return the score against this seat as text, which is only the numbers if `width` is small."""
        if not self.rivalry or not any(score := self.rivalry.score(self._seats[seat].bot or "")):
            return ""
        if width <= PORTRAIT.width + 4:
            return f"{score.wins}-{score.losses}"
        if score.wins == score.losses:
            words = _("level, {more}-{fewer}")
        else:
            words = _("you lead {more}-{fewer}") if score.wins > score.losses else _("leads {more}-{fewer}")
        return words.format(more=max(score), fewer=min(score))


class MatchCard(Dialog, inherit_bindings=False):
    """A `MatchCard` introduces the players and any twist before a game, and closes by itself.

    A key or a click closes it sooner, and does nothing else.
    """

    BINDINGS = [QUIT, bind_any_key("escape")]
    escape = "play"

    def __init__(self, welcome: Welcome, faces: Mapping[int, str], seconds: float) -> None:
        alone = len(welcome.own_seats) == 1
        super().__init__(_("You meet") if alone else _("At the table"), {})
        self._twist = welcome.rules.twist
        self._charms = Narrator(welcome.seats, welcome.own_seats).charms(welcome.rules)[-1:]
        self.line_up, self._seconds = LineUp(welcome, faces), seconds

    def content(self) -> ComposeResult:
        self.panel.border_title, self.panel.border_subtitle = self.heading, _("Any key starts the game")
        with self.panel:
            yield self.line_up
            if self._twist:
                yield Words(twist_words(self._twist), classes="centred calm strong")
            yield from (Words(ink(words, "gold", "bold"), classes="centred") for words in self._charms)

    def on_mount(self) -> None:
        self.set_timer(self._seconds, self.action_escape)

    def on_click(self, event: Click) -> None:
        if event.chain == 1:  # The second half of a double click on Play must not close it.
            self.action_escape()
