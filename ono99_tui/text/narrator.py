"""Puts events, and what a card would do, into sentences."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, auto

from ono99_tui.engine import Card, Rules, View, events
from ono99_tui.engine.cards import ADDS
from ono99_tui.engine.events import Event
from ono99_tui.engine.record import Seat
from ono99_tui.engine.turn import Turn
from ono99_tui.host.link import StoodIn
from ono99_tui.host.scene import Scene
from ono99_tui.i18n import _, ngettext
from ono99_tui.i18n.typed import printable
from ono99_tui.text.charms import charm_effect, charm_title, charm_words
from ono99_tui.text.names import bot_name, card_name, ordinal, seat_names


class Danger(IntEnum):
    """Grades how near the total is to the limit. `BRINK` is exactly on it."""

    FAR = auto()
    NEAR = auto()
    CLOSE = auto()
    BRINK = auto()
    OVER = auto()


class Narrator:
    """Describes one game in sentences, for the people at this keyboard.

    A person who has the keyboard to themselves is "you". Everyone else goes by name.
    """

    def __init__(self, seats: Sequence[Seat], own_seats: Sequence[int]) -> None:
        self.names = seat_names(seats, own_seats)
        self.own_seats = own_seats
        self.people = [number for number, seat in enumerate(seats) if seat.bot is None]
        self.you = own_seats[0] if len(own_seats) == 1 else None

    def about(self, seat: int, if_you: str, if_other: str, **details: object) -> str:
        """Return `if_you` or `if_other`, whichever fits the seat, with its name and the details filled in."""
        return (if_you if seat == self.you else if_other).format(name=self.names[seat], **details)

    def tell(self, event: Event, before: Scene) -> str | None:
        """Return one sentence for an event, or `None` if it needs none. It never names a hidden card."""
        match event:
            case events.RoundStarted(number, None):
                return _("Round {number} begins.").format(number=number)
            case events.RoundStarted(dealer=int(dealer)):
                return self.about(dealer, _("You are the dealer."), _("{name} is the dealer."))
            case Turn():
                return self._turn(event, before)
            case events.Played(seat, card=card, total=total):
                you, other = (
                    _("You play {card}: the total is {total}."),
                    _("{name} plays {card}: the total is {total}."),
                )
                return self.about(seat, you, other, card=_with_article(card), total=total)
            case events.Charmed(owner, charm):
                fires = self.about(
                    owner, _("Your {charm}!"), _("{name}'s {charm}!"), charm=charm_title(charm)
                )
                return f"{fires} {charm_effect(charm)}"
            case events.Swapped(seat):
                return self.about(seat, _("You trade in four 99s."), _("{name} trades in four 99s."))
            case events.Reshuffled():
                return _("The discard pile is shuffled into a new draw pile.")
            case events.Busted(seat, total=total):
                you, other = (
                    _("You bust: {total} is over {limit}!"),
                    _("{name} busts: {total} is over {limit}!"),
                )
                return self.about(seat, you, other, total=total, limit=before.rules.limit)
            case events.Stuck(seat):
                return self.about(seat, _("You have no card to play."), _("{name} has no card to play."))
            case events.TokenLost(seat, left):
                return self.token_lost(seat, left)
            case events.WentOut(seat):
                return self.about(seat, _("You are out."), _("{name} is out."))
            case events.Won(seat):
                return self.wins(seat)
        return None

    def caption(self, event: Event, before: Scene) -> str | None:
        """Return an event's short sentence, which goes under the total while the table shows the rest."""
        match event:
            case events.Played(seat, card=card, total=total):
                you, other = _play_captions(card, total - before.total)
                return self.about(seat, you, other, card=_with_article(card), total=total)
            case events.Busted(seat):
                return self.about(seat, _("You bust!"), _("{name} busts!"))
            case events.TokenLost(seat):
                return self.about(seat, _("You lose a token."), _("{name} loses a token."))
            case events.RoundEnded():
                return self.verdict(before.after(event))
            case events.Reshuffled():
                return _("The discards are shuffled.")
        return self.tell(event, before)

    def token_lost(self, seat: int, left: int) -> str:
        if not left:
            you = _("You lose your last token: one more bust and you are out.")
            return self.about(seat, you, _("{name} has no tokens left: one more bust means out."))
        you = ngettext("You lose a token: {left} is left.", "You lose a token: {left} are left.", left)
        other = ngettext(
            "{name} loses a token: {left} is left.", "{name} loses a token: {left} are left.", left
        )
        return self.about(seat, you, other, left=left)

    def verdict(self, scene: Scene) -> str:
        """Return why the round ended, and what that cost the loser."""
        seat, card = scene.loser, scene.top_card
        assert seat is not None and card is not None, "the round is not over"
        if not scene.rules.can_bust:
            you, other = _("No card of yours fits on {total}."), _("No card of {name}'s fits on {total}.")
            return self.about(seat, you, other, total=scene.total)
        how = (
            f"{sum_of(scene.total_before, ADDS[card])} = {scene.total}."
            if ADDS[card]
            else _("The 99 card busts.")
        )
        if seat in scene.out:
            cost = self.about(seat, _("You are out."), _("{name} is out."))
        else:
            cost = self.about(seat, _("That costs you a token."), _("That costs {name} a token."))
        hand, last = tuple(filter(None, scene.hands[seat])), scene.plays[-2][1] if scene.plays[1:] else None
        had_a_way_out = scene.rules.safe_for(seat, hand, scene.total_before, last)
        return f"{how} {cost}" if had_a_way_out else f"{how} {_('No safe card.')} {cost}"

    def recap(self, so_far: Iterable[Event], scene: Scene) -> str:
        """Return how a returning player lost the last round, or "" if they did not or have played since."""
        words = ""
        for event in so_far:
            scene = scene.after(event)
            if isinstance(event, events.RoundEnded):
                words = self.verdict(scene) if scene.loser == self.you else ""
            elif isinstance(event, events.Won) or (
                isinstance(event, events.Played) and event.seat == self.you
            ):
                words = ""
        return words and self.about_last_round(words, scene)

    def about_last_round(self, verdict: str, scene: Scene) -> str:
        """Return a verdict labelled as the last round's. An edition with one deal gets no label."""
        return _("Last round: {verdict}").format(verdict=verdict) if scene.rules.can_bust else verdict

    def standing(self, scene: Scene, seat: int) -> str:
        """Return how the game ended for a seat, such as "out in round 3"."""
        if seat not in scene.out:
            return _("last one left")
        if not scene.rules.can_bust:
            return _("no card to play")
        return _("out in round {number}").format(number=scene.out_rounds[scene.out.index(seat)])

    def wins(self, seat: int) -> str:
        return self.about(seat, _("You win!"), _("{name} wins!"))

    def cheers(self, scene: Scene) -> bool:
        """Return whether to celebrate: someone at this keyboard has won, or this screen is only watching."""
        return scene.winner in self.own_seats or not self.own_seats

    def headline(self, scene: Scene) -> str:
        """Return who won, in capitals for large lettering."""
        return self.about(scene.standings[0], _("YOU WIN"), _("{name} WINS")).upper()

    def place(self, scene: Scene) -> str:
        """Return a line about the result, such as "You came 2nd of 4"."""
        if not scene.rules.can_bust and (self.you is None or scene.winner == self.you):
            return _("Last one left")  # this edition has one deal, and so no rounds
        if self.you is None or scene.winner == self.you:
            words = ngettext(
                "Last one left after {count} round", "Last one left after {count} rounds", scene.round
            )
            return words.format(count=scene.round)
        if scene.players == 2 and scene.rules.can_bust:
            words = ngettext(
                "{name} beat you in {count} round", "{name} beat you in {count} rounds", scene.round
            )
            return words.format(name=self.names[scene.standings[0]], count=scene.round)
        place = ordinal(scene.standings.index(self.you) + 1)
        return _("You came {place} of {count}").format(place=place, count=scene.players)

    def prompt(self, view: View, confirm_key: str) -> str:
        """Return the sentences that tell a person that it is their turn, and what they must do."""
        turn = self.about(view.seat, _("Your turn."), _("Your turn, {name}."))
        if not view.safe:
            return f"{turn} {no_safe_card(confirm_key)}"
        if view.rules.is_swap(view.hand):
            return f"{turn} {self.explain(view, view.hand[0])}"
        if view.plays_owed == 2:
            return f"{turn} {_('You must play two cards.')}"
        if view.plays and view.plays[-1][0] == view.seat:
            return f"{turn} {_('Play one more card.')}"
        return f"{turn} {_('Play a card, and stay at {limit} or under.').format(limit=view.rules.limit)}"

    def explain(self, view: View, card: Card, *, totals: bool = True) -> str:
        """Return what a card would do. If `totals` is false, the sum is left for the player to work out."""
        total, details = view.total_after(card), {"card": card_name(card), "limit": view.rules.limit}
        if view.rules.is_swap(view.hand):
            return _("Four 99s: trade them in for four new cards.")
        if card not in view.legal:
            return _("You cannot play the {card}: the total must stay at {limit} or under.").format(**details)
        if change_by(view, card) and not totals:
            return _("How much is {sum}?").format(sum=sum_of(view.total, change_by(view, card)))
        if fired := view.effect(card).fired:
            return " ".join(f"{charm_title(charm)}: {charm_effect(charm)}" for charm in fired)
        if view.rules.busts(total):
            return _("The {card} makes {total}. That is over {limit}: a bust.").format(total=total, **details)
        if ADDS[card]:
            return _("The {card} takes the total to {total}.").format(total=total, **details)
        if card is Card.NINETY_NINE:
            return _("The 99 sets the total to 99.")
        turn = view.turn_after(card)
        if turn.seat == view.seat:
            message = _("{card}: the total stays {total}, and you play once more.")
        elif turn.plays_owed == 2:
            message = _("{card}: the total stays {total}, and {name} must play two cards.")
        else:
            message = _("{card}: the total stays {total}, and {name} is next.")
        return message.format(total=total, name=self.names[turn.seat], **details)

    def charms(self, rules: Rules) -> list[str]:
        """Return a sentence for each charm at the table, which says whose it is and what it does."""
        return [
            self.about(
                seat,
                _("You have {charm}"),
                _("{name} has {charm}"),
                charm=charm_words(charm, "" if seat == self.you else self.names[seat]),
            )
            for seat, kit in enumerate(rules.kits)
            for charm in kit.charms
        ]

    def stand_in(self, stand_in: StoodIn) -> str:
        """Return the message that a normal bot has taken over a seat, and why."""
        details = {"bot": bot_name(stand_in.bot), "name": self.names[stand_in.seat]}
        if stand_in.reason is None:
            return _("The bot {bot} is not installed. A normal bot plays for {name}.").format(**details)
        message = _("The bot {bot} failed: {reason}. A normal bot plays for {name}.")
        return message.format(reason=printable(stand_in.reason)[:200], **details)

    def _turn(self, turn: Turn, before: Scene) -> str | None:
        if before.top_card is None:
            return self.about(turn.seat, _("You start."), _("{name} starts."))
        if turn.plays_owed == 2:
            return self.about(turn.seat, _("You must play two cards."), _("{name} must play two cards."))
        if turn.direction != before.turn.direction:
            return _("Play turns around.")
        return None


