"""Sends the page what to draw, as finished frames in its own language, so that it needs to know no rule."""

import asyncio
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from ono99_tui.app.appearance import Status, mood_of, outcome_of, statuses
from ono99_tui.app.choosing import CardChoice, TurnContext, TurnKeys
from ono99_tui.app.moments import Moment, moments
from ono99_tui.app.remarks import Banter
from ono99_tui.app.scores import rivalry_at, series_words
from ono99_tui.characters.cast import CHARACTERS, DEFAULT_LEVEL
from ono99_tui.characters.portraits import FACES, USUAL_FACE
from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.events import Event
from ono99_tui.engine.record import Record
from ono99_tui.engine.rules import MAX_PLAYERS
from ono99_tui.features.coach import COACH
from ono99_tui.features.friends.lobby import Lobby, Presence
from ono99_tui.features.friends.net.encryption import Socket
from ono99_tui.features.friends.net.member_session import MemberSession
from ono99_tui.features.friends.net.protocol import AskHint, FromPage
from ono99_tui.features.friends.net.relay import Relay
from ono99_tui.features.friends.words import (
    absence,
    attendee_name,
    bot_names,
    clock_words,
    fresh_reactions,
    hold_up,
    lobby_news,
    news_about_you,
    out_of_reach,
    played_for_you,
    reaction_of,
    role,
    waiting_for_a_seat,
    who_wants_again,
)
from ono99_tui.host.link import Finished, Happened, Link, StoodIn, UsedHelp
from ono99_tui.host.scene import Scene
from ono99_tui.host.waiting import first_of
from ono99_tui.i18n import _, speaking
from ono99_tui.storage.summary import Summary
from ono99_tui.text import guide
from ono99_tui.text.names import (
    card_label,
    card_letters,
    card_name,
    count_of_cards,
    count_of_tokens,
    describe_rules,
    direction_name,
    rules_name,
)
from ono99_tui.text.narrator import Narrator, danger, danger_words, gone_words
from ono99_tui.text.twists import twist_words

Shape = dict[str, object]
"""A shape is something for the page to draw. It is sent as JSON."""


def guide_shape(rules: Rules, players_left: int) -> Shape:
    """Return the page's guide to these rules: the goal, what each kind of card does, and a tip."""
    kinds = [
        {"kind": str(kind.card), "name": kind.label or card_name(kind.card), "effect": kind.effect}
        for kind in guide.card_effects(rules, players_left)
    ]
    return {"goal": guide.goal(rules), "kinds": kinds, "tip": guide.tip(rules, players_left)}


def likeness(bot: str | None, seat: int | None = None, face: str = "") -> Shape:
    """Return the colour and portrait that the page draws for a bot, or for a person if `bot` is `None`.

    The page has two portraits of its own, which are sent by name: "person", in the seat's colour, and
    "robot", for a bot that is no character.
    """
    if bot in CHARACTERS:
        return {"coat": CHARACTERS[bot].colour, "portrait": " ".join(CHARACTERS[bot].portrait.split())}
    if bot:
        return {"coat": "robot", "portrait": "robot"}
    return {"coat": "robot" if seat is None else f"person-{seat % MAX_PLAYERS}", "portrait": face_shape(face)}


def face_shape(face: str) -> str:
    """Return a face's rows of pixels, or "person" for the usual face, which takes its seat's colour."""
    return " ".join(FACES[face].portrait.split()) if face in FACES and face != USUAL_FACE else "person"


def card_shape(card: Card | None) -> Shape | None:
    if card is None:
        return None
    return {
        "card": str(card),
        "label": card_label(card),
        "brief": card_letters(card),
        "says": card_name(card),
    }


