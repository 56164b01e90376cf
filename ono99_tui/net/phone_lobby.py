"""Who is at the table, as the page shows them."""

from ono99_tui.table.cast import CHARACTERS
from ono99_tui.table.lobby import Attendee, Lobby, Presence
from ono99_tui.text import _, ngettext
from ono99_tui.text.names import bot_name, rules_name

Shape = dict[str, object]
"""Something for the page to draw, as JSON."""


def lobby_shape(lobby: Lobby) -> Shape:
    people = [
        {
            "name": each.name or _("Player {number}").format(number=number + 1),
            "note": _absence(each) or _role(each, lobby),
            "you": each.id == lobby.you,
            "absent": bool(_absence(each)),
            **likeness(None, each.name),
        }
        for number, each in enumerate(lobby.attendees)
    ]
    bots = [{"name": bot_name(bot), "note": _("a bot"), **likeness(bot, "")} for bot in lobby.bots]
    rules = [_("{edition} rules").format(edition=rules_name(lobby.rules))]
    if tokens := lobby.rules.tokens:
        rules.append(ngettext("{count} token", "{count} tokens", tokens).format(count=tokens))
    return {
        "is": "lobby",
        "table": lobby.playing
        or any(each.seat is not None for each in lobby.attendees if each.id == lobby.you),
        "title": _("You are in!"),
        "waiting": _("Waiting for the host to start…"),
        "rules": " · ".join(rules),
        "people": people + bots,
        "absent": {each.seat: _absence(each) for each in lobby.attendees if each.seat is not None},
    }


def likeness(bot: str | None, name: str) -> Shape:
    """The page has its own portrait for a person, and for a bot that is no character."""
    if bot in CHARACTERS:
        return {"coat": CHARACTERS[bot].colour, "portrait": " ".join(CHARACTERS[bot].portrait.split())}
    if bot:
        return {"coat": "robot", "portrait": "robot"}
    return {"coat": f"person-{sum(map(ord, name)) % 5}", "portrait": "person"}


def _absence(attendee: Attendee) -> str:
    words = {Presence.AWAY: _("away"), Presence.COVERED: _("a bot plays")}
    return words.get(attendee.presence, "")


def _role(attendee: Attendee, lobby: Lobby) -> str:
    if attendee is lobby.attendees[0]:
        return _("the host")
    if attendee.watches:
        return _("watching")
    return _("You") if attendee.id == lobby.you else ""
