"""Which word a reviewer sees next."""

import zlib

from sentilemon.builder.labels.decisions import UNSURE, Decision
from sentilemon.lexicon.model import Attribute, Word
from sentilemon.review.ballots import Ballots
from sentilemon.review.candidates import Candidates, Score
from sentilemon.review.selection import Order, Selection, Show


def confidence(question: Attribute, probability: float) -> float:
    """Shifters are searched for, so only a yes counts as confident. Of the views, either does."""
    return max(probability, 1 - probability) if question is Attribute.VIEW else probability


def _age(decision: Decision) -> tuple[object, ...]:
    return decision.time, decision.id


class Queue:
    """The selected candidates, and the answers about them. Words are given by their `word_key`."""

    def __init__(self, selection: Selection, candidates: Candidates, ballots: Ballots) -> None:
        self.selection = selection
        self.question = candidates.question
        self.pool = candidates.pool(selection.pool)
        self.order = selection.order or selection.default_order
        scores = candidates.pools[self.pool] if self.pool else {}
        if selection.pos:
            scores = {word: score for word, score in scores.items() if word.pos is selection.pos}
            ballots = {word: ballot for word, ballot in ballots.items() if word.pos is selection.pos}
        self.ballots = {word: ballot for word, ballot in ballots.items() if ballot.answers}
        self.own = {word: own for word, each in self.ballots.items() if (own := each.answers.get(selection.reviewer))}
        # A reviewed word leaves the scores at the next bootstrap or build, but other reviewers may still answer it.
        self.scores = {
            word: Score(ballot.word, 0.5 if ballot.probability is None else ballot.probability, shifts=False)
            for word, ballot in ballots.items()
            if word not in scores and not ballot.withdrawn
        }
        self.scores.update(scores)
        self.waiting = self._waiting()

    def _waiting(self) -> list[Word]:
        match self.selection.show:
            case Show.UNANSWERED:
                return [word for word in self.scores if word not in self.own]
            case Show.UNTOUCHED:
                return [word for word in self.scores if word not in self.ballots]
            case Show.SECOND_OPINION:
                return [word for word in self.ballots if word not in self.own]
            case Show.UNSURE:
                return [word for word, own in self.own.items() if own.answer == UNSURE]

    def last_answer(self) -> Decision | None:
        return max(self.own.values(), key=_age, default=None)

    def likely_shifters(self) -> int:
        """How many of the waiting words are predicted to shift."""
        return sum(self.scores[word].shifts for word in self.waiting)

    def next_word(self) -> Word | None:
        """As its source spells it."""
        if not self.waiting:
            return None
        if self.selection.show is Show.UNSURE:  # oldest first, so that a word one is still unsure of goes to the back
            return self.scores[min(self.waiting, key=lambda word: _age(self.own[word]))].word
        return self.scores[min(self.waiting, key=self._rank)].word

    def _rank(self, word: Word) -> float:
        match self.order:
            case Order.CONFIDENCE:
                return -confidence(self.question, self.scores[word].probability)
            case Order.UNCERTAINTY:
                return abs(self.scores[word].probability - 0.5)
            case Order.FREQUENCY:
                return -self.scores[word].frequency
            case Order.RANDOM:
                return zlib.crc32((word.pos + word.lemma).encode())
