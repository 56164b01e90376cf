"""Says how a run starts: its seed, its stake and its first charm, as options or in a friend's line."""

import re
from typing import NamedTuple, Self

from ono99_tui.app.session import Session
from ono99_tui.characters.cast import CAST
from ono99_tui.engine.record import MAX_SEED
from ono99_tui.features.ladder.model import LADDER_KIND, climb_of
from ono99_tui.features.tour.model import CHARM_OF, STAKES, Run

CHARMS_BY_OWNER = {bot.removeprefix("cast:"): charm for bot, charm in CHARM_OF.items()}
"""This maps each name that `--with` takes to that character's charm."""


class Start(NamedTuple):
    """Holds what the player asked a new run to start with. What they left open is `None`."""

    seed: int | None = None
    stake: int | None = None
    charm: str | None = None

    @classmethod
    def read(cls, text: str) -> Self | None:
        """Return the start that a line to share or a bare seed gives, or `None` if the text has neither."""
        text = text.strip().lower()
        # More digits after a comma or a space would belong to the number, so that is no seed.
        seed = re.search(r"(?:seed\D{0,3}|^)(\d{1,20})\b(?!\W\d)", text)
        stake, owner = re.search(r"stake\D{0,3}(\d)\b", text), re.search(r"-with\W(\w+)", text)
        if not seed or int(seed[1]) > MAX_SEED or (stake and int(stake[1]) not in STAKES):
            return None
        if owner and owner[1] not in CHARMS_BY_OWNER:
            return None
        return cls(
            int(seed[1]), int(stake[1]) if stake else None, CHARMS_BY_OWNER[owner[1]] if owner else None
        )

    def run_for(self, person: int, top_stake: int) -> Run:
        """Return the new run.

        With a seed the usual stake is the first, so that everyone gets the same run.
        """
        return Run.new(person, self.stake or (top_stake if self.seed is None else 1), self.seed, self.charm)

    def contradicts(self, run: Run) -> bool:
        return any(
            asked not in (None, has)
            for asked, has in zip(self, (run.seed, run.stake, run.first_charm), strict=True)
        )


def options_for(run: Run) -> str:
    """Return the options that start the same run again."""
    owners = [f" --with {owner}" for owner, charm in CHARMS_BY_OWNER.items() if charm == run.first_charm]
    return f"--seed {run.seed} --stake {run.stake}" + "".join(owners)


def charms_won_on_the_ladder(session: Session, person: int) -> list[str]:
    """Return the charms of the characters whom a person has beaten on the ladder."""
    beaten = climb_of(person, session.games.look_up().each_outcome(person, LADDER_KIND)).beaten
    return [CHARM_OF[bot] for bot in CAST[:beaten]]
