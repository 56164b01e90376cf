"""Has the picture of each reward that is not a card. `characters.portraits` explains the letters."""

from ono99_tui.features.tour.model import CHARM_OF, TOKEN
from ono99_tui.tui.art import Likeness, likeness

_TOKEN = """
    ...oooo...
    .ooyyyyoo.
    .oywwyyyo.
    oywyooyyyo
    oyyoyyoyyo
    oyyoyyoyyo
    oyyyooyyyo
    .oyyyyyyo.
    .ooyyyyoo.
    ...oooo...
"""
_CHARMS = {
    "hop": (
        "/\\/\\/",
        """
        .......ww.
        .......ww.
        ....##....
        ...#..#...
        ..#....#..
        ..#....#..
        .#......#.
        .#......#.
        gggg..gggg
        gggg..gggg
        """,
    ),
    "umbrella": (
        "/-+-\\",
        """
        ....gg....
        ..##uu##..
        .###uu###.
        ###uuuu###
        ##uu##uu##
        ....gg....
        ....gg....
        ....gg....
        .g..gg....
        ..ggg.....
        """,
    ),
    "snooze": (
        "z Z z",
        """
        ......uuuu
        ........u.
        .......u..
        ......uuuu
        .#####....
        ....##....
        ...##.....
        ..##......
        .##.......
        .#####....
        """,
    ),
    "twins": (
        "(o|o)",
        """
        .....##...
        ....#.##..
        ...#..#...
        ..#....#..
        ..#....#..
        .ppp..ppp.
        pwppppwppp
        pppppppppp
        pppppppppp
        .ppp..ppp.
        """,
    ),
    "cushion": (
        "{===}",
        """
        ..........
        y........y
        .pppppppp.
        .pwwppppp.
        pppppppppp
        ppppyypppp
        pppppppppp
        .pppppppp.
        .pppppppp.
        y........y
        """,
    ),
    "trapdoor": (
        "_| |_",
        """
        ....ww....
        ....ww....
        ..wwwwww..
        ...wwww...
        ....ww....
        ###....###
        ###....###
        ..b....b..
        ..b....b..
        ..b....b..
        """,
    ),
    "firecracker": (
        "=>-*-",
        """
        .......y.y
        ........o.
        ......wy.y
        .....w....
        ...pppp...
        ...pwpp...
        ...yyyy...
        ...pppp...
        ...yyyy...
        ...pppp...
        """,
    ),
    "ice": (
        "L___/",
        """
        .wwww.....
        .wwuw.....
        .wwww.....
        .wwuw.....
        .wwwwww...
        .wwwwwwww.
        .wwwwwwww.
        ..g....g.u
        ..g....g.u
        uuuuuuuuu.
        """,
    ),
    "fetch": (
        "o===o",
        """
        .......cc.
        .......ccc
        ......cccc
        .....ccc..
        ....ccc...
        ...ccc....
        ..ccc.....
        cccc......
        ccc.......
        .cc.......
        """,
    ),
    "shadow": (
        "( (*)",
        """
        ...yyy....
        ..yyy...w.
        .yyy......
        yyyy...w..
        yyyy......
        yyyy.....w
        yyyyy.....
        .yyyyy..y.
        ..yyyyyyy.
        ...yyyy...
        """,
    ),
    "pounce": (
        " ooo ",
        """
        ..##..##..
        ..##..##..
        ##......##
        ##.####.##
        ..######..
        .###pp###.
        .##pppp##.
        .##pppp##.
        ..######..
        ..........
        """,
    ),
    "echo": (
        "o ) )",
        """
        .......#..
        ....#...#.
        .....#..#.
        .w...#...#
        www..#...#
        www..#...#
        .w...#...#
        .....#..#.
        ....#...#.
        .......#..
        """,
    ),
}
"""This maps each charm to its sign in text and its pixels. The `#` pixels have its character's colour."""
_OWNERS = {charm: bot for bot, charm in CHARM_OF.items()}


def picture_of(thing: str) -> Likeness:
    """Return the picture of a token or a charm. A retired charm looks like a token."""
    if thing not in _CHARMS:
        return Likeness("gold" if thing == TOKEN else "muted", "", "( ● )", _TOKEN)
    face, portrait = _CHARMS[thing]
    return likeness(_OWNERS[thing])._replace(face=face, portrait=portrait)
