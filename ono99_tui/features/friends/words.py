"""Puts what happens in a room into sentences."""

import sys
from collections.abc import Iterator

from ono99_tui.engine.record import PERSON, Seat
from ono99_tui.features.friends.connection import HostConnection
from ono99_tui.features.friends.lobby import (
    NO_SPACE,
    PAUSED,
    REFUSED,
    Attendee,
    Doubt,
    Interrupted,
    JoinRequest,
    Lobby,
    PlayedFor,
    Presence,
    Reason,
    RoomError,
)
from ono99_tui.host.seating import take_seats
from ono99_tui.i18n import N_, _, ngettext, translate
from ono99_tui.i18n.typed import printable
from ono99_tui.text.fitting import shorten
from ono99_tui.text.names import card_name, shown_name

REACTIONS = {
    "ono": N_("O'NO!"),
    "phew": N_("Phew!"),
    "nice": N_("Nice!"),
    "sorry": N_("Sorry!"),
    "nudge": N_("Your go!"),  # This must not be "Your turn", by which scripts recognise the prompt.
    "again": N_("Again?"),
}
"""These are the only things that anyone can say. Each fits ten cells."""


def attendee_name(attendee: Attendee, lobby: Lobby) -> str:
    """Return the name to show for an attendee.

    Someone without a name is called after the seat that they have or will get, as in the game.
    """
    if attendee.name:
        return shown_name(attendee.name)
    if (seat := lobby.seat_of(attendee)) is not None:
        return _("Player {number}").format(number=seat + 1)
    return _("Guest {number}").format(number=attendee.id) if attendee.id else _("The host")


def requester_name(request: JoinRequest) -> str:
    return request.name or _("Someone")


def bot_names(lobby: Lobby) -> list[str]:
    """Return the names that the lobby's bots will have in the next game."""
    people = [Seat(each.name) for each in lobby.players]
    seats = take_seats([*(PERSON for _name in people), *lobby.bots], people)
    return [shown_name(seat.name) for seat in seats[len(people) :]]


def absence(presence: Presence) -> str:
    """Return the label for someone who is away or has a bot playing for them, or else an empty string."""
    return {Presence.AWAY: _("away"), Presence.COVERED: _("bot plays")}.get(presence, "")


def roles(attendee: Attendee, lobby: Lobby) -> list[str]:
    """Return the labels that apply to an attendee, such as "away" or "the host", the most urgent first."""
    seated = lobby.seat_of(attendee) is not None
    covered = lobby.playing and attendee.presence is Presence.COVERED
    facts = {
        absence(Presence.COVERED): covered,
        absence(Presence.AWAY): attendee.presence is not Presence.HERE and not covered,
        _("wants another game"): attendee.wants_again,
        _("waiting for a seat"): attendee.waits_for_seat,
        _("watching"): not seated and not attendee.waits_for_seat,
        _("you"): attendee.id == lobby.you,
        _("the host"): attendee == lobby.host and bool(attendee.name or seated),
    }
    return [fact for fact, holds in facts.items() if holds]


def role(attendee: Attendee, lobby: Lobby) -> str:
    """Return the most urgent of an attendee's labels, or an empty string."""
    return next(iter(roles(attendee, lobby)), "")


def request_words(request: JoinRequest) -> str:
    """Return the question that the host gets about someone who waits at the door."""
    words = {
        Doubt.REMOVAL: _("{name} asks to join."),
        Doubt.NAME: _("{name} asks to join, on a new device."),
        Doubt.ADDRESS: _("{name} asks to rejoin, from a new address."),
    }[request.doubt]
    return words.format(name=requester_name(request))


def waiting_words() -> str:
    return _("The host has been asked to let you in. Waiting for their answer…")


def waiting_for_a_seat() -> str:
    return _("The room is full. You watch for now, and get the first seat that is free.")


def address_advice(connection: HostConnection) -> str:
    """Return what to do if the link's address may be out of the friends' reach, or else an empty string."""
    if connection.inside_wsl:
        return _(
            "Only this computer can reach that link, because the game runs in WSL. Host from Windows itself, "
            "or set networkingMode=mirrored in .wslconfig."
        )
    several = len(connection.addresses) > 2  # the last is loopback
    return _("If the link does not open for friends, choose another address.") if several else ""


def who_wants_again(lobby: Lobby) -> str:
    """Return a sentence that names who wants another game, or an empty string if nobody does."""
    names = [attendee_name(each, lobby) for each in lobby.attendees if each.wants_again]
    words = ngettext("{names} wants another game.", "{names} want another game.", len(names))
    return words.format(names=", ".join(names)) if names else ""


def out_of_reach(lobby: Lobby) -> str:
    """Return the message for a guest who has lost the connection to the host."""
    if lobby.paused:
        return _("The host has left, and the game is saved. Wait, or open this link later.")
    return _("The host is out of reach. Waiting for them…")


