"""A hosted table in words."""

from ono99_tui.engine.seats import PERSON
from ono99_tui.features.friends.lobby import Attendee, Lobby, Presence, Reason, TableError
from ono99_tui.table.line_up import take_seats
from ono99_tui.text import _
from ono99_tui.text.names import printable, shorten, shown_name


def attendee_name(attendee: Attendee, lobby: Lobby) -> str:
    """Someone without a name is called after the seat that they have or will get, as at the table."""
    if attendee.name:
        return shown_name(attendee.name)
    if (seat := lobby.seat_of(attendee)) is not None:
        return _("Player {number}").format(number=seat + 1)
    return _("Guest {number}").format(number=attendee.id) if attendee.id else _("The host")


def bot_names(lobby: Lobby) -> list[str]:
    """What the bots will be called at the table."""
    people = [each.name for each in lobby.players]
    seats = take_seats([*(PERSON for _name in people), *lobby.bots], people)
    return [shown_name(seat.name) for seat in seats[len(people) :]]


def absence(presence: Presence) -> str:
    return {Presence.AWAY: _("away"), Presence.COVERED: _("bot plays")}.get(presence, "")


def roles(attendee: Attendee, lobby: Lobby) -> list[str]:
    """What is worth knowing about them, the most pressing first."""
    seated = lobby.seat_of(attendee) is not None
    covered = lobby.playing and attendee.presence is Presence.COVERED
    facts = {
        absence(Presence.COVERED): covered,
        absence(Presence.AWAY): attendee.presence is not Presence.HERE,
        _("watching"): not seated,
        _("you"): attendee.id == lobby.you,
        _("the host"): attendee == lobby.attendees[0] and bool(attendee.name or seated),
    }
    return [fact for fact, holds in facts.items() if holds]


def role(attendee: Attendee, lobby: Lobby) -> str:
    return next(iter(roles(attendee, lobby)), "")


def comings_and_goings(before: Lobby, now: Lobby) -> list[str]:
    """What has changed, a sentence each."""
    if before.connected != now.connected:  # a host that has restarted numbers its guests anew
        return [
            _("You are back at the table.")
            if now.connected
            else _("The host is out of reach. Waiting for them…")
        ]
    was, present = {each.id: each.presence for each in before.attendees}, {each.id for each in now.attendees}
    changed = {
        Presence.HERE: _("{name} is back."),
        Presence.AWAY: _("{name} is away."),
        Presence.COVERED: _("A bot plays for {name} for now."),
    }
    gone = [each for each in before.attendees if each.id not in present and each.id != now.you]
    news = [_("{name} has left.").format(name=attendee_name(each, before)) for each in gone]
    for each in now.attendees:
        if each.id != now.you and each.presence is not was.get(each.id):
            come = _("{name} has come to watch.") if each.watches else _("{name} has joined.")
            words = changed[each.presence] if each.id in was else come
            news.append(words.format(name=attendee_name(each, now)))
    return news


def describe_error(error: TableError) -> str:
    """One line, with the cause and the mend."""
    words = {
        Reason.NO_LINK: _("{detail} is not a table's link. Type it as the host's screen shows it."),
        Reason.UNREACHABLE: _(
            "Nobody answers at {detail}. Check the link, the network and the host's firewall."
        ),
        Reason.NOT_A_TABLE: _("What answers at {detail} is not an O'NO 99 table. Check the link."),
        Reason.VERSION: _("The host has another version of the game. Update both to the latest."),
        Reason.WRONG_CODE: _("There is no table with that code. Check the last part of the link."),
        Reason.FULL: _("The table is full, but you can still watch."),
        Reason.LIMIT: _("The host has had too many tries from here. Wait a minute, and try again."),
        Reason.REMOVED: _("The host has removed you from the table."),
        Reason.REPLACED: _("Your seat is now open in another window. Play on there."),
        Reason.CLOSED: _("The host has closed the table."),
        Reason.PORT_IN_USE: _("Port {detail} is in use. Close what uses it, and try again."),
        Reason.CANNOT_LISTEN: _("Cannot listen on {detail}. Check this computer's network connection."),
    }[error.why]
    return _with_detail(words, error)


def describe_for_command(error: TableError) -> str:
    """On the command line, the mend may be an option."""
    words = {
        Reason.FULL: _("The table is full. You can still watch: add --watch."),
        Reason.PORT_IN_USE: _("Port {detail} is in use. Close what uses it, or choose another with --port."),
        Reason.CANNOT_LISTEN: _(
            "Cannot listen on {detail}. Choose an address of this computer with --listen."
        ),
    }.get(error.why)
    return _with_detail(words, error) if words else describe_error(error)


def tidy_link(typed: str) -> str:
    """A link that has worked, fit to be passed on."""
    link = printable(typed).strip().strip("<>\"'.,")
    return link if "://" in link else f"http://{link}"


def _with_detail(words: str, error: TableError) -> str:
    return words.format(detail=shorten(printable(error.detail), 80))
