"""The faces that a person can choose from. Their portraits use the characters' letters for paints."""

from typing import NamedTuple

from ono99_tui.storage.people import Person


class Face(NamedTuple):
    letters: str
    """Five ASCII cells. The second and the fourth are the eyes."""
    portrait: str


USUAL_FACE = "smiley"
FACES = {
    "smiley": Face(
        "(o_o)",
        """
        ...yyyy...
        .yyyyyyyy.
        .yyyyyyyy.
        yyykyykyyy
        yyykyykyyy
        ypyyyyyypy
        yyykyykyyy
        .yyykkyyy.
        .yyyyyyyy.
        ...yyyy...
        """,
    ),
    "plaits": Face(
        "8o_o8",
        """
        ..oooooo..
        .oooooooo.
        oooccccooo
        occcccccco
        occkcckcco
        opccccccpo
        occkcckcco
        u.cckkcc.u
        o..cccc..o
        o........o
        """,
    ),
    "curls": Face(
        "@o_o@",
        """
        .gg.gg.gg.
        gggggggggg
        gggggggggg
        ggbbbbbbgg
        gbbwbbwbbg
        .bbkbbkbb.
        .bbbbbbbb.
        .bbwwwwbb.
        ..bbwwbb..
        ...bbbb...
        """,
    ),
    "cap": Face(
        "<o_o)",
        """
        ...uuuu...
        ..uuwwuu..
        .uuuuuuuu.
        uuuuuuuuu.
        .cckcckcc.
        cccccccccc
        .pccccccp.
        .cckcckcc.
        ..cckkcc..
        ...cccc...
        """,
    ),
    "bow": Face(
        "%o_o%",
        """
        .pp....pp.
        .pppwwppp.
        gppggggppg
        ggbbbbbbgg
        gbbwbbwbbg
        gbbkbbkbbg
        gbbbbbbbbg
        gbbwbbwbbg
        gg.bwwb.gg
        gg..bb..gg
        """,
    ),
    "beard": Face(
        "{o_o}",
        """
        ..cccccc..
        .cccccccc.
        wcwwccwwcw
        wcckcckccw
        wccccccccw
        wwccppccww
        wwwwwwwwww
        .wwwkkwww.
        ..wwwwww..
        ...wwww...
        """,
    ),
    "glasses": Face(
        "=o_o=",
        """
        ..bbbbbb..
        .bbbbbbbb.
        bbccccccbb
        bgggccgggb
        ggukggkugg
        .gggccggg.
        .cccccccc.
        .cckcckcc.
        ..cckkcc..
        ...cccc...
        """,
    ),
    "ghost": Face(
        "~o_o~",
        """
        ...wwww...
        ..wwwwww..
        .wwwwwwww.
        .wwkwwkww.
        .wwkwwkww.
        wwpwwwwpww
        wwwwkkwwww
        .wwwwwwww.
        .wwwwwwww.
        .w.ww.w.w.
        """,
    ),
}


def face_of(person: Person) -> str:
    """Return the id of the face that a person has chosen, or of the usual one."""
    return person.face if person.face and person.face in FACES else USUAL_FACE
