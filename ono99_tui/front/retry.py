"""A second try at a position from a review."""

from ono99_tui.coach.judge import MISTAKE
from ono99_tui.coach.review import Decision
from ono99_tui.front.choosing import Asked, CardChoice, Remark, Tone
from ono99_tui.text import _
from ono99_tui.text.names import card_name


class RetryChoice(CardChoice):
    """Each card gets a verdict and stays in the hand, so that the player can try them all."""

    def __init__(self, decision: Decision, asked: Asked) -> None:
        super().__init__(asked._replace(sums=False))
        self._decision = decision
        words = _("Your turn again. Last time you chose the {card}. Can you do better?")
        self.remark = Remark(words.format(card=card_name(decision.played)), Tone.INVITING)

    def pick(self, slot: int) -> bool:
        card, ranking = self.view.hand[slot], self._decision.ranking
        good = card in self.view.legal and ranking.loss(card) < MISTAKE
        if card not in self.view.legal:
            words = self.asked.narrator.explain(self.view, card)
        elif card is ranking.best:
            words = _("Yes! That is the coach's choice too.")
        elif good:
            words = _("Good: that is about as strong as the coach's choice.")
        else:
            words = _("There is a better card. Try again.")
        self.remark, self.ranking = Remark(words, Tone.INVITING), ranking if good else None
        return False