def lobby_shape(lobby: Lobby, before: Lobby | None) -> Shape:
    """Return the page's lobby message, with the news since `before` put into words."""
    people = [
        {
            "name": attendee_name(each, lobby),
            "note": role(each, lobby),
            "you": each.id == lobby.you,
            "absent": each.presence is not Presence.HERE,
            **likeness(None, lobby.seat_of(each), each.face),
        }
        for each in lobby.attendees
    ]
    bots = [
        {"name": name, "note": _("bot"), **likeness(bot)}
        for bot, name in zip(lobby.bots, bot_names(lobby), strict=True)
    ]
    seated = {each.seat: each for each in lobby.attendees if each.seat is not None and lobby.playing}
    fresh = fresh_reactions(before, lobby) if before else []
    played = lobby.played_for_you if lobby.played_for_you != (before and before.played_for_you) else None
    return {
        "is": "lobby",
        "table": lobby.playing or lobby.me.seat is not None,
        "title": _("You are in!"),
        "waiting": _("Waiting for the host to start…"),
        "rules": f"{_('Rules')}: {describe_rules(lobby.rules)}, {clock_words(lobby.clock)}",
        "twist": twist_words(lobby.rules.twist) if lobby.rules.twist else "",
        "people": people + bots,
        "name": lobby.me.name,
        "absent": [absence(lobby.presence_at(seat)) for seat in range(MAX_PLAYERS)],
        "faces": {seat: face_shape(face) for seat, face in lobby.faces.items()},
        "holdups": {seat: hold_up(lobby, seat, attendee_name(each, lobby)) for seat, each in seated.items()},
        "countdown": lobby.countdown and lobby.countdown._asdict(),
        "may_sit": lobby.may_sit,
        "face": lobby.me.face,
        "covered": lobby.bot_plays_for_you,
        "paused": out_of_reach(lobby) if lobby.paused else "",
        "later": _later(lobby),
        "keen": who_wants_again(lobby),
        "asked_again": lobby.me.wants_again,
        "told": lobby_news(before, lobby),
        "notice": [*news_about_you(before, lobby), *([played_for_you(played)] if played else [])],
        "on_arrival": lobby_news(None, lobby),  # A page that reconnects leaves out what it knew already.
        "reactions": {seat: reaction_of(each) for seat, each in seated.items()},
        "reacted": [
            {"seated": each.seat in seated, "words": f"{attendee_name(each, lobby)}: {reaction_of(each)}"}
            for each in fresh
        ],
        "reacting": bool(lobby.me.reaction),
        "guide": None
        if lobby.playing
        else guide_shape(lobby.rules, lobby.table_size),  # A game's frames bring their own guide.
    }


def _later(lobby: Lobby) -> str:
    """Return a sentence on when this person will get a seat, or an empty string if they only watch."""
    if lobby.me.waits_for_seat:
        return waiting_for_a_seat()
    return "" if lobby.me.watches else _("You play in the next game.")


def result_shape(
    game: str, record: Record, own_seats: Sequence[int], series_wins: Counter[int], faces: Mapping[int, str]
) -> Shape:
    """Return the page's message about a finished game.

    It needs no earlier frame, so that someone who missed the end still learns how the last round went.
    """
    scene, narrator = Scene.at_the_end_of(record), Narrator(record.seats, own_seats)
    return {
        "is": "result",
        "game": game,
        "cheers": narrator.cheers(scene),
        "headline": narrator.headline(scene),
        "place": narrator.place(scene),
        "last_round": narrator.about_last_round(narrator.verdict(scene), scene),
        "series": series_words(series_wins, narrator),
        "standings": [
            {
                "name": narrator.names[seat],
                "you": seat in own_seats,
                "words": narrator.standing(scene, seat),
                **likeness(record.seats[seat].bot, seat, faces.get(seat, "")),
            }
            for seat in scene.standings
        ],
    }


_OWN_NOTES = (Status.LAST_CHANCE, Status.OUT)
"""These statuses are shown at the player's own seat. The prompt beside it covers the others."""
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
"""This maps each moment that the page animates to the page's name for it.

If an event has several of them, the first one listed here is used.
"""


