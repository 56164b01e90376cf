"""Shows a game with friends: the usual table, with who is away, the turn clock, and everyone's reactions."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic

from ono99_tui.app.session import Session
from ono99_tui.engine.record import Record
from ono99_tui.features.friends import FRIENDS_KEY, REACTIONS_SWITCH
from ono99_tui.features.friends.connection import series_at
from ono99_tui.features.friends.lobby import Interrupted, Lobby, Presence, React, RoomError, TakeOver
from ono99_tui.features.friends.screens.dialogs import FriendsDialog, FriendsStandings
from ono99_tui.features.friends.screens.lobby_state import FinishedGame, LobbyState
from ono99_tui.features.friends.screens.requests import REQUEST_KEYS, AnswersRequests, RequestBar
from ono99_tui.features.friends.turn_signal import TurnSignal
from ono99_tui.features.friends.words import (
    REACTIONS,
    absence,
    comings_and_goings,
    describe_interruption,
    fresh_reactions,
    hold_up,
    out_of_reach,
    played_for_you,
    reaction_line,
    reaction_of,
)
from ono99_tui.host.link import Link
from ono99_tui.i18n import N_, _, translate
from ono99_tui.tui.compat.rendering import write_to_terminal
from ono99_tui.tui.context import RunRoute, app_context
from ono99_tui.tui.feed import Beat
from ono99_tui.tui.keys import bind, key_name
from ono99_tui.tui.navigator import Navigator
from ono99_tui.tui.screens.base import Dialog
from ono99_tui.tui.screens.game import GameScreen
from ono99_tui.tui.screens.standings import confetti_tempo, ending_on
from ono99_tui.tui.screens.table import Note

_FRIENDS = bind(FRIENDS_KEY, "friends", N_("friends"), N_("friends, and the link"))
_REACTION_KEYS = dict(zip(REACTIONS, (f"digit_{digit}" for digit in "567890"), strict=True))


class FriendsGame(GameScreen, AnswersRequests):
    """A `FriendsGame` is the game screen, with what the lobby says about the people added to it."""

    BINDINGS = [
        *GameScreen.BINDINGS,
        _FRIENDS,
        *(bind(id, f"react('{kind}')", in_help=N_("react")) for kind, id in _REACTION_KEYS.items()),
        *REQUEST_KEYS,
    ]

    def __init__(self, link: Link, session: Session, state: LobbyState, to_lobby: Callable[[], None]) -> None:
        self._turn_signal = TurnSignal(
            lambda sequence: write_to_terminal(self.app, sequence), lambda: session.settings
        )
        super().__init__(link, session, self._turn_signal.choice)
        self._session, self._state, self._to_lobby = session, state, to_lobby
        self.request_bar = RequestBar(state)
        self._known = state.lobby._replace(played_for_you=None)
        self._bot_note: Note | None = None
        self._hurried = False
        self.stopped = asyncio.Event()
        """This event is set once the result is showing, or once it is clear that there will be none."""
        self.result_shown_at: float | None = None
        self.table.prompt.alert_action = self.action_friends

    def on_mount(self) -> None:
        self._state.listen(self, self._hear_lobby)
        self.table.feed.subscribe(self._hear)

    def on_screen_resume(self) -> None:
        self._hear_lobby()  # A dialog may have muted the reactions.

    def on_unmount(self) -> None:
        self._turn_signal.lower()
        self.stopped.set()

    async def follow_game(self) -> None:
        try:
            await super().follow_game()
        except Interrupted as interruption:
            self.notify(describe_interruption(interruption), timeout=8, markup=False)
            self.stopped.set()
            if not self._state.lobby.playing:
                self._to_lobby()
        except RoomError:  # `FriendsNavigation` explains the error.
            self.stopped.set()

    def show_result(self, record: Record) -> None:
        async def standings(app: Navigator) -> None:
            state, settings = self._state, app.session.settings
            ending = ending_on(self, record, await app.session.history(), settings)
            series = series_at(state.connection, record)
            state.last_result = FinishedGame(record, series, self.table.feed.faces, ending)
            app.push_screen(
                FriendsStandings(state.last_result, state, self._to_lobby, confetti_tempo(settings))
            )
            self.result_shown_at = monotonic()
            self.stopped.set()

        self.post_message(RunRoute(standings))

    def hurry_to_the_end(self) -> None:
        """Close the dialogs that hold this game up, and skip what only bots still play.

        This is called when the next game has begun.
        """
        self._hurried = self.table.presenter.watching = True
        while (
            not self.stopped.is_set() and self.is_attached and isinstance(dialog := self.app.screen, Dialog)
        ):
            dialog.dismiss("skip")
        self._hear(self.table.feed.beat)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "react":
            return self._reactions_on and bool(self._reaction_key(str(parameters[0])))
        return super().check_action(action, parameters)

    def action_friends(self) -> None:
        self.app.push_screen(
            FriendsDialog(self._state, self._session.preferences, self.table.feed.scene.turn.seat)
        )

    def action_react(self, kind: str) -> None:
        self._state.connection.act(React(kind))

    @property
    def _reactions_on(self) -> bool:
        return self._state.lobby.connected and self._session.settings.value_of(REACTIONS_SWITCH)

    def _reaction_key(self, kind: str) -> str:
        """Return the name of a reaction's key, or an empty string if the key has another use."""
        own, keymap = _REACTION_KEYS[kind], app_context(self).keymap
        taken = {key for id, keys in keymap.chosen.items() if id != own for key in keys.split(",")}
        return "" if taken & set(keymap.keys_of(own)) else key_name(own, keymap)

    def _hear_lobby(self) -> None:
        """Bring the seats and prompts up to date with the lobby, and show its news as a notice."""
        before, self._known = self._known, (lobby := self._state.lobby)
        news = self._show_reactions(before)
        # Only arrivals and departures need a notice, because the seats show the other changes.
        if before.connected and len(before.attendees) != len(lobby.attendees):
            news += comings_and_goings(before, lobby)
        if lobby.played_for_you not in (None, before.played_for_you) and not lobby.bot_plays_for_you:
            assert lobby.played_for_you
            news.append(played_for_you(lobby.played_for_you))
        # Without the check on the stack, both this screen and the next game's would show the news.
        if news and self in self.app.screen_stack:
            self.notify(" ".join(news), timeout=6, markup=False)
        for panel in self.table.seats:
            panel.absence = self._absence(panel.seat)
        if not self._hurried:  # Once the next game has begun, the lobby's seats are those of that game.
            self.table.feed.set_faces(lobby.faces)
        self._show_bot_note()
        self._hear(self.table.feed.beat)

    def _absence(self, seat: int) -> str:
        """Return a seat's label: its countdown, or whether its person is away or has a bot playing."""
        lobby = self._state.lobby
        if lobby.countdown and lobby.countdown.seat == seat:
            return _("{count} s").format(count=lobby.countdown.seconds)
        return "" if self.table.feed.seats[seat].bot else absence(lobby.presence_at(seat))

    def _show_reactions(self, before: Lobby) -> list[str]:
        """Show the reactions at the seats, and offer the keys to react.

        Return the new reactions that no seat can show, as lines for a notice.
        """
        lobby, on = self._state.lobby, self._reactions_on
        said = {each.seat: reaction_of(each) for each in lobby.attendees if on}
        for panel in self.table.seats:
            panel.says = said.get(panel.seat, "")
        self.table.prompt.idle = tuple(
            (self._reaction_key(kind), translate(words), partial(self.action_react, kind))
            for kind, words in REACTIONS.items()
            if on
        )
        roomy = [panel.seat for panel in self.table.seats if panel.area.height > 1 and self.is_active]
        fresh = fresh_reactions(before, lobby) if on else []
        return [reaction_line(each, lobby) for each in fresh if each.seat not in roomy]

    def _show_bot_note(self) -> None:
        """Keep a note over the hand for as long as a bot plays for this person."""
        lobby, note = self._state.lobby, self._bot_note
        words = (
            played_for_you(lobby.played_for_you)
            if lobby.played_for_you
            else _("It plays until you are back.")
        )
        if lobby.bot_plays_for_you and note:
            note.say(words)
        elif lobby.bot_plays_for_you and self.is_active:
            self._bot_note = Note(
                lambda: self.table.plan, _("A bot plays for you"), words, {"back": _("I'm back")}
            )
            self.app.push_screen(
                self._bot_note,
                lambda answer: self._state.connection.act(TakeOver()) if answer == "back" else None,
            )
        elif note and not lobby.bot_plays_for_you:
            self._bot_note = None
            if note.is_active:
                note.dismiss("over")

    def _hear(self, _beat: Beat) -> None:
        """Update the turn signal, the countdown and the alert, after a frame or a change to the lobby."""
        table, lobby = self.table, self._state.lobby
        if not table.hand.choice:
            self._turn_signal.lower()
        if self._hurried and table.presenter.lost and table.feed.scene.in_play:
            table.pacer.skipping = True
        if self.is_attached:
            own_clock = lobby.countdown and lobby.countdown.seat == lobby.me.seat
            table.prompt.lead = f"{lobby.countdown.seconds}…" if lobby.countdown and own_clock else ""
            table.alert(self._hold_up())

    def _hold_up(self) -> str:
        """Return why play cannot go on, or an empty string if nothing holds it up."""
        feed, state = self.table.feed, self._state
        if not state.lobby.connected and state.lobby.playing and not state.farewell:
            return out_of_reach(state.lobby)
        seat, name = feed.settled_scene.turn.seat, feed.narrator.names[feed.settled_scene.turn.seat]
        if not feed.settled_scene.in_play or feed.seats[seat].bot or seat in feed.own_seats:
            return ""
        if state.own and state.lobby.presence_at(seat) is Presence.AWAY and not state.lobby.countdown:
            words = _("{name} is away. Press {key} to let a bot play.")
            return words.format(name=name, key=key_name(FRIENDS_KEY.id, app_context(self).keymap))
        return hold_up(state.lobby, seat, name)
