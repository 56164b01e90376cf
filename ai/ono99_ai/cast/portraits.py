"""The portraits, ten pixels square.

`#` is the character's own coat and `.` is clear. The other paints are white, black (k), grey, brown, cream,
pink, orange and yellow.
"""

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
