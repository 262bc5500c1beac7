"""Find MWEs in a sequence of words."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from sentilemon.lexicon.model import PartOfSpeech, Word
from sentilemon.text import english as en
from sentilemon.text.patterns import SUBJECT_SLOT, patterns, steps, word_for_word
from sentilemon.text.routes import Route, route

_REACH = 8  # how far apart an expression's two rarest words may be
_BEFORE_NOUNS = en.words("a an the my your our their")  # "a clean house" cleans no house
_UBIQUITY = {
    **dict.fromkeys(en.FUNCTION_WORDS | {SUBJECT_SLOT}, 2),
    **dict.fromkeys(en.ADVERBS - {"not", "so"} | en.words("one good other get make take go time"), 1),
}
_CLOSED_FORMS = {
    "be ": en.BE | {"'s"},
    "have ": en.HAVE,
    "do ": en.words("does did done doing"),
    "can't ": en.words("cannot cant couldn't not n't"),
    "oneself": en.REFLEXIVES,
    SUBJECT_SLOT: en.SUBJECT_PRONOUNS | {"one", "you", "it"},
}


class Match(NamedTuple):
    expression: str
    positions: tuple[int, ...]  # of its own words, ascending; determiners and slots are not among them
    verb: int  # the position of its first word, which comes later in a passive
    is_fixed: bool = False


def word_forms(expressions: Iterable[str]) -> dict[str, list[str]]:
    """The forms that the expressions' words take. A verb's name ends in a space, since it may be a noun too."""
    from sentilemon.lexicon.inflection import Inflector

    words = [[step.word for step in steps(expression)] for expression in expressions]
    verbs = {Word(each[0], PartOfSpeech.VERB) for each in words}
    nouns = {Word(word, PartOfSpeech.NOUN) for each in words for word in each[1:] if word not in en.FUNCTION_WORDS}
    inflector = Inflector(verbs | nouns)
    forms = {verb.lemma + " ": sorted(inflector.forms(verb)) for verb in verbs}
    return forms | {noun.lemma: sorted(inflector.forms(noun)) for noun in nouns}


class Prefilter(Struct, frozen=True, array_like=True, gc=False):
    """A key word is in no MWE unless one of `partners` is in `words[place - left : place + right]`."""

    partners: frozenset[str]
    left: int
    right: int


_Candidates = dict[str, list[tuple[str, list[Route]]]]  # a key word's expressions and their routes, by partner


class Matcher:
    """Finds English verbal expressions: inflected, with gaps, filled slots, moved particles, or in the passive.

    >>> Matcher(["make up one's mind"]).find("she made up her own mind".split())
    [Match(expression="make up one's mind", positions=(1, 2, 5), verb=1, is_fixed=False)]

    `fixed` phrases are found only word for word. `forms` is a stored result of `word_forms`, which is slow.
    `commonness` ranks its names, so that the search starts from rare words. Time is linear in the number of words.
    """

    def __init__(
        self,
        expressions: Iterable[str],
        *,
        fixed: Iterable[str] = (),
        forms: Mapping[str, Collection[str]] | None = None,
        commonness: Mapping[str, int] | None = None,
    ) -> None:
        names = {expression: self._names(expression) for expression in expressions}
        self._inflected = word_forms(names) if forms is None else forms
        self._fixed = frozenset(fixed).difference(names)
        self._forms: dict[str, frozenset[str]] = {}
        self._candidates: dict[str, _Candidates] = {}  # filled on first need
        names |= {phrase: phrase.split() for phrase in sorted(self._fixed)}
        uses = Counter(name for each in names.values() for name in each)
        rarity = {
            name: (_UBIQUITY.get(name.strip(), 0), (commonness or uses).get(name, 0), -len(name)) for name in uses
        }
        # The search starts from an expression's rarest word, the key word, if the second rarest, its partner, is near.
        self._rarest: dict[str, tuple[str, str]] = {}
        self.key_words: dict[str, list[str]] = {}
        for expression, each in names.items():
            if len(each) > 1:
                key, partner, *_ = *sorted(dict.fromkeys(each), key=rarity.__getitem__), each[0]
                self._rarest[expression] = key, partner
                for form in self._forms_of(key, expression):
                    self.key_words.setdefault(form, []).append(expression)

    @staticmethod
    def _names(expression: str) -> list[str]:
        verb, *rest = steps(expression)
        return [verb.word + " ", *(step.word for step in rest)]

    def _forms_of(self, name: str, expression: str) -> frozenset[str]:
        if expression in self._fixed:
            return frozenset([name])
        if name not in self._forms:
            self._forms[name] = frozenset([name.strip(), *self._inflected.get(name, ()), *_CLOSED_FORMS.get(name, ())])
        return self._forms[name]

    def _routes(self, expression: str) -> Iterator[Route]:
        is_fixed = expression in self._fixed
        for pattern in [word_for_word(expression)] if is_fixed else patterns(expression):
            verb = None if is_fixed else pattern.verb
            names = [step.word + " " * (place == verb) for place, step in enumerate(pattern.steps)]
            key, partner = map(names.index, self._rarest[expression])
            yield route(pattern, [self._forms_of(name, expression) for name in names], key, partner)

    def _compile(self, key_word: str) -> _Candidates:
        candidates: _Candidates = {}
        for expression in self.key_words[key_word]:
            candidate = expression, list(self._routes(expression))
            for form in self._forms_of(self._rarest[expression][1], expression):
                candidates.setdefault(form, []).append(candidate)
        self._candidates[key_word] = candidates
        return candidates

    def prefilter(self, key_word: str) -> Prefilter:
        candidates = self._compile(key_word)
        distances = [0, *(way.to_partner for each in candidates.values() for _, routes in each for way in routes)]
        return Prefilter(frozenset(candidates), min(-min(distances), _REACH), min(max(distances) + 1, _REACH))

    def find(self, words: Sequence[str]) -> list[Match]:
        """The matches in lower-case `words`, in order. Of two that share a word, the longer wins."""
        places = (place for place, word in enumerate(words) if word in self.key_words)
        return self.find_at(words, [(place, words[max(place - _REACH, 0) : place + _REACH]) for place in places])

    def find_at(self, words: Sequence[str], sightings: Iterable[tuple[int, Sequence[str]]]) -> list[Match]:
        """`find`, given the positions of the key words, each with the words around it that its `prefilter` sees."""
        found = []
        for place, nearby in sightings:
            candidates = self._candidates.get(words[place]) or self._compile(words[place])
            for partner in candidates.keys() & nearby:
                for expression, routes in candidates[partner]:
                    if match := self._match(expression, routes, words, place):
                        found.append(match)
        return _without_overlaps(found) if len(found) > 1 else found

    def _match(self, expression: str, routes: Iterable[Route], words: Sequence[str], place: int) -> Match | None:
        for way in routes:
            if positions := way.walk(words, place):
                head, is_fixed = positions[way.verb], expression in self._fixed
                if is_fixed or not (head and words[head - 1] in _BEFORE_NOUNS):
                    return Match(expression, positions, head, is_fixed)
        return None


def _without_overlaps(matches: Iterable[Match]) -> list[Match]:
    def strength(match: Match) -> tuple[int, int, bool, int, str]:
        spread = match.positions[-1] - match.positions[0]
        return -len(match.positions), spread, match.is_fixed, -len(match.expression), match.expression

    kept = []
    taken: set[int] = set()
    for match in sorted(matches, key=strength):
        if taken.isdisjoint(match.positions):
            taken.update(match.positions)
            kept.append(match)
    return sorted(kept, key=lambda match: match.positions)
