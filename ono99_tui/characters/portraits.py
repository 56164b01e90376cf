"""Has the portraits of the characters, and the faces that a person can choose from.

Each letter is one pixel. `#` is the character's own colour and `.` is transparent. The other colours go by
their first letters: white, grey, brown, cream, pink, orange and yellow. Black is `k`, and blue is `u`.
"""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # a bot's process loads this module, and has no use for the database
    from ono99_tui.storage.people import Person

POMPOM = """
    .###..###.
    .#p#..#p#.
    .#p#..#p#.
    .#p####p#.
    .########.
    ##k####k##
    ##k####k##
    #p#wppw#p#
    .#wwwwww#.
    ..##ww##..
"""

QUACK = """
    .....##...
    ....##....
    ..######..
    .########.
    .#k####k#.
    ##k####k##
    ###oooo###
    #oooooooo#
    .##oooo##.
    ..######..
"""

MOMO = """
    .##....##.
    ####..####
    #ww####ww#
    #w######w#
    .#k####k#.
    .###gg###.
    .p##gg##p.
    .###gg###.
    .########.
    ..#wwww#..
"""

KIKI = """
    .##....##.
    #ww#..#ww#
    #wk####kw#
    #wk####kw#
    ##########
    p########p
    #k######k#
    ##kkkkkk##
    .###pp###.
    ..######..
"""

BRUNO = """
    .##....##.
    #cc#..#cc#
    #c######c#
    .########.
    ##k####k##
    ##k####k##
    ###ckkc###
    ##cccccc##
    .#ccppcc#.
    ..#cccc#..
"""

PIXEL = """
    #........#
    ##......##
    #p#....#p#
    #pp####pp#
    ##########
    #yk####ky#
    #yk####ky#
    ###wppw###
    .#wwwwww#.
    ..##ww##..
"""

ZIGGY = """
    .#......#.
    #w#....#w#
    ##########
    .#ww##ww#.
    #ggg##ggg#
    ggwkggkwgg
    #gggwwggg#
    ##wwkkww##
    .#wwwwww#.
    ...wwww...
"""

TANGO = """
    ...####...
    .########.
    .#ww##ww#.
    #wwwwwwww#
    #wkwwwwkw#
    #wkwwwwkw#
    #pwoooowp#
    #wwwoowww#
    .#wwwwww#.
    .##pppp##.
"""

ROCCO = """
    ..######..
    .b##ww##b.
    bb##ww##bb
    bb#kwwk#bb
    bb#kwwk#bb
    bb#wwww#bb
    b.wwkkww.b
    ..wwwwww..
    ..#wppw#..
    ....pp....
"""

VESPER = """
    g........g
    ##......##
    #c#....#c#
    #cc####cc#
    ##########
    ##k####k##
    w#k####k#w
    www####www
    .wwwkkwww.
    ...wwww...
"""

SULTAN = """
    .##....##.
    #cc#bb#cc#
    .########.
    b##bbbb##b
    ##########
    b#k####k#b
    ##k####k##
    bb#wppw#bb
    .#wwkkww#.
    ..#wwww#..
"""

ORLA = """
    #........#
    ##.####.##
    .########.
    #www##www#
    wwkkwwkkww
    wwkkwwkkww
    #wwwoowww#
    ####oo####
    .#c####c#.
    ..#c##c#..
"""


class Face(NamedTuple):
    """Holds a face that a person can choose, both as a line of text and as a portrait."""

    letters: str
    """These are five ASCII cells. The second and the fourth are the eyes."""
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


def face_of(person: "Person") -> str:
    """Return the id of the face that a person has chosen, or of the usual one."""
    return person.face if person.face and person.face in FACES else USUAL_FACE
