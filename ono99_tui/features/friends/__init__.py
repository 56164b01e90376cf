"""Playing with friends, each on their own terminal or phone."""

from ono99_tui.frontend.places import Lazy, LineCommand, MenuRow, Place, Subcommand
from ono99_tui.text import N_

HOST = Place(
    "host",
    Lazy(__name__, "routes.host_on_screen"),
    Lazy(__name__, "routes.host_in_lines"),
    menu=(
        MenuRow(
            "main",
            N_("Friends"),
            N_("Host a table"),
            N_("Friends play on their own phones or computers, from a link."),
            key="f",
        ),
    ),
    typed=LineCommand(N_("friends")),
    command=Subcommand(
        N_("open a table for friends on the network"), Lazy(__name__, "command.configure_host")
    ),
    mode=Lazy(__name__, "mode.MODE"),
)
JOIN = Place(
    "join",
    Lazy(__name__, "routes.join_on_screen"),
    Lazy(__name__, "routes.join_in_lines"),
    menu=(
        MenuRow(
            "main",
            N_("Friends"),
            N_("Join one"),
            N_("Sit down at a table that a friend has opened."),
            key="j",
        ),
    ),
    command=Subcommand(N_("sit at a friend's table"), Lazy(__name__, "command.configure_join")),
)
