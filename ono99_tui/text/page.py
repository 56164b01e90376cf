"""The words of the phone's page that no game brings: it needs them before it has joined."""

from ono99_tui.table.lobby import ShutOut, Why
from ono99_tui.text import _
from ono99_tui.text.lobby import why_shut_out


def page_words() -> dict[str, str]:
    """By the names that the page knows them by. A farewell goes by its reason."""
    farewells = (Why.VERSION, Why.WRONG_CODE, Why.FULL, Why.LIMIT, Why.REMOVED, Why.REPLACED, Why.CLOSED)
    return {why.value: why_shut_out(ShutOut(why)) for why in farewells} | {
        "motto": _("Keep the total low, and be the last one left."),
        "name": _("Your name"),
        "code": _("The code at the end of the link"),
        "join": _("Join the game"),
        "watch": _("Only watch"),
        "leave": _("Leave the table"),
        "hint": _("Give me a hint"),
        "short_hint": _("hint"),
        "how": _("How to play"),
        "close": _("Got it"),
        "hand": _("Your cards"),
        "players": _("Players"),
        "offline": _("Looking for the table…"),
        "noscript": _("This page needs JavaScript. Turn it on, and reload."),
    }
