"""Who is at the table, as the page shows them."""

from ono99_tui.table.cast import CHARACTERS
from ono99_tui.table.lobby import Lobby, Presence
from ono99_tui.text import _
from ono99_tui.text.lobby import absence, attendee_name, bot_names, role
from ono99_tui.text.tables import describe_rules

Shape = dict[str, object]
"""Something for the page to draw, as JSON."""


def lobby_shape(lobby: Lobby) -> Shape:
    people = [
        {
            "name": attendee_name(each, lobby),
            "note": role(each, lobby),
            "you": each.id == lobby.you,
            "absent": each.presence is not Presence.HERE,
            **likeness(None, each.name),
        }
        for each in lobby.attendees
    ]
    bots = [
        {"name": name, "note": _("bot"), **likeness(bot, "")}
        for bot, name in zip(lobby.bots, bot_names(lobby), strict=True)
    ]
    return {
        "is": "lobby",
        "table": lobby.playing
        or any(each.seat is not None for each in lobby.attendees if each.id == lobby.you),
        "title": _("You are in!"),
        "waiting": _("Waiting for the host to start…"),
        "rules": f"{_('Rules')}: {describe_rules(lobby.rules)}",
        "people": people + bots,
        "absent": {each.seat: absence(each.presence) for each in lobby.attendees if each.seat is not None},
    }


def likeness(bot: str | None, name: str) -> Shape:
    """The page has its own portrait for a person, and for a bot that is no character."""
    if bot in CHARACTERS:
        return {"coat": CHARACTERS[bot].colour, "portrait": " ".join(CHARACTERS[bot].portrait.split())}
    if bot:
        return {"coat": "robot", "portrait": "robot"}
    return {"coat": f"person-{sum(map(ord, name)) % 5}", "portrait": "person"}