def hold_up(lobby: Lobby, seat: int, name: str) -> str:
    """Return a sentence if the person in this seat is short of time or away, or else an empty string."""
    if lobby.countdown and lobby.countdown.seat == seat:
        words = ngettext(
            "{name} has {count} second left.", "{name} has {count} seconds left.", lobby.countdown.seconds
        )
        return words.format(name=name, count=lobby.countdown.seconds)
    return (
        _("Waiting for {name}, who is away.").format(name=name)
        if lobby.presence_at(seat) is Presence.AWAY
        else ""
    )


def played_for_you(played: PlayedFor) -> str:
    """Return the sentences that tell a person what a bot has played for them."""
    words = ngettext(
        "A bot played {count} card for you: the {card}.",
        "A bot played {count} cards for you, last the {card}.",
        played.cards,
    )
    lost = ngettext("It lost {count} round.", "It lost {count} rounds.", played.rounds_lost)
    sentences = [words.format(count=played.cards, card=card_name(played.last))]
    return " ".join(sentences + [lost.format(count=played.rounds_lost)] * bool(played.rounds_lost))


def clock_words(seconds: int) -> str:
    return _("{count} seconds a turn").format(count=seconds) if seconds else _("no turn clock")


def describe_interruption(error: Interrupted) -> str:
    return {
        "seated": _("The host has given you your seat back."),
        "rewound": _("The host could not save the last plays, so the game goes on from a little earlier."),
        "missed": _("Your game ended while you were away."),
    }[error.why]


def describe_error(error: RoomError) -> str:
    """Return one line that gives an error's cause and its fix."""
    if (error.why, error.detail) == (Reason.FULL, NO_SPACE):
        return _("There is no space in this room, not even to watch. Try again when someone has left.")
    if (error.why, error.detail) == (Reason.REMOVED, REFUSED):
        return _("The host has not let you in.")
    if (error.why, error.detail) == (Reason.CLOSED, PAUSED):
        return _("The host has left, and the game is saved. Try this link again later.")
    words = {
        Reason.PROXY: _(
            "A proxy at {detail} blocks the game's connection. It must pass on WebSocket upgrades."
        ),
        Reason.NO_LINK: _("{detail} is not a room's link. Type it as the host's screen shows it."),
        Reason.UNREACHABLE: _(
            "Nobody answers at {detail}. Check the link, the network and the host's firewall."
        ),
        Reason.NOT_A_ROOM: _("What answers at {detail} is not an O'NO 99 room. Check the link."),
        Reason.VERSION: _("The host has another version of the game. Update both to the latest."),
        Reason.WRONG_CODE: _("There is no room with that code. Check the last part of the link."),
        Reason.FULL: _("The room is full, but you can still watch."),
        Reason.LIMIT: _("The host has had too many tries from here. Wait a minute, and try again."),
        Reason.REMOVED: _("The host has removed you from the room. If you join again, they are asked first."),
        Reason.REPLACED: _(
            "Your seat is now open in another window or on another device. If that is not you, join again."
        ),
        Reason.CLOSED: _("The host has closed the room. To play again, ask them for a new link."),
        Reason.PORT_IN_USE: _("Port {detail} is in use. Close what uses it, and try again."),
        Reason.CANNOT_LISTEN: _("Cannot listen on {detail}. Check this computer's network connection."),
    }[error.why]
    # Since macOS 15, a program needs permission to use the local network.
    if error.why is Reason.UNREACHABLE and sys.platform == "darwin":
        words += " " + _("Also allow your terminal under System Settings, Privacy & Security, Local Network.")
    return _with_detail(words, error)


def describe_for_command(error: RoomError) -> str:
    """Describe an error for the command line, where the fix may be an option."""
    words = {
        Reason.FULL: _("The room is full. You can still watch: add --watch."),
        Reason.PORT_IN_USE: _("Port {detail} is in use. Close what uses it, or choose another with --port."),
        Reason.CANNOT_LISTEN: _(
            "Cannot listen on {detail}. Choose an address of this computer with --listen."
        ),
    }.get(error.why)
    return _with_detail(words, error) if words and error.detail != NO_SPACE else describe_error(error)


def _with_detail(words: str, error: RoomError) -> str:
    return words.format(detail=shorten(printable(error.detail), 80))


def leave_warning(lobby: Lobby) -> str:
    """Return a warning about what leaving now would do to the others, or an empty string."""
    if lobby.you_are_host:
        if len(lobby.attendees) == 1:
            return ""
        if lobby.playing:
            return _("The game stops for everyone. Continue, in the menu, opens this room again.")
        return _("That closes the room for your friends too.")
    if lobby.is_still_in(lobby.me):
        return _(
            "The others play on, with a bot in your seat. To get it back, join with the same link and name."
        )
    return ""


def lost_link_question() -> str:
    """Return the question for a host whose saved room cannot open at its old link."""
    return _("This room cannot open at its old link. May friends on your network reach it at a new one?")


