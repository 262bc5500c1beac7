"""Find MWEs in a sequence of words."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from sentilemon.lexicon.model import PartOfSpeech, Word
from sentilemon.text import english as en
from sentilemon.text.patterns import SUBJECT_SLOT, patterns, steps
from sentilemon.text.routes import Route, route

_REACH = 8  # how far apart an expression's two rarest words may be
_BEFORE_NOUNS = en.words("a an the my your our their")  # "a clean house" cleans no house
_UBIQUITY = {
    **dict.fromkeys(en.FUNCTION_WORDS | {SUBJECT_SLOT}, 2),
    **dict.fromkeys(en.ADVERBS - {"not", "so"} | en.words("one good other get make take go time"), 1),
    **dict.fromkeys(en.COMMONEST, 3),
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
    """A key word is in no verbal MWE unless one of `partners` is in `words[place - left : place + right]`.

    It is in no fixed phrase unless it is next to one of `neighbours`. None is quicker to read than an empty set.
    """

    partners: frozenset[str] | None
    left: int
    right: int
    neighbours: frozenset[str] | None


class _Phrase(NamedTuple):
    expression: str
    words: list[str]
    key: int  # the place of its rarest word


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
        phrases = {phrase: phrase.split() for phrase in sorted(set(fixed).difference(names))}
        self._forms: dict[str, frozenset[str]] = {}
        self._candidates: dict[str, _Candidates] = {}  # filled on first need
        uses = Counter(name for each in (names | phrases).values() for name in each)
        rarity = {
            name: (_UBIQUITY.get(name.strip(), 0), (commonness or uses).get(name, 0), -len(name)) for name in uses
        }
        # The search starts from an expression's rarest word, the key word, if the second rarest, its partner, is near.
        self._rarest: dict[str, tuple[str, str]] = {}
        self._expressions: dict[str, list[str]] = {}
        for expression, each in names.items():
            if len(each) > 1:
                key, partner, *_ = *sorted(dict.fromkeys(each), key=rarity.__getitem__), each[0]
                self._rarest[expression] = key, partner
                for form in self._forms_of(key):
                    self._expressions.setdefault(form, []).append(expression)
        self._phrases: dict[str, dict[tuple[int, str], list[_Phrase]]] = {}  # by key word, then side and neighbour
        for phrase, each in phrases.items():
            if len(each) > 1:
                place = each.index(min(each, key=rarity.__getitem__))
                side = -1 if place and (place + 1 == len(each) or each[place + 1] in en.COMMONEST) else 1
                beside = self._phrases.setdefault(each[place], {})
                beside.setdefault((side, each[place + side]), []).append(_Phrase(phrase, each, place))
        self.key_words = self._expressions.keys() | self._phrases.keys()

    @staticmethod
    def _names(expression: str) -> list[str]:
        verb, *rest = steps(expression)
        return [verb.word + " ", *(step.word for step in rest)]

    def _forms_of(self, name: str) -> frozenset[str]:
        if name not in self._forms:
            self._forms[name] = frozenset([name.strip(), *self._inflected.get(name, ()), *_CLOSED_FORMS.get(name, ())])
        return self._forms[name]

    def _routes(self, expression: str) -> Iterator[Route]:
        for pattern in patterns(expression):
            names = [step.word + " " * (place == pattern.verb) for place, step in enumerate(pattern.steps)]
            key, partner = map(names.index, self._rarest[expression])
            yield route(pattern, [self._forms_of(name) for name in names], key, partner)

    def _compile(self, key_word: str) -> _Candidates:
        candidates: _Candidates = {}
        for expression in self._expressions.get(key_word, ()):
            candidate = expression, list(self._routes(expression))
            for form in self._forms_of(self._rarest[expression][1]):
                candidates.setdefault(form, []).append(candidate)
        self._candidates[key_word] = candidates
        return candidates

    def prefilter(self, key_word: str) -> Prefilter:
        candidates = self._compile(key_word)
        distances = [0, *(way.to_partner for each in candidates.values() for _, routes in each for way in routes)]
        neighbours = frozenset(word for _, word in self._phrases.get(key_word, ()))
        left, right = min(-min(distances), _REACH), min(max(distances) + 1, _REACH)
        return Prefilter(frozenset(candidates) or None, left, right, neighbours or None)

    def find(self, words: Sequence[str]) -> list[Match]:
        """The matches in lower-case `words`, in order. Of two that share a word, the longer wins."""
        places = [place for place, word in enumerate(words) if word in self._expressions]
        sightings = [(place, words[max(place - _REACH, 0) : place + _REACH]) for place in places]
        return self.find_at(list(words), sightings, range(len(words) if self._phrases else 0))

    def find_at(
        self, words: list[str], sightings: Iterable[tuple[int, Sequence[str]]], in_phrases: Iterable[int]
    ) -> list[Match]:
        """`find`, given the key words that pass their `prefilter`: of verbal MWEs with the words that it sees."""
        found = []
        for place in in_phrases:
            beside = self._phrases.get(words[place], {})
            before, after = words[place - 1], words[place + 1 - len(words)]  # past either end is the other
            for expression, own, key in beside.get((-1, before), []) + beside.get((1, after), []):
                start = place - key
                if start >= 0 and words[start : (end := start + len(own))] == own:
                    found.append(Match(expression, tuple(range(start, end)), start, True))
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
                head = positions[way.verb]
                if not (head and words[head - 1] in _BEFORE_NOUNS):
                    return Match(expression, positions, head)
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
