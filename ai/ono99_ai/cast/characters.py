"""Who the characters are. It is only data, because the table reads it before its first frame."""

from typing import NamedTuple

from ono99_ai.cast import portraits


def N_(message: str) -> str:
    """Marks a sentence for the game's catalogues."""
    return message


class Remarks(NamedTuple):
    """A remark for each occasion, of at most 12 cells: a small seat has 14, and the quotes take two."""

    habit: str
    escape: str
    doubled: str
    bust: str
    sympathy: str
    win: str


class Character(NamedTuple):
    name: str
    animal: str
    face: str
    """Five ASCII cells. The second and the fourth are the eyes, which change with its mood."""
    portrait: str
    description: str
    habit: str
    remarks: Remarks

    @property
    def colour(self) -> str:
        """A role in the game's palette."""
        return self.name.lower()


_CAST = (
    Character(
        "Pompom",
        N_("rabbit"),
        "\\owo/",
        portraits.POMPOM,
        N_("A bouncy rabbit who cannot wait for anything."),
        N_("Spends special cards right away."),
        Remarks(
            habit=N_("Can't wait!"),
            escape=N_("Hop! Safe!"),
            doubled=N_("Two hops?"),
            bust=N_("Oh, carrots!"),
            sympathy=N_("Need a hug?"),
            win=N_("Hop hooray!"),
        ),
    ),
    Character(
        "Quack",
        N_("duck"),
        "(o=o)",
        portraits.QUACK,
        N_("A muddled duck who always swims the wrong way."),
        N_("Plays a Reverse whenever it has one."),
        Remarks(
            habit=N_("About turn!"),
            escape=N_("Ducked it!"),
            doubled=N_("Quack quack?"),
            bust=N_("Splash!"),
            sympathy=N_("Oh, duckie!"),
            win=N_("Lucky duck!"),
        ),
    ),
    Character(
        "Momo",
        N_("koala"),
        "@o.o@",
        portraits.MOMO,
        N_("A sleepy koala who is in no hurry at all."),
        N_("Plays its smallest number."),
        Remarks(
            habit=N_("No hurry..."),
            escape=N_("Hanging on!"),
            doubled=N_("Two? Yawn."),
            bust=N_("Nap time."),
            sympathy=N_("Have a leaf."),
            win=N_("Did I win?"),
        ),
    ),
    Character(
        "Kiki",
        N_("frog"),
        "(ouo)",
        portraits.KIKI,
        N_("A cheeky frog who does everything twice."),
        N_("Plays a Double Play as soon as she has it."),
        Remarks(
            habit=N_("Hop, hop!"),
            escape=N_("Leapt clear!"),
            doubled=N_("My trick!"),
            bust=N_("Oh, croak!"),
            sympathy=N_("Hop back up!"),
            win=N_("Frogtastic!"),
        ),
    ),
    Character(
        "Bruno",
        N_("bear"),
        "(oYo)",
        portraits.BRUNO,
        N_("A big, gentle bear who likes things as they are."),
        N_("Plays a Hold as soon as he has it."),
        Remarks(
            habit=N_("Paws a bit."),
            escape=N_("Bear-ly!"),
            doubled=N_("Grr, twice?"),
            bust=N_("Oh, honey."),
            sympathy=N_("Bear hug?"),
            win=N_("Honey time!"),
        ),
    ),
    Character(
        "Pixel",
        N_("cat"),
        "=o.o=",
        portraits.PIXEL,
        N_("A curious cat who loves knocking things down."),
        N_("Plays her -10 right away."),
        Remarks(
            habit=N_("Tap! Down!"),
            escape=N_("Nine lives!"),
            doubled=N_("Hiss! Two?"),
            bust=N_("I meant to."),
            sympathy=N_("Aw, mew."),
            win=N_("Purr-fect!"),
        ),
    ),
    Character(
        "Ziggy",
        N_("raccoon"),
        "#o.o#",
        portraits.ZIGGY,
        N_("A rowdy raccoon who loves a loud bang."),
        N_("Slams down a 99 early."),
        Remarks(
            habit=N_("Ka-boom!"),
            escape=N_("Got away!"),
            doubled=N_("Hey, sneaky!"),
            bust=N_("Caught me!"),
            sympathy=N_("So close!"),
            win=N_("All mine!"),
        ),
    ),
    Character(
        "Tango",
        N_("penguin"),
        "/ovo\\",
        portraits.TANGO,
        N_("A dapper penguin who dances best on thin ice."),
        N_("Presses with a Double Play when the total is high."),
        Remarks(
            habit=N_("Let's dance!"),
            escape=N_("Ice cool."),
            doubled=N_("A two-step!"),
            bust=N_("I slipped!"),
            sympathy=N_("Slippy, eh?"),
            win=N_("Cha-cha-cha!"),
        ),
    ),
    Character(
        "Rocco",
        N_("dog"),
        "Uo.oU",
        portraits.ROCCO,
        N_("A loyal dog who chases anything round."),
        N_("Likes to land on a round ten."),
        Remarks(
            habit=N_("Round! Woof!"),
            escape=N_("Good dog!"),
            doubled=N_("Fetch two?"),
            bust=N_("Ruff luck."),
            sympathy=N_("Still pals?"),
            win=N_("Top dog!"),
        ),
    ),
    Character(
        "Vesper",
        N_("fox"),
        "\\o.o/",
        portraits.VESPER,
        N_("A quiet fox who is always one step ahead."),
        N_("Creeps up with small numbers."),
        Remarks(
            habit=N_("Tiptoe..."),
            escape=N_("As planned."),
            doubled=N_("How sly!"),
            bust=N_("Outfoxed!"),
            sympathy=N_("Good try."),
            win=N_("Fox wins!"),
        ),
    ),
    Character(
        "Sultan",
        N_("tiger"),
        "=oYo=",
        portraits.SULTAN,
        N_("A proud tiger who never takes a small step."),
        N_("Races ahead with his biggest number."),
        Remarks(
            habit=N_("Make way!"),
            escape=N_("A whisker!"),
            doubled=N_("You dare?"),
            bust=N_("My stripes!"),
            sympathy=N_("Brave try!"),
            win=N_("ROAAAR!"),
        ),
    ),
    Character(
        "Orla",
        N_("owl"),
        "{OvO}",
        portraits.ORLA,
        N_("A wise old owl who has counted every card."),
        N_("Copies the number that was just played."),
        Remarks(
            habit=N_("Hoo, too!"),
            escape=N_("I knew it."),
            doubled=N_("Twit, two!"),
            bust=N_("Hoo knew?"),
            sympathy=N_("Chin up!"),
            win=N_("What a hoot!"),
        ),
    ),
)
CHARACTERS = {f"cast:{character.name.lower()}": character for character in _CAST}
