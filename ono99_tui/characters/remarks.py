"""Lists what the characters say. It is only data, and is not imported until one of them speaks."""

from typing import NamedTuple

from ono99_tui.i18n import N_


class Remarks(NamedTuple):
    """Holds all that one character can say.

    A remark at a seat has at most 12 cells, because a small seat has 14 and the quotes take two.
    """

    at_the_seat: dict[str, tuple[str, ...]]
    """These remarks are shown at the character's seat during play. The key is the occasion."""
    bust_again: str
    """This is shown at the seat too, when the character busts against someone who leads it in wins."""
    won: tuple[str, ...]
    lost: tuple[str, ...]
    """This and `won` are the character's closing words, which are shown with the result."""
    won_ahead: str
    won_behind: str
    lost_ahead: str
    lost_behind: str
    """These four closing lines mention the score after the game.

    In them, `mine` is the character's wins and `yours` is the player's.
    """


REMARKS = {
    "Pompom": Remarks(
        {
            "habit": (N_("Can't wait!"), N_("Me first!"), N_("Now! Now!")),
            "escape": (N_("Hop! Safe!"), N_("Boing! Phew!"), N_("By an ear!")),
            "doubled": (N_("Two hops?"), N_("Two? Whee!"), N_("Ears up!")),
            "bust": (N_("Oh, carrots!"), N_("Oopsy-hop!"), N_("Too hasty!")),
            "sympathy": (N_("Need a hug?"), N_("Carrot?"), N_("Poor you!")),
            "win": (N_("Hop hooray!"), N_("Boing boing!"), N_("Me? Yippee!")),
        },
        bust_again=N_("Flop again!"),
        won=(
            N_("I won! I won! Quick, deal again!"),
            N_("Carrots for everyone!"),
            N_("I can't stop bouncing!"),
        ),
        lost=(
            N_("Over already? That was fun!"),
            N_("I hopped before I looked."),
            N_("You won! Can we go again? Now?"),
        ),
        won_ahead=N_("{mine} to {yours}! Am I really ahead?"),
        won_behind=N_("That's {mine} for me! Wait for me!"),
        lost_ahead=N_("I still have {mine}! Catch me!"),
        lost_behind=N_("{yours} for you? You hop so fast!"),
    ),
    "Quack": Remarks(
        {
            "habit": (N_("About turn!"), N_("Other way!"), N_("This way?")),
            "escape": (N_("Ducked it!"), N_("Still dry!"), N_("Afloat!")),
            "doubled": (N_("Quack quack?"), N_("Who, me?"), N_("Two what?")),
            "bust": (N_("Splash!"), N_("Bottoms up!"), N_("Glub glub.")),
            "sympathy": (N_("Oh, duckie!"), N_("Bread crumb?"), N_("Paddle on!")),
            "win": (N_("Lucky duck!"), N_("Quackers!"), N_("Is it over?")),
        },
        bust_again=N_("Wet again!"),
        won=(
            N_("I swam the wrong way and came first!"),
            N_("I won? Which game was this?"),
            N_("This calls for a splash!"),
        ),
        lost=(
            N_("Oh, the finish was that way?"),
            N_("Never mind. Water off my back!"),
            N_("You had all your ducks in a row."),
        ),
        won_ahead=N_("{mine} to {yours}. Or is it the other way round?"),
        won_behind=N_("That makes {mine} for me. I think."),
        lost_ahead=N_("I have {mine} and you {yours}. How did that happen?"),
        lost_behind=N_("You have won {yours}! I'll paddle after you."),
    ),
    "Momo": Remarks(
        {
            "habit": (N_("No hurry..."), N_("Tiny step."), N_("Slowly...")),
            "escape": (N_("Hanging on!"), N_("Still comfy."), N_("Was it 99?")),
            "doubled": (N_("Two? Yawn."), N_("Both? Now?"), N_("Such work...")),
            "bust": (N_("Nap time."), N_("Dozed off."), N_("Zzz... oh.")),
            "sympathy": (N_("Have a leaf."), N_("Rest a bit."), N_("There, there")),
            "win": (N_("Did I win?"), N_("Mm, cosy."), N_("Yay... zzz.")),
        },
        bust_again=N_("Another nap."),
        won=(
            N_("Slow and sleepy wins the race."),
            N_("Lovely. Wake me for the next one."),
            N_("I dreamt that I won. Oh, I did?"),
        ),
        lost=(
            N_("Well played. Is it bedtime now?"),
            N_("I only shut my eyes for a moment."),
            N_("You win. Have my softest branch."),
        ),
        won_ahead=N_("{mine} to {yours}, and I was hardly awake."),
        won_behind=N_("That's {mine} for me. I'll get there."),
        lost_ahead=N_("I have {mine} already. That earns a nap."),
        lost_behind=N_("{yours} for you. Don't you ever sleep?"),
    ),
    "Kiki": Remarks(
        {
            "habit": (N_("Hop, hop!"), N_("Twice! Ha!"), N_("Ribbit, two!")),
            "escape": (N_("Leapt clear!"), N_("Lily pad!"), N_("Slippery me!")),
            "doubled": (N_("My trick!"), N_("Copycat!"), N_("Ooh, two!")),
            "bust": (N_("Oh, croak!"), N_("Belly flop!"), N_("Plop, plop.")),
            "sympathy": (N_("Hop back up!"), N_("Want a fly?"), N_("Oops, oops!")),
            "win": (N_("Frogtastic!"), N_("Yay, yay!"), N_("Pond party!")),
        },
        bust_again=N_("Plop again!"),
        won=(
            N_("I won, I won! So nice I said it twice."),
            N_("Queen of the pond, that's me!"),
            N_("One hop ahead! Again, again?"),
        ),
        lost=(
            N_("Well done, well done! I mean both."),
            N_("You leapt right over me!"),
            N_("I have a frog in my throat. Good game!"),
        ),
        won_ahead=N_("{mine} to {yours}! Hop to it!"),
        won_behind=N_("That's {mine} for me. Here I hop!"),
        lost_ahead=N_("Cheeky! But I still have {mine}."),
        lost_behind=N_("{yours} for you? I want double that!"),
    ),
    "Bruno": Remarks(
        {
            "habit": (N_("Paws a bit."), N_("Stay put."), N_("Fine as is.")),
            "escape": (N_("Bear-ly!"), N_("Thick fur!"), N_("Steady now.")),
            "doubled": (N_("Grr, twice?"), N_("Both paws?"), N_("Oh, bother.")),
            "bust": (N_("Oh, honey."), N_("Bees! Ouch!"), N_("Big tumble.")),
            "sympathy": (N_("Bear hug?"), N_("Some honey?"), N_("Sit by me.")),
            "win": (N_("Honey time!"), N_("Sweet!"), N_("Happy bear.")),
        },
        bust_again=N_("Stung again!"),
        won=(
            N_("Sit down, there is honey for us all."),
            N_("I sat still, and it all worked out."),
            N_("A good game, and now a good nap."),
        ),
        lost=(
            N_("That earns you a big bear hug."),
            N_("To lose to you, I can bear."),
            N_("You moved a whole bear. Well done."),
        ),
        won_ahead=N_("{mine} to {yours}. Let's keep it like that."),
        won_behind=N_("That's {mine} in my honey pot."),
        lost_ahead=N_("I have {mine}, so I can share."),
        lost_behind=N_("{yours} for you. I'm proud of you, cub."),
    ),
    "Pixel": Remarks(
        {
            "habit": (N_("Tap! Down!"), N_("Off it goes!"), N_("Oops, a paw.")),
            "escape": (N_("Nine lives!"), N_("On my feet!"), N_("Still purry.")),
            "doubled": (N_("Hiss! Two?"), N_("Two mice?"), N_("How rude!")),
            "bust": (N_("I meant to."), N_("Fur ball!"), N_("Not my fault")),
            "sympathy": (N_("Aw, mew."), N_("Head bump?"), N_("Have my yarn")),
            "win": (N_("Purr-fect!"), N_("Me-wow!"), N_("Cream, now!")),
        },
        bust_again=N_("A life less."),
        won=(N_("The cat got the cream."), N_("You may stroke me now."), N_("Everything fell down but me.")),
        lost=(
            N_("I let you win. Probably."),
            N_("Well played. I'll be in my box."),
            N_("Curious! How did you do that?"),
        ),
        won_ahead=N_("{mine} to {yours}. Purr, purr."),
        won_behind=N_("That's {mine}. I'm about to pounce."),
        lost_ahead=N_("I have {mine}, and lives to spare."),
        lost_behind=N_("{yours} for you? I wasn't counting."),
    ),
    "Ziggy": Remarks(
        {
            "habit": (N_("Ka-boom!"), N_("Bang!"), N_("Crash! Ha!")),
            "escape": (N_("Got away!"), N_("Can't get me"), N_("Slipped out!")),
            "doubled": (N_("Hey, sneaky!"), N_("Two bangs?"), N_("A hold-up!")),
            "bust": (N_("Caught me!"), N_("In the bin!"), N_("Backfired!")),
            "sympathy": (N_("So close!"), N_("What a bang!"), N_("Snack, pal?")),
            "win": (N_("All mine!"), N_("Jackpot!"), N_("Fireworks!")),
        },
        bust_again=N_("Nabbed again"),
        won=(
            N_("Bang the bin lids, I won!"),
            N_("I pinched that one from under your nose!"),
            N_("Was that loud enough for you?"),
        ),
        lost=(
            N_("Caught with my paw in the bin!"),
            N_("At least I went out with a bang!"),
            N_("You stole my win! Want to join my gang?"),
        ),
        won_ahead=N_("{mine} to {yours}! What a haul!"),
        won_behind=N_("That's {mine} in my sack. More to come!"),
        lost_ahead=N_("Take it. I have {mine} stashed away."),
        lost_behind=N_("{yours} for you? Who's the bandit here?"),
    ),
    "Tango": Remarks(
        {
            "habit": (N_("Let's dance!"), N_("Your step!"), N_("And twirl!")),
            "escape": (N_("Ice cool."), N_("Thin ice!"), N_("Glide on by.")),
            "doubled": (N_("A two-step!"), N_("A duet!"), N_("Quickstep!")),
            "bust": (N_("I slipped!"), N_("Crack! Brr!"), N_("Wrong foot!")),
            "sympathy": (N_("Slippy, eh?"), N_("Fine form!"), N_("Take my wing")),
            "win": (N_("Cha-cha-cha!"), N_("Encore!"), N_("I bow.")),
        },
        bust_again=N_("Cold again!"),
        won=(
            N_("Thank you for this dance."),
            N_("And not a crease in my suit."),
            N_("The thinner the ice, the finer the dance."),
        ),
        lost=(
            N_("You swept me off my flippers."),
            N_("Such footwork! I take my hat off."),
            N_("Next time, may I lead?"),
        ),
        won_ahead=N_("{mine} to {yours}. It seems that I lead."),
        won_behind=N_("That's {mine}. I'm finding my rhythm."),
        lost_ahead=N_("One slip, after {mine} fine steps."),
        lost_behind=N_("{yours} for you. The floor is yours."),
    ),
    "Rocco": Remarks(
        {
            "habit": (N_("Round! Woof!"), N_("A ball!"), N_("Nice, round!")),
            "escape": (N_("Good dog!"), N_("Shook it off"), N_("Off the lead")),
            "doubled": (N_("Fetch two?"), N_("Two sticks!"), N_("Woof woof?")),
            "bust": (N_("Ruff luck."), N_("Dropped it!"), N_("Awoo...")),
            "sympathy": (N_("Still pals?"), N_("Paw?"), N_("Have my bone")),
            "win": (N_("Top dog!"), N_("Wag, wag!"), N_("Treat time!")),
        },
        bust_again=N_("Ruff again!"),
        won=(
            N_("Good dog. Again?"),
            N_("I fetched the win! Throw another!"),
            N_("My tail won't stop wagging!"),
        ),
        lost=(
            N_("You won! That's my best friend!"),
            N_("I was chasing my own tail."),
            N_("You taught this dog a new trick."),
        ),
        won_ahead=N_("{mine} to {yours}! Who's a good dog?"),
        won_behind=N_("That's {mine}. I'm on your trail!"),
        lost_ahead=N_("Keep it. I have {mine} buried in the garden."),
        lost_behind=N_("{yours} for you. You lead the pack!"),
    ),
    "Vesper": Remarks(
        {
            "habit": (N_("Tiptoe..."), N_("Softly now."), N_("Step by step")),
            "escape": (N_("As planned."), N_("Back door."), N_("Not today.")),
            "doubled": (N_("How sly!"), N_("I saw that."), N_("A trap? Hm.")),
            "bust": (N_("Outfoxed!"), N_("Well, well."), N_("My own trap!")),
            "sympathy": (N_("Good try."), N_("Nearly sly."), N_("Next time.")),
            "win": (N_("Fox wins!"), N_("Quietly done"), N_("Naturally.")),
        },
        bust_again=N_("You again!"),
        won=(
            N_("You never heard me coming."),
            N_("Small steps go a long way."),
            N_("You were close. I was closer."),
        ),
        lost=(
            N_("Outfoxed, fair and square."),
            N_("I had three plans. You had four."),
            N_("Are you sure that you're not a fox?"),
        ),
        won_ahead=N_("{mine} to {yours}. Just as I planned."),
        won_behind=N_("That's {mine}. Do look behind you."),
        lost_ahead=N_("Clever. But I have not forgotten my {mine}."),
        lost_behind=N_("{yours} for you. I need a new plan."),
    ),
    "Sultan": Remarks(
        {
            "habit": (N_("Make way!"), N_("Bigger!"), N_("Giant leap!")),
            "escape": (N_("A whisker!"), N_("No scratch!"), N_("Untamed!")),
            "doubled": (N_("You dare?"), N_("Only two?"), N_("How bold!")),
            "bust": (N_("My stripes!"), N_("Mew. Ahem."), N_("My crown!")),
            "sympathy": (N_("Brave try!"), N_("Rise, friend"), N_("Nobly done.")),
            "win": (N_("ROAAAR!"), N_("All hail me!"), N_("I reign!")),
        },
        bust_again=N_("Not again!"),
        won=(
            N_("The jungle has but one king."),
            N_("You fought well. You may feast with me."),
            N_("Great leaps make great tigers."),
        ),
        lost=(
            N_("You have earned your stripes."),
            N_("A tiger bows to few. I bow to you."),
            N_("Take the throne. I kept it warm."),
        ),
        won_ahead=N_("{mine} to {yours}. As befits a king."),
        won_behind=N_("That's {mine}. I'm coming for my throne."),
        lost_ahead=N_("A king with {mine} can spare you one."),
        lost_behind=N_("{yours} for you. Roar, you've earned it!"),
    ),
    "Orla": Remarks(
        {
            "habit": (N_("Hoo, too!"), N_("Likewise."), N_("An echo!")),
            "escape": (N_("I knew it."), N_("I counted."), N_("Silent wings")),
            "doubled": (N_("Twit, two!"), N_("Well timed."), N_("Two? Wise.")),
            "bust": (N_("Hoo knew?"), N_("Miscounted!"), N_("My feathers!")),
            "sympathy": (N_("Chin up!"), N_("Now you know"), N_("It happens.")),
            "win": (N_("What a hoot!"), N_("It adds up."), N_("Owl's well.")),
        },
        bust_again=N_("Hoo, again?"),
        won=(
            N_("Count the cards, and the cards count on you."),
            N_("You grow wiser with every game."),
            N_("You made an old owl think. Thank you."),
        ),
        lost=(
            N_("I counted every card, but I did not count on you."),
            N_("I have nothing left to teach you."),
            N_("In all my years, seldom a finer game."),
        ),
        won_ahead=N_("{mine} to {yours}. Patience, young one."),
        won_behind=N_("That's {mine}. An old owl still learns."),
        lost_ahead=N_("I have {mine}, yet it's this one I'll remember."),
        lost_behind=N_("{yours} for you. Now you are the wise one."),
    ),
}