class PhoneTable:
    """A `PhoneTable` turns the events of one game into frames for the page.

    It knows only what its link has told it, so no frame can hold a hidden card.
    """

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
        """Show the default bot in a seat whose own bot has been replaced."""
        self._seats[seat] = self._seats[seat]._replace(bot=DEFAULT_LEVEL)

    def frames(self, happened: Happened) -> Iterator[Shape]:
        """Yield a frame for each event that the page animates, and one for the update's last event.

        A link's first update holds the whole game so far, and gets only its last frame.
        """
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
        """Return the hint message for this move, or `None` if the move is over or there is no hint."""
        choice = self._choice()
        if not choice or move != choice.view.move or not (ranking := choice.hint()):
            return None
        slot = choice.view.hand.index(ranking.best)
        return {"is": "hint", "game": self.game, "move": move, "slot": slot, "words": choice.remark.words}

    def _choice(self) -> CardChoice | None:
        """Return the player's choice of card, or `None` if it is not their turn."""
        scene, you = self._scene, self._you
        if you is None or not scene.in_play or scene.turn.seat != you:
            return None
        used_help = partial(self.link.send, UsedHelp(you))
        hints = self.link.welcome.hints
        return CardChoice(
            TurnContext(scene.view(you), self._narrator, TurnKeys(), COACH, used_help=used_help, hints=hints)
        )

    def _frame(self, settled: bool, *, with_guide: bool) -> Shape:
        """Return a frame of the current scene. Only a `settled` one, an update's last, can ask for a card."""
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
            "stock": count_of_cards(scene.draw_count),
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
        """Return the prompt that asks the player for a card."""
        turn = _("Your turn.")
        words = (
            self._narrator.prompt(view, confirm_key="") if view.safe else _("No card is safe. Tap any card.")
        )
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
            "wealth": count_of_tokens(tokens),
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
    """Return a card of the hand on the player's turn, with what playing it would do.

    It includes any question to confirm the card, so that the page can ask without waiting for the host.
    """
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
    """Return the page's name for the animation of this event, or `None` if it has none."""
    script = dict(moments(event, before))
    return next((name for moment, name in _ACTED_OUT.items() if moment in script), None)


PULSE_SECONDS = 5
"""The host sends a message this often, so that a page, which sees no pings, notices a dead connection."""


class PhoneRelay(Relay):
    """A `PhoneRelay` is the relay for a browser. It sends finished frames in place of events."""

    expected = FromPage

    def __init__(self, session: MemberSession, socket: Socket, languages: str) -> None:
        super().__init__(session, socket)
        self._languages = languages
        self._lobby: Lobby | None = None
        self._table: PhoneTable | None = None

    async def run(self) -> None:
        with speaking(self._languages):
            await first_of(super().run(), self._pulse())

    async def tell_lobby(self, lobby: Lobby) -> None:
        before, self._lobby = self._lobby, lobby
        await self._send(lobby_shape(lobby, before))

    async def tell_last_game(self, game: str, record: Record) -> None:
        me = self.session.lobby().me
        by_name = [seat for seat in record.people if me.name and record.seats[seat].name == me.name][:1]
        own_seats = [me.seat] if me.seat is not None and game == self.session.room.game else by_name
        await self._tell_result(game, record, own_seats)

    async def tell_game(self, game: str, link: Link) -> None:
        if not (link.welcome.own_seats or self.session.room.playing):
            return  # Whoever comes between two games waits in the lobby.
        self._table = table = PhoneTable(game, link, self.session.room.series)
        while not isinstance(update := await link.receive(), Finished):
            if isinstance(update, StoodIn):
                table.stand_in(update.seat)
            elif isinstance(update, Happened):
                for frame in table.frames(update):
                    await self._send(frame)
        await self._tell_result(game, update.record, link.welcome.own_seats)

    async def hear(self, message: object) -> None:
        if not isinstance(message, AskHint):
            await super().hear(message)
        elif self._table and self._table.game == message.game and (hint := self._table.hint(message.move)):
            await self._send(hint)

    async def _tell_result(self, game: str, record: Record, own_seats: Sequence[int]) -> None:
        room = self.session.room
        faces = self.session.lobby().faces if game == room.game else {}
        await self._send(result_shape(game, record, own_seats, room.series_wins(record), faces))

    async def _send(self, shape: Shape) -> None:
        await self.socket.send(json.dumps(shape, separators=(",", ":")))

    async def _pulse(self) -> None:
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            await self._send({"is": "pulse"})
