"""A hosted table in words."""

from ono99_tui.table.lobby import ShutOut, Why
from ono99_tui.text import _
from ono99_tui.text.names import printable, shorten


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
