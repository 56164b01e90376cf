"""Who is at the table, as the page shows them."""

from ono99_tui.engine import Rules
from ono99_tui.features.friends.lobby import Lobby, Presence
from ono99_tui.features.friends.words import absence, attendee_name, bot_names, role
from ono99_tui.table.cast import CHARACTERS
from ono99_tui.text import _, guide
from ono99_tui.text.names import card_name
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
            **likeness(None, lobby.seat_of(each) or 0),
        }
        for each in lobby.attendees
    ]
    bots = [
        {"name": name, "note": _("bot"), **likeness(bot)}
        for bot, name in zip(lobby.bots, bot_names(lobby), strict=True)
    ]
    seated = [each for each in lobby.attendees if each.seat is not None]
    return {
        "is": "lobby",
        "table": lobby.playing or any(each.id == lobby.you for each in seated),
        "title": _("You are in!"),
        "waiting": _("Waiting for the host to start…"),
        "rules": f"{_('Rules')}: {describe_rules(lobby.rules)}",
        "people": people + bots,
        "absent": {each.seat: absence(each.presence) for each in seated},
        "holdups": {
            each.seat: _("Waiting for {name}, who is away.").format(name=attendee_name(each, lobby))
            for each in seated
            if each.presence is Presence.AWAY
        },
        "later": _("You play in the next game.")
        if any(each.id == lobby.you for each in lobby.players)
        else "",
        "guide": None
        if lobby.playing
        else guide_shape(lobby.rules, lobby.table_size),  # a game brings its own
    }


def guide_shape(rules: Rules, players_left: int) -> Shape:
    kinds = [
        {"kind": str(kind.card), "name": kind.label or card_name(kind.card), "effect": kind.effect}
        for kind in guide.card_effects(rules, players_left)
    ]
    return {"goal": guide.goal(rules), "kinds": kinds, "tip": guide.tip(rules, players_left)}


def likeness(bot: str | None, seat: int = 0) -> Shape:
    """The page has its own portraits: a person in their seat's colour, and a bot that is no character."""
    if bot in CHARACTERS:
        return {"coat": CHARACTERS[bot].colour, "portrait": " ".join(CHARACTERS[bot].portrait.split())}
    if bot:
        return {"coat": "robot", "portrait": "robot"}
    return {"coat": f"person-{seat % 5}", "portrait": "person"}
