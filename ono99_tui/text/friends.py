"""The people at a hosted table, in a few words each."""

from ono99_tui.table.lobby import Attendee, Lobby, Presence
from ono99_tui.text import _
from ono99_tui.text.lobby import attendee_name
from ono99_tui.text.names import printable


def name_of(attendee: Attendee, lobby: Lobby) -> str:
    return _("You") if attendee.id == lobby.you and not attendee.name else attendee_name(attendee)


def absence(presence: Presence) -> str:
    return {Presence.AWAY: _("away"), Presence.COVERED: _("bot plays")}.get(presence, "")


def role_of(attendee: Attendee, lobby: Lobby) -> str:
    """The one thing most worth knowing about them."""
    if attendee.presence is not Presence.HERE:
        return absence(attendee.presence if lobby.playing else Presence.AWAY)
    if attendee.watches or (lobby.playing and attendee.seat is None):
        return _("watches")
    if attendee.id == lobby.you and attendee.name:
        return _("that's you")
    return _("host") if attendee == lobby.attendees[0] and attendee.name else ""


def tidy_link(typed: str) -> str:
    """A link that has worked, fit to be passed on."""
    link = printable(typed).strip().strip("<>\"'.,")
    return link if "://" in link else f"http://{link}"
