"""The answers about each word, kept up to date with the log without reading all of it again."""

import threading
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from sentilemon.builder.labels.decisions import (
    Decision,
    DecisionLog,
    latest_gloss,
    now,
    ranked_votes,
    reviewer_key,
    spelling,
    standing,
)
from sentilemon.lexicon.model import Attribute, Value, Word


class Ballot(Struct, frozen=True, gc=False):
    """The answers to one question about one word."""

    word: Word
    answers: dict[str, Decision]  # those that stand, by reviewer, oldest first
    independent: dict[str, Value]  # each reviewer's value from before they could see another's
    verdict: Value | None
    disputed: bool
    probability: float | None  # when the word was first answered, and so before a model could learn it
    gloss: str | None
    withdrawn: bool  # whether all its answers came from sheets and are undone

    def is_sure(self, reviewer: str) -> bool:
        return reviewer in self.answers and bool(self.answers[reviewer].labels)


Ballots = dict[Word, Ballot]  # by `word_key`


def _ballot(history: Sequence[Decision]) -> Ballot:
    decisions = standing(history)
    answers = {each.reviewer: each for each in decisions}
    votes = Counter(each.verdict for each in reversed(decisions) if each.labels).most_common()
    return Ballot(
        spelling(decisions or history),
        answers,
        independent={name: value for name, value in _independent_values(history).items() if name in answers},
        verdict=votes[0][0] if votes else None,
        disputed=len(votes) > 1 or (len(decisions) > 1 and len(ranked_votes(decisions, Attribute.DIRECTION)) > 1),
        probability=(decisions or history)[0].probability,
        gloss=latest_gloss(decisions),
        withdrawn=all(each.undone and each.import_id for each in history),
    )


def _independent_values(history: Sequence[Decision]) -> dict[str, Value]:
    """Outside blind mode, a reviewer who has given a sure answer can see the others', so later ones do not count."""
    values: dict[str, Value] = {}
    informed = set()
    for number, each in enumerate(history):
        if each.undone and not _is_replaced_openly(each, history[number + 1 :]):
            continue
        if not each.blind and each.reviewer in values and len(values) > 1:
            informed.add(each.reviewer)
        if each.reviewer not in informed:
            values.pop(each.reviewer, None)
            if each.verdict is not None:
                values[each.reviewer] = each.verdict
    return values


def _is_replaced_openly(decision: Decision, later: Sequence[Decision]) -> bool:
    """Whether a blind answer was followed by one that was not. To undo it then settles a dispute, not a slip."""
    return decision.blind and any(each.reviewer == decision.reviewer and not each.blind for each in later)


class Tally:
    """Follows the log, which other processes may add to. Threads may share it."""

    def __init__(self, log: DecisionLog) -> None:
        self._log = log
        self._lock = threading.Lock()
        self._forget()

    def _forget(self) -> None:
        self._decisions: dict[int, Decision] = {}
        self._undone: set[int] = set()
        self._ids: dict[tuple[Word, Attribute], list[int]] = defaultdict(list)
        self._ballots: dict[Attribute, Ballots] = defaultdict(dict)
        self._names: dict[str, str] = {}

    def ballots(self, question: Attribute) -> Ballots:
        """As the log has them now."""
        with self._lock:
            self._update()
            return dict(self._ballots[question])

    def decision(self, number: int) -> Decision | None:
        with self._lock:
            self._update()
            return self._decisions.get(number)

    def name(self, reviewer: str) -> str:
        """The one spelling that the ballots have for a reviewer: the first in the log."""
        return self._names.get(reviewer_key(reviewer), reviewer)

    def _update(self) -> None:
        changed = {}
        for each in self._new_decisions():
            word, question, reviewer = each.slot
            number = each.id or 0
            self._decisions[number] = replace(each, reviewer=self._names.setdefault(reviewer, each.reviewer))
            self._ids[word, question].append(number)
            changed[word, question] = True
        for number in (self._log.undone_ids() - self._undone) & self._decisions.keys():
            self._undone.add(number)
            self._decisions[number] = undone = replace(self._decisions[number], undone=now())
            changed[undone.slot[:2]] = True
        for word, question in changed:
            self._ballots[question][word] = _ballot([self._decisions[each] for each in self._ids[word, question]])

    def _new_decisions(self) -> list[Decision]:
        if self._decisions:
            last = next(reversed(self._decisions.values()))
            found = self._log.history(last.id or 0)
            if found and found[0].time == last.time:
                return found[1:]
            self._forget()  # the file was replaced, as by a backup
        return self._log.history()
