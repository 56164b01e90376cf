"""The fixed words of the phone's page, which it needs before it has joined."""

from ono99_tui.features.friends.lobby import NO_ROOM, REFUSED, Interrupted, Reason, TableError
from ono99_tui.features.friends.words import (
    bad_name_words,
    describe_error,
    describe_interruption,
    waiting_words,
)
from ono99_tui.text import _


def page_words() -> dict[str, str]:
    """Keyed by the names that the page uses. A farewell's key is its reason."""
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
        NO_ROOM: describe_error(TableError(Reason.FULL, NO_ROOM)),
        REFUSED: describe_error(TableError(Reason.REMOVED, REFUSED)),
        "asked": waiting_words(),
        "bad_name": bad_name_words(),
        "cancel": _("Cancel"),
        "sit": _("Take a seat"),
        "more": _("Scroll for more"),
        "joining": _("Joining…"),
        "unreachable": _(
            "The host does not answer. Check your Wi-Fi, or ask the host to open the table again."
        ),
        "blocked": _(
            "This page loads, but something blocks the game's connection. If the host uses a proxy, "
            "it must pass on WebSocket upgrades, and the host needs --public-url."
        ),
        "blocked_again": _(
            "The host is there, but the game cannot connect again. In Safari, that can be iCloud Private "
            "Relay: turn it off in Settings, and reload this page."
        ),
        "too_old": _(
            "This browser is too old for the game. It needs Safari 15.4 (iOS 15.4) or newer, "
            "or a recent Chrome or Firefox. Update it, or join on another device."
        ),
        "play_waits": _("Your card is played as soon as the connection is back."),
        "rewound": describe_interruption(Interrupted("rewound")),
        "covered": _("A bot plays for you"),
        "back": _("I'm back"),
        "skip": _("Skip to the result"),
        "again": _("Again!"),
        "stay": _("Stay here for a rematch: the host starts it."),
        "go_on": _("To the next game"),
        "last_result": _("Last result"),
        "rename": _("Name and face"),
        "done": _("Done"),
        "leaving": _("The others play on, with a bot in your seat. You can join again to get it back."),
        "keep_playing": _("Stay"),
        "sound": _("Sound"),
        "reacting": _("Reactions"),
        "motto": _("Keep the total low, and be the last one left."),
        "face": _("Face"),
        "name": _("Your name"),
        "code": _("The link, or the code at its end"),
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
