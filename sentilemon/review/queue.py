"""Which word a reviewer sees next."""

import zlib
from collections.abc import Sequence

from sentilemon.builder.labels.decisions import UNSURE, Decision, standing
from sentilemon.lexicon.model import Attribute, Word
from sentilemon.review.candidates import Candidates, Probabilities
from sentilemon.review.selection import Order, Selection, Show


def confidence(question: Attribute, probability: float) -> float:
    """Shifters are searched for, so only a yes counts as confident. Of the views, either does."""
    return probability if question is Attribute.SHIFTER else max(probability, 1 - probability)


class Queue:
    """The selected candidates, and the decisions about them."""

    def __init__(self, selection: Selection, candidates: Candidates, history: Sequence[Decision]) -> None:
        self.selection = selection
        self.question = candidates.question
        self.pool = candidates.pool(selection.pool)
        self.order = selection.order or selection.default_order
        history = [each for each in history if each.question is self.question and selection.pos in (None, each.pos)]
        self.decisions = standing(history)
        self.own = [each for each in self.decisions if each.reviewer == selection.reviewer]
        # A reviewed word leaves the scores at the next bootstrap or build, but other reviewers may still answer it.
        reviewed = {each.word: 0.5 if each.probability is None else each.probability for each in history}
        scores = candidates.pools[self.pool] if self.pool else {}
        selected = {word: p for word, p in scores.items() if word.pos is selection.pos} if selection.pos else scores
        self.probabilities: Probabilities = {**reviewed, **selected}
        self.waiting = self._waiting()

    def _waiting(self) -> list[Word]:
        answered = {each.word for each in self.own}
        touched = {each.word for each in self.decisions}
        match self.selection.show:
            case Show.UNANSWERED:
                return [word for word in self.probabilities if word not in answered]
            case Show.UNTOUCHED:
                return [word for word in self.probabilities if word not in touched]
            case Show.SECOND_OPINION:
                return sorted(touched - answered)
            case Show.UNSURE:
                return [each.word for each in self.own if each.answer == UNSURE]

    def likely_shifters(self) -> int:
        """How many of the waiting words are predicted to shift."""
        if self.question is not Attribute.SHIFTER:
            return 0
        return sum(self.probabilities[word] >= 0.5 for word in self.waiting)

    def next_word(self) -> Word | None:
        if self.selection.show is Show.UNSURE:  # oldest first, so that a word one is still unsure of goes to the back
            return next(iter(self.waiting), None)
        return min(self.waiting, key=self._rank, default=None)

    def _rank(self, word: Word) -> float:
        match self.order:
            case Order.CONFIDENCE:
                return -confidence(self.question, self.probabilities[word])
            case Order.UNCERTAINTY:
                return abs(self.probabilities[word] - 0.5)
            case Order.RANDOM:
                return zlib.crc32(f"{word.pos}{word.lemma}".encode())
