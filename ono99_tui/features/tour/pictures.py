"""The charms and the token, painted as the portraits are."""

from ono99_tui.engine.rules import MIRROR
from ono99_tui.features.tour.rewards import BULLSEYE, PICKPOCKET, PIGGY_BANK, STING, TOKEN
from ono99_tui.ui.art.portraits import Likeness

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
_MIRROR = """
    ...yyyy...
    ..yuuwuy..
    .yuuwuuuy.
    .yuwuuwuy.
    .yuuuwuuy.
    ..yuuuuy..
    ...yyyy...
    ....oo....
    ....oo....
    ...yyyy...
"""
_PICKPOCKET = """
    ...gggg...
    ..gggggg..
    .gggggggg.
    ..cccccc..
    gggggggggg
    .gwkggwkg.
    ..cccccc..
    ..ccccbc..
    ..ccbbcc..
    ...cccc...
"""
_BULLSEYE = """
    ...pppp...
    .ppwwwwpp.
    .pwwppwwp.
    pwwpwwpwwp
    pwpwyywpwp
    pwpwyywpwp
    pwwpwwpwwp
    .pwwppwwp.
    .ppwwwwpp.
    ...pppp...
"""
_STING = """
    ...uu.uu..
    ..uwwuwwu.
    ...uwuwu..
    ..yygygy..
    .yyygygyg.
    ykyygygygw
    yyyygygyg.
    .yyygygy..
    ..g..g....
    ..........
"""
_PIGGY_BANK = """
    ....yy....
    ....yy....
    .#........
    .###kk##..
    .########.
    p#k######p
    p########.
    .########.
    ..######..
    ..pp..pp..
"""
PICTURES = {
    TOKEN: Likeness("gold", "", "( ● )", _TOKEN),
    MIRROR: Likeness("calm", "", "[ / ]", _MIRROR),
    PICKPOCKET: Likeness("muted", "", "=o=o=", _PICKPOCKET),
    BULLSEYE: Likeness("pompom", "", "((•))", _BULLSEYE),
    STING: Likeness("quack", "", "(|||>", _STING),
    PIGGY_BANK: Likeness("pompom", "pompom-coat", "(oo)~", _PIGGY_BANK),
}
