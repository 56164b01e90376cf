"""A game as frames for the page: totals, flags and finished sentences, so that it needs no rule."""

from collections.abc import Iterator, Sequence
from functools import partial

from ono99_tui.engine import Card, View
from ono99_tui.engine.events import Event
from ono99_tui.features.coach import COACH
from ono99_tui.features.friends.net.phone.shapes import Shape, card_shape, guide_shape, likeness
from ono99_tui.frontend.appearance import Status, outcome_of, statuses
from ono99_tui.frontend.choosing import CardChoice, TurnContext
from ono99_tui.frontend.moments import Moment, moments
from ono99_tui.frontend.moods import mood_of
from ono99_tui.frontend.remarks import Banter
from ono99_tui.frontend.rivalry import rivalry_at
from ono99_tui.storage.summary import Summary
from ono99_tui.table.cast import DEFAULT_LEVEL
from ono99_tui.table.link import Happened, Link, UsedHelp
from ono99_tui.table.scene import Scene
from ono99_tui.text import _, counts
from ono99_tui.text.names import direction_name, rules_name
from ono99_tui.text.narrator import Narrator, danger, danger_words, gone_words

_OWN_NOTES = (Status.LAST_CHANCE, Status.OUT)
"""The statuses shown at the player's own seat. The prompt beside it covers the others."""
_ACTED_OUT = {
    Moment.SLAM: "slam",
    Moment.FLIGHT: "play",
    Moment.SWAP: "play",
    Moment.DEAL: "deal",
    Moment.REVERSAL: "reverse",
    Moment.DOUBLING: "double",
    Moment.BUST: "bust",
    Moment.TOKEN: "token",
    Moment.EXIT: "out",
    Moment.REVEAL: "reveal",
    Moment.FINALE: "won",
}
"""The moments that the page acts out, by its names for them. Of an event's moments, the first here counts."""


