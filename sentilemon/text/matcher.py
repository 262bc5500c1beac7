"""Find MWEs in a sequence of words."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from sentilemon.lexicon.model import PartOfSpeech, Word
from sentilemon.text import english as en
from sentilemon.text.patterns import SUBJECT_SLOT, Gap, patterns, steps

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


def word_forms(expressions: Iterable[str], *, lemmatized: bool = False) -> dict[str, list[str]]:
    """The forms that the expressions' words take. A verb's name ends in a space, since it may be a noun too."""
    import simplemma

    from sentilemon.lexicon.inflection import Inflector

    words = [[step.word for step in steps(expression)] for expression in expressions]
    verbs = {Word(each[0], PartOfSpeech.VERB) for each in words}
    nouns = {Word(word, PartOfSpeech.NOUN) for each in words for word in each[1:] if word not in en.FUNCTION_WORDS}
    inflector = Inflector(verbs | nouns)
    forms = {verb.lemma + " ": sorted(inflector.forms(verb)) for verb in verbs}
    for noun in nouns:
        forms[noun.lemma] = sorted(
            {simplemma.lemmatize(noun.lemma, "en").lower()} if lemmatized else inflector.forms(noun)
        )
    return forms


class _Route(NamedTuple):
    """A pattern, walked outwards from its key word."""

    left: tuple[tuple[Gap, Collection[str]], ...]
    right: tuple[tuple[Gap, Collection[str]], ...]
    verb: int


class Matcher:
    """Finds English verbal expressions: inflected, with gaps, filled slots, moved particles, or in the passive.

    >>> Matcher(["make up one's mind"]).find("she made up her own mind".split())
    [Match(expression="make up one's mind", positions=(1, 2, 5), verb=1, is_fixed=False)]

    `fixed` phrases are found only word for word. Set `lemmatized` if `find` gets lemmas, so that "spill the bean"
    matches. `forms` is a stored result of `word_forms`, which saves loading the lemmatizer.
    `commonness` ranks its names, so that the search starts from rare words. Time is linear in the number of words.
    """

    def __init__(
        self,
        expressions: Iterable[str],
        *,
        fixed: Iterable[str] = (),
        lemmatized: bool = False,
        forms: Mapping[str, Collection[str]] | None = None,
        commonness: Mapping[str, int] | None = None,
    ) -> None:
        names = {expression: self._names(expression) for expression in expressions}
        self._forms = word_forms(names, lemmatized=lemmatized) if forms is None else forms
        self._fixed = {phrase: phrase.split() for phrase in fixed if phrase not in names}
        names |= self._fixed
        uses = Counter(name for each in names.values() for name in each)
        rarity = {
            name: (_UBIQUITY.get(name.strip(), 0), (commonness or uses).get(name, 0), -len(name)) for name in uses
        }
        # Nearly every word is turned away by the first lookup, and nearly every other one by the second.
        self._index: dict[str, dict[str, tuple[str, ...]]] = {}
        self._keys: dict[str, str] = {}
        self._routes: dict[str, list[_Route]] = {}  # filled on first need
        for expression, each in names.items():
            if len(each) > 1:
                key, partner, *_ = *sorted(dict.fromkeys(each), key=rarity.__getitem__), each[0]
                self._keys[expression] = key
                for key_form in self._forms_of(key, expression):
                    partners = self._index.setdefault(key_form, {})
                    for form in self._forms_of(partner, expression):
                        partners[form] = (*partners.get(form, ()), expression)
        shared: dict[frozenset[str], frozenset[str]] = {}  # the forms of a word have the same partners
        self.partners = {
            key: shared.setdefault(near := frozenset(partners), near) for key, partners in self._index.items()
        }

    @staticmethod
    def _names(expression: str) -> list[str]:
        verb, *rest = steps(expression)
        return [verb.word + " ", *(step.word for step in rest)]

    def _forms_of(self, name: str, expression: str) -> set[str]:
        if expression in self._fixed:
            return {name}
        return {name.strip(), *self._forms.get(name, ()), *_CLOSED_FORMS.get(name, ())}

    def _compile(self, expression: str) -> list[_Route]:
        routes = []
        for parts, verb in patterns(expression):
            names = [step.word + " " * (place == verb) for place, step in enumerate(parts)]
            forms = [self._forms_of(name, expression) for name in names]
            key = names.index(self._keys[expression])
            left = tuple((parts[place + 1].gap, forms[place]) for place in reversed(range(key)))
            right = tuple((parts[place].gap, forms[place]) for place in range(key + 1, len(parts)))
            routes.append(_Route(left, right, verb))
        self._routes[expression] = routes
        return routes

    def find(self, words: Sequence[str]) -> list[Match]:
        """The matches in lower-case `words`, in order. Of two that share a word, the longer wins."""
        return self.find_at(words, [place for place, word in enumerate(words) if word in self.partners])

    def find_at(self, words: Sequence[str], places: Iterable[int]) -> list[Match]:
        """`find`, for a caller that has already noted where the words are that have `partners`."""
        found = []
        for place in places:
            word = words[place]
            nearby = words[place - _REACH if place > _REACH else 0 : place + _REACH]
            for partner in self.partners[word].intersection(nearby):
                for expression in self._index[word][partner]:
                    if match := self._match(expression, words, place):
                        found.append(match)
        return _without_overlaps(found) if len(found) > 1 else found

    def _match(self, expression: str, words: Sequence[str], place: int) -> Match | None:
        if fixed := self._fixed.get(expression):
            start = place - fixed.index(words[place])
            is_here = start >= 0 and list(words[start : start + len(fixed)]) == fixed
            return Match(expression, tuple(range(start, start + len(fixed))), start, True) if is_here else None
        for left, right, verb in self._routes.get(expression) or self._compile(expression):
            before = _walk(words, place, left, -1) if left else []
            if before is not None and (after := _walk(words, place, right, 1) if right else []) is not None:
                positions = (*before[::-1], place, *after)
                head = positions[verb]
                if not (head and words[head - 1] in _BEFORE_NOUNS):
                    return Match(expression, positions, head)
        return None


def _walk(words: Sequence[str], place: int, route: Iterable[tuple[Gap, Collection[str]]], way: int) -> list[int] | None:
    """The nearest position of each step in turn, going left (-1) or right (1) from `place`."""
    positions = []
    for (longest, allows), forms in route:
        for other in range(place + way, place + way * (longest + 2), way):
            if not 0 <= other < len(words):
                return None
            if words[other] in forms and allows(words[place + 1 : other] if way > 0 else words[other + 1 : place]):
                break
        else:
            return None
        positions.append(place := other)
    return positions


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