def comings_and_goings(before: Lobby, now: Lobby) -> list[str]:
    """Return sentences about what has changed for the other people between two lobbies.

    If this person's own connection has dropped or come back, return only that.
    """
    # The attendees cannot be compared, because a host that has restarted gives its guests new ids.
    if before.connected != now.connected:
        return [_("You are back in the room.") if now.connected else out_of_reach(now)]
    if now.paused:  # Everyone is away, but only because the room is closing.
        return []
    was, present = {each.id: each for each in before.attendees}, {each.id for each in now.attendees}
    taken_over = {each.seat for each in now.attendees if before.playing and now.playing} - {None}
    gone = [
        each
        for each in before.attendees
        if each.id not in present and each.id != now.you and each.seat not in taken_over
    ]
    left = {now.for_host.last_removed: _("You have removed {name}.")}
    news = [
        left.get(each.id, _("{name} has left.")).format(name=attendee_name(each, before)) for each in gone
    ]
    for each in now.attendees:
        if each.id != now.you:
            earlier = was.get(each.id)
            details = {
                "name": attendee_name(each, now),
                "earlier": earlier and attendee_name(earlier, before),
            }
            given_a_seat = earlier and earlier.seat is None and each.seat in taken_over
            changes = [_("{name} is back.")] if given_a_seat else _changes(earlier, each)
            news += [words.format(**details) for words in changes]
    return news


def _changes(earlier: Attendee | None, now: Attendee) -> Iterator[str]:
    """Yield a sentence for each change to one attendee, with `{name}` and `{earlier}` still to fill in."""
    if earlier is None:
        yield (
            _("{name} has come to watch.")
            if now.watches and not now.waits_for_seat
            else _("{name} has joined.")
        )
        return
    if earlier.name != now.name:
        yield _("{earlier} is now called {name}.")
    if earlier.presence is not now.presence:
        yield {
            Presence.HERE: _("{name} is back."),
            Presence.AWAY: _("{name} is away."),
            Presence.COVERED: _("A bot plays for {name} for now."),
        }[now.presence]
    if now.wants_again and not earlier.wants_again:
        yield _("{name} wants another game.")


def news_about_you(before: Lobby | None, now: Lobby) -> list[str]:
    """Return sentences about changes to this person's seat and name, and to the turn clock.

    If `before` is `None`, return what someone who has just arrived needs to know.
    """
    me, earlier, news = now.me, before and before.me, []
    if me.waits_for_seat and not (earlier and earlier.waits_for_seat):
        news.append(waiting_for_a_seat())
    elif earlier and earlier.waits_for_seat and not me.watches:
        news.append(_("There is a seat for you in the next game."))
    elif now.may_sit and before and not before.may_sit:
        news.append(_("A seat is free. You can take it for the next game."))
    elif before and before.may_sit and not me.watches and earlier and earlier.seat == me.seat:
        news.append(_("There is a seat for you in the next game."))
    if earlier and earlier.name != me.name and earlier.seat == me.seat:
        seated = now.is_in_the_game(me)
        words = _("From the next game you are called {name}.") if seated else _("You are now called {name}.")
        news.append(words.format(name=attendee_name(me, now)))
    if now.clock != (before.clock if before else 0):
        words = _("The turn clock is on: {clock}.") if now.clock else _("The turn clock is off.")
        news.append(words.format(clock=clock_words(now.clock)))
    return news


def fresh_reactions(before: Lobby, now: Lobby) -> list[Attendee]:
    """Return each attendee who has reacted since `before`."""
    heard = {(each.id, each.reaction) for each in before.attendees}
    return [each for each in now.attendees if reaction_of(each) and (each.id, each.reaction) not in heard]


def reaction_line(attendee: Attendee, lobby: Lobby) -> str:
    return f'{attendee_name(attendee, lobby)}: "{reaction_of(attendee)}"'


def reaction_of(attendee: Attendee) -> str:
    return translate(REACTIONS.get(attendee.reaction.kind, "")) if attendee.reaction else ""


def lobby_news(before: Lobby | None, now: Lobby) -> list[str]:
    """Return all the news between two lobbies as sentences, except for the reactions.

    This is for someone who listens, and cannot glance at the table.
    """
    news = [*(comings_and_goings(before, now) if before else ()), *news_about_you(before, now)]
    if now.played_for_you and now.played_for_you != (before and before.played_for_you):
        news.append(played_for_you(now.played_for_you))
    if (clock := now.countdown) and not (
        before and before.countdown and before.countdown.seconds >= clock.seconds
    ):
        if clock.seat == now.me.seat:
            news.append(_("You have {count} seconds left.").format(count=clock.seconds))
        else:
            news += [
                hold_up(now, clock.seat, attendee_name(each, now))
                for each in now.attendees
                if each.seat == clock.seat
            ]
    return news
