"""The words of the phone's page that no game brings: it needs them before it has joined."""

from ono99_tui.features.friends.lobby import Reason, TableError
from ono99_tui.features.friends.words import describe_error
from ono99_tui.text import _


def page_words() -> dict[str, str]:
    """By the names that the page knows them by. A farewell goes by its reason."""
    farewells = (
        Reason.VERSION,
        Reason.WRONG_CODE,
        Reason.FULL,
        Reason.LIMIT,
        Reason.REMOVED,
        Reason.REPLACED,
        Reason.CLOSED,
    )
    return {why.value: describe_error(TableError(why)) for why in farewells} | {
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