def change_by(view: View, card: Card) -> int:
    """Return what a card adds, or what a charm makes it add.

    It is 0 where the new total is no sum: after the 99, and if the total stops at zero.
    """
    effect = view.effect(card)
    change = effect.total - view.total
    return change if ADDS[card] and (effect.fired or change == ADDS[card]) else 0


def sum_of(total: int, change: int) -> str:
    """Return a sum such as `87 + 5`, without its result."""
    return f"{total} {'-' if change < 0 else '+'} {abs(change)}"


def danger(total: int, limit: int) -> Danger:
    spare = limit - total
    if spare <= 0:
        return Danger.OVER if spare else Danger.BRINK
    return Danger.CLOSE if spare < 10 else Danger.NEAR if spare < 30 else Danger.FAR


def danger_words(scene: Scene, *, brief: bool = False) -> str:
    """Return how much room is left under the limit, or how long a standoff on the limit has lasted."""
    spare, level = scene.rules.limit - scene.total, danger(scene.total, scene.rules.limit)
    if scene.standoff > 1:
        words = _("Standoff: {count}") if brief else _("Standoff! {count} plays at {limit}")
        return words.format(count=scene.standoff, limit=scene.rules.limit)
    if brief:
        return (_("{count} too many") if spare < 0 else _("{count} to spare")).format(count=abs(spare))
    return {
        Danger.FAR: _("Safe: {count} to spare"),
        Danger.NEAR: _("Careful: {count} to spare"),
        Danger.CLOSE: _("Danger: {count} to spare"),
        Danger.BRINK: _("Nothing to spare"),
        Danger.OVER: _("BUST: {count} too many"),
    }[level].format(count=abs(spare))


