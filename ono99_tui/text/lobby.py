"""A hosted table in words."""

from ono99_tui.table.lobby import Attendee, Lobby, Presence, ShutOut, Why
from ono99_tui.text import _
from ono99_tui.text.names import NAME_WIDTH, printable, shorten


def attendee_name(attendee: Attendee) -> str:
    """Someone without a name is called after their seat, as at the table, once they have one."""
    if attendee.name:
        return shorten(printable(attendee.name), NAME_WIDTH)
    if attendee.seat is not None:
        return _("Player {number}").format(number=attendee.seat + 1)
    return _("Guest {number}").format(number=attendee.id) if attendee.id else _("The host")


def comings_and_goings(before: Lobby, now: Lobby) -> list[str]:
    """What has changed, a sentence each."""
    if before.connected != now.connected:  # a host that has restarted numbers its guests anew
        return [_("You are back at the table.") if now.connected else _("No connection. Reconnecting…")]
    was, present = {each.id: each.presence for each in before.attendees}, {each.id for each in now.attendees}
    changed = {
        Presence.HERE: _("{name} is back."),
        Presence.AWAY: _("{name} is away."),
        Presence.COVERED: _("A bot plays for {name} for now."),
    }
    news = [(_("{name} has left."), each) for each in before.attendees if each.id not in present]
    for each in now.attendees:
        if each.id not in was:
            news.append((_("{name} has come to watch.") if each.watches else _("{name} has joined."), each))
        elif each.presence is not was[each.id]:
            news.append((changed[each.presence], each))
    return [words.format(name=attendee_name(each)) for words, each in news if each.id != now.you]


def why_shut_out(error: ShutOut) -> str:
    """One line, with the cause and the mend."""
    words = {
        Why.NO_LINK: _("{detail} is not a table's link. Type it as the host's screen shows it."),
        Why.UNREACHABLE: _(
            "Nobody answers at {detail}. Check the link, the network and the host's firewall."
        ),
        Why.NOT_A_TABLE: _("What answers at {detail} is not an O'NO 99 table. Check the link."),
        Why.VERSION: _("The host has another version of the game. Update both to the latest."),
        Why.WRONG_CODE: _("There is no table with that code. Check the last part of the link."),
        Why.FULL: _("The table is full. You can still watch: add --watch."),
        Why.LIMIT: _("The host has had too many tries from here. Wait a minute, and try again."),
        Why.REMOVED: _("The host has removed you from the table."),
        Why.REPLACED: _("Your seat is now open in another window. Play on there."),
        Why.CLOSED: _("The host has closed the table."),
        Why.PORT_IN_USE: _("Port {detail} is in use. Close what uses it, or choose another with --port."),
        Why.CANNOT_LISTEN: _("Cannot listen on {detail}. Choose an address of this computer with --listen."),
    }[error.why]
    return words.format(detail=shorten(printable(error.detail), 80))
