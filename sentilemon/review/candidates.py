"""The words that wait for an answer, and what the page says about each."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sentilemon.builder.labels.columns import word_key
from sentilemon.builder.labels.decisions import DECISIONS, DETAILS
from sentilemon.builder.labels.scores import own_scores, scores_path, training_words
from sentilemon.lexicon.editions import find_edition
from sentilemon.lexicon.model import (
    Assertion,
    Attribute,
    Entry,
    Evidence,
    PartOfSpeech,
    Polarity,
    View,
    Word,
    lookup_key,
)
from sentilemon.lexicon.reader import Lexicon
from sentilemon.lexicon.resolution import contradicts
from sentilemon.review.ballots import Ballots
from sentilemon.review.selection import Pool, Task


class Score(NamedTuple):
    word: Word
    probability: float  # of yes, of speaker, or of the polarity
    shifts: bool  # by the model's own threshold
    frequency: int = 0


Scores = Mapping[Word, Score]  # by `word_key`


class Candidate(NamedTuple):
    word: Word
    suggestion: Assertion | None
    detail: Assertion | None  # the suggestion's direction or strength
    others: list[Assertion]  # what the edition says about the word's other attributes
    gloss: str | None  # from the user's own files
    definitions: list[tuple[str, tuple[str, ...]]]  # each with its examples

    @property
    def probability(self) -> float | None:
        if self.suggestion is None or self.suggestion.evidence is Evidence.HUMAN:
            return None
        given = self.suggestion
        return _score(self.word, given.attribute, given.value, given.probability).probability


def _score(word: Word, question: Attribute, value: object, probability: float | None, frequency: int = 0) -> Score:
    """A model label has no probability, and counts as certain."""
    if probability is None:
        probability = float(question not in (Attribute.SHIFTER, Attribute.VIEW) or value in (True, View.SPEAKER))
    return Score(word, probability, question is Attribute.SHIFTER and value == 1, frequency)


def _suggestion(assertions: Iterable[Assertion], attribute: Attribute) -> Assertion | None:
    """A person's label, or else the first. Published decisions are left out: they would sway the next reviewer."""
    fitting = (each for each in assertions if each.attribute is attribute and each.source != DECISIONS.id)
    return min(fitting, key=lambda each: each.evidence is not Evidence.HUMAN, default=None)


def _fits(detail: Assertion, suggestion: Assertion | None) -> bool:
    return suggestion is not None and not contradicts(detail, {suggestion.attribute: suggestion})


class Candidates:
    """What an edition and the user's latest scores say about one question."""

    def __init__(self, question: Attribute, lexicon: Lexicon) -> None:
        self.question = question
        self.lexicon = lexicon
        self._own = {word_key(record.word): record for record in own_scores(question)}
        self.pools = self._read_pools()

    def _read_pools(self) -> dict[Pool, Scores]:
        """The pools that have a word which people have not labelled. Common words come first."""
        name = self.question
        rows = self.lexicon.select(
            f"SELECT lemma, pos, language, {name}, {name}_evidence, {name}_probability, frequency FROM entries "
            f"WHERE {name} IS NOT NULL ORDER BY frequency DESC, entry"
        )
        by_evidence: dict[str, dict[Word, Score]] = {evidence: {} for evidence in Evidence}
        for lemma, pos, language, value, evidence, probability, frequency in rows:
            if value == Polarity.NEUTRAL or (name is Attribute.DESIRABILITY and not value):
                continue  # most words are, and would bury the rest
            word = Word(lemma, PartOfSpeech(pos), language)
            by_evidence[evidence][word_key(word)] = _score(word, name, value, probability, frequency)
        labelled = by_evidence[Evidence.HUMAN].keys() | map(word_key, training_words(name))
        own = {
            key: _score(record.word, name, score.value, score.probability)
            for key, record in self._own.items()
            if (score := _suggestion(record.assertions, name)) and key not in labelled
        }
        pools = {
            Pool.BOOTSTRAP: own,
            Pool.PREDICTED: by_evidence[Evidence.PREDICTED],
            Pool.MODEL_LABELLED: by_evidence[Evidence.MODEL_LABELLED],
        }
        return {pool: words for pool, words in pools.items() if words}

    def pool(self, wanted: Pool | None) -> Pool | None:
        """The wanted pool if it has words, or else the first that does."""
        return wanted if wanted in self.pools else next(iter(self.pools), None)

    def knows(self, word: Word) -> bool:
        return word_key(word) in self._own or self._entry(word) is not None

    def find(self, term: str, ballots: Ballots) -> list[Word]:
        """The words that a reviewer may mean by `term`: those of the edition, of the scores and of earlier answers."""
        wanted = lookup_key(term)
        found = {word_key(entry.word): entry.word for entry in self.lexicon.lookup(term)}
        for others in (self._own, ballots):
            for key, other in others.items():
                if lookup_key(key.lemma) == wanted:
                    found.setdefault(key, other.word)
        return list(found.values())

    def describe(self, word: Word, pool: Pool | None, ballots: Ballots) -> Candidate:
        key = word_key(word)
        entry, own = self._entry(word), self._own.get(key)
        described = [each for each in ((own, entry) if pool is Pool.BOOTSTRAP else (entry, own)) if each]
        assertions = [each for source in described for each in source.assertions]
        reviewed_gloss = ballots[key].gloss if key in ballots else None
        glosses: dict[str, tuple[str, ...]] = {reviewed_gloss: ()} if reviewed_gloss else {}
        glosses |= {each.definition: tuple(filter(None, [each.example])) for each in described if each.definition}
        senses = {each.definition: each.examples for source in described for each in source.senses if each.definition}
        suggestion, detail = _suggestion(assertions, self.question), DETAILS.get(self.question)
        fitting = (each for each in assertions if each.attribute is detail and _fits(each, suggestion))
        unshown = (self.question, detail, Attribute.NEAREST_SYNSET)
        return Candidate(
            word,
            suggestion=suggestion,
            detail=_suggestion(fitting, detail) if detail else None,
            others=[each for each in (entry.chosen if entry else ()) if each.attribute not in unshown],
            gloss=reviewed_gloss or (own.definition if own else None),
            definitions=list((glosses | senses).items()),
        )

    def _entry(self, word: Word) -> Entry | None:
        variants = (each for each in self.lexicon.lookup(word.lemma) if word_key(each.word) == word_key(word))
        return self.lexicon.entry(word.id) or next(variants, None)


def latest_candidates(question: Attribute, edition: str | None = None) -> Candidates:
    """Read again whenever `bootstrap` or `build` has run since the last call."""
    scores = scores_path(question)
    return _read(question, find_edition(edition or "current"), scores, scores.exists() and scores.stat().st_mtime_ns)


@lru_cache(maxsize=len(Task))
def _read(question: Attribute, edition: Path, *_scores_version: object) -> Candidates:
    return Candidates(question, Lexicon(edition))