def rounds_to_win(scene: Scene, seat: int) -> str:
    """Return how many more rounds the other seats must lose for this one to win the game."""
    count = sum(held + 1 for other, held in enumerate(scene.tokens) if other not in (seat, *scene.out))
    return ngettext("{count} round to win.", "{count} rounds to win.", count).format(count=count)


def gone_words(scene: Scene) -> str:
    """Return a sentence that counts the special cards on the discard pile."""
    counts = [
        _("{card} ({gone} of {count})").format(card=card_name(card), gone=gone, count=count)
        for card, gone, count in scene.specials_gone
        if gone
    ]
    return (
        _("Gone: {cards}.").format(cards=", ".join(counts))
        if counts
        else _("The discard pile has no special card.")
    )


def _play_captions(card: Card, change: int) -> tuple[str, str]:
    """Return the caption templates for a play that changed the total this much: for "you", and for others."""
    if card is Card.NINETY_NINE and change:
        return _("You slam down a 99!"), _("{name} slams down a 99!")
    if change > 0:
        return _("You make it {total} with {card}."), _("{name} makes it {total} with {card}.")
    if change < 0:
        return _("You take it down to {total}."), _("{name} takes it down to {total}.")
    return _("You play {card}."), _("{name} plays {card}.")


def _with_article(card: Card) -> str:
    return (_("an {card}") if card is Card.EIGHT else _("a {card}")).format(card=card_name(card))


def no_safe_card(confirm_key: str) -> str:
    return _("No card is safe. Press {key} to get it over with.").format(key=confirm_key)