class PhoneTable:
    """It knows only what its link has told it, so no frame can hold a hidden card."""

    def __init__(self, game: str, link: Link, earlier: Sequence[Summary] = ()) -> None:
        self.game, self.link = game, link
        self._rivalry = rivalry_at(link.welcome.seats, (), earlier)
        welcome = link.welcome
        self._seats = list(welcome.seats)
        self._narrator = Narrator(welcome.seats, welcome.own_seats)
        self._you = self._narrator.you
        self._scene = Scene.empty(welcome.rules, len(welcome.seats))
        self._banter, self._caption = Banter(), ""

    def stand_in(self, seat: int) -> None:
        self._seats[seat] = self._seats[seat]._replace(bot=DEFAULT_LEVEL)

    def frames(self, happened: Happened) -> Iterator[Shape]:
        """One for each moment. A link's first update holds the whole game so far, and gets only its last."""
        catching_up, told = not self._scene.round, []
        recap = self._narrator.recap(happened.events, self._scene) if catching_up else ""
        for number, event in enumerate(happened.events, 1):
            before, self._scene = self._scene, self._scene.after(event)
            self._banter = self._banter.after(event, before, self._seats, self._rivalry)
            self._caption = self._narrator.caption(event, before) or self._caption
            told.append(self._narrator.tell(event, before))
            moment, settled = _moment(event, before), number == len(happened.events)
            if settled or (moment and not catching_up):
                yield self._frame(settled, with_guide=catching_up or moment == "out") | {
                    "moment": moment or ("deal" if catching_up and not self._scene.plays else "turn"),
                    "notice": recap,
                    "actor": getattr(event, "seat", None),
                    "told": self._caption if catching_up else " ".join(filter(None, told)),
                }
                told.clear()

    def hint(self, move: int) -> Shape | None:
        choice = self._choice()
        if not choice or move != choice.view.move or not (ranking := choice.hint()):
            return None
        slot = choice.view.hand.index(ranking.best)
        return {"is": "hint", "game": self.game, "move": move, "slot": slot, "words": choice.remark.words}

    def _choice(self) -> CardChoice | None:
        scene, you = self._scene, self._you
        if you is None or not scene.in_play or scene.turn.seat != you:
            return None
        used_help = partial(self.link.send, UsedHelp(you))
        hints = self.link.welcome.hints
        return CardChoice(
            TurnContext(scene.view(you), self._narrator, "1234", COACH, used_help=used_help, hints=hints)
        )

    def _frame(self, settled: bool, *, with_guide: bool) -> Shape:
        scene, choice = self._scene, self._choice() if settled else None
        return {
            "is": "table",
            "game": self.game,
            "move": scene.move,
            "you": self._you,
            "settled": settled,
            "round": _("Round {number}").format(number=scene.round) if scene.rules.can_bust else "",
            "twist": rules_name(scene.rules) if scene.rules.twist else "",
            "direction": scene.turn.direction,
            "going": direction_name(scene.turn.direction),
            "total": scene.total,
            "gauge": round(100 * scene.total / scene.rules.limit),
            "danger": danger(scene.total, scene.rules.limit).name.lower(),
            "spare": danger_words(scene),
            "caption": self._caption,
            "pile": card_shape(scene.top_card),
            "stock": counts.cards(scene.draw_count),
            "seats": [self._seat(seat) for seat in range(scene.players)],
            "hand": [_offer(choice, card) for card in choice.view.hand] if choice else self._hand(),
            "asks": choice and self._asks(choice.view),
            "status": self._status(),
            "gone": gone_words(scene),
            "guide": guide_shape(scene.rules, scene.players_left) if with_guide else None,
            "only_bots": bool(self._narrator.people) and set(self._narrator.people) <= set(scene.out),
        }

    def _hand(self) -> list[Shape | None]:
        scene, you = self._scene, self._you
        if you is None or (you in scene.out and scene.in_play):
            return []
        return [
            None if scene.gap == (you, n) else card_shape(card) for n, card in enumerate(scene.hands[you])
        ]

    def _asks(self, view: View) -> Shape:
        turn = _("Your turn.")
        words = self._narrator.prompt(view) if view.safe else _("No card is safe. Tap any card.")
        return {
            "title": turn.rstrip("."),
            "words": words.removeprefix(turn).strip(),
            "twice": view.plays_owed == 2,
            "hint": self.link.welcome.hints and bool(view.safe),
        }

    def _status(self) -> str:
        scene = self._scene
        if self._you is None:
            return _("You are watching this game.")
        if self._you in scene.out:
            return _("You are out. Stay for the rematch!")
        if scene.in_play and scene.turn.seat != self._you:
            return _("Now {name} plays.").format(name=self._narrator.names[scene.turn.seat])
        return ""

    def _seat(self, seat: int) -> Shape:
        scene, said, tokens = self._scene, self._banter.showing, self._scene.tokens[seat]
        plays = scene.in_play and scene.turn.seat == seat
        return {
            "name": self._narrator.names[seat],
            **likeness(self._seats[seat].bot, seat),
            "mood": mood_of(scene, seat).name.lower(),
            "tokens": [number < tokens for number in range(scene.rules.tokens)],
            "wealth": counts.tokens(tokens),
            "plays": plays,
            "note": next(
                (
                    status.words
                    for status in statuses(scene, seat)
                    if seat != self._you or status in _OWN_NOTES
                ),
                "",
            ),
            "person": self._seats[seat].bot is None,
            "remark": said.quoted if said and said.seat == seat else "",
            "shows": [card_shape(card) for card in scene.hands[seat] if card and scene.showdown],
        }


def _offer(choice: CardChoice, card: Card) -> Shape:
    """A card comes with its question, so that the page can ask without waiting for the host."""
    view = choice.view
    outcome, doubt = outcome_of(view, card), choice.doubt(card)
    return (card_shape(card) or {}) | {
        "says": choice.context.narrator.explain(view, card),
        "makes": f"{outcome.warning} {outcome.label}".strip(),
        "safe": card in view.safe,
        "legal": card in view.legal,
        "question": f"{doubt} {_('Sure? Tap it again.')}" if doubt else "",
    }


def _moment(event: Event, before: Scene) -> str | None:
    script = dict(moments(event, before))
    return next((name for moment, name in _ACTED_OUT.items() if moment in script), None)
