"""Find MWEs in a sequence of words."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import compress, count
from typing import NamedTuple

from sentilemon.lexicon.model import PartOfSpeech, Word
from sentilemon.text import english as en
from sentilemon.text.patterns import Gap, Pattern, patterns

_REACH = 12  # the most words between an expression's verb and its key word
_COMMON = en.PREPOSITIONS | en.PARTICLES | en.COORDINATORS | en.OBJECT_PRONOUNS | en.DETERMINERS | en.AUXILIARIES
_CLOSED_FORMS = {
    "be": en.BE | {"'s"},
    "have": en.HAVE,
    "do": en.words("do does did done doing"),
    "can't": en.words("can't cannot cant couldn't not n't"),
    "oneself": en.REFLEXIVES,
    "one": en.SUBJECT_PRONOUNS | {"one", "you", "it"},
}


class Match(NamedTuple):
    expression: str
    positions: tuple[int, ...]  # of its own words, ascending; determiners and slots are not among them
    verb: int  # the position of its first word, which comes later in a passive


def word_forms(expressions: Iterable[str], *, lemmatized: bool = False) -> dict[str, list[str]]:
    """The forms that the expressions' words take. A verb's key ends in a space, since it may be a noun too."""
    import simplemma

    from sentilemon.lexicon.inflection import Inflector

    steps = [patterns(expression)[0].steps for expression in expressions]
    verbs = {Word(each[0].word, PartOfSpeech.VERB) for each in steps}
    nouns = {Word(step.word, PartOfSpeech.NOUN) for each in steps for step in each[1:] if step.word not in _COMMON}
    inflector = Inflector(verbs | nouns)
    forms = {verb.lemma + " ": sorted(inflector.forms(verb)) for verb in verbs}
    for noun in nouns:
        other = {simplemma.lemmatize(noun.lemma, "en").lower()} if lemmatized else inflector.forms(noun)
        forms[noun.lemma] = sorted({*other, noun.lemma + "'s"})
    return forms


class _Route(NamedTuple):
    """A pattern, walked outwards from its key word."""

    expression: str
    left: tuple[tuple[Gap, frozenset[str]], ...]
    right: tuple[tuple[Gap, frozenset[str]], ...]
    verb: int


class Matcher:
    """Finds English verbal expressions: inflected, with gaps, filled slots, moved particles, or in the passive.

    >>> Matcher(["make up one's mind"]).find("she made up her own mind".split())
    [Match(expression="make up one's mind", positions=(1, 2, 5), verb=1)]

    Set `lemmatized` if `find` gets lemmas, so that "spill the bean" matches. `forms` is a stored result of
    `word_forms`, which saves loading the lemmatizer. Time is linear in the number of words.
    """

    def __init__(
        self,
        expressions: Iterable[str],
        *,
        lemmatized: bool = False,
        forms: Mapping[str, Collection[str]] | None = None,
    ) -> None:
        expressions = [expression for expression in expressions if len(expression.split()) > 1]
        forms = word_forms(expressions, lemmatized=lemmatized) if forms is None else forms
        self._forms = {
            name: frozenset({name.strip(), *others, *_CLOSED_FORMS.get(name.strip(), ())})
            for name, others in forms.items()
        }
        self._routes: dict[str, dict[str, list[_Route]]] = {}  # by key word, then by verb form
        for expression in expressions:
            for pattern in patterns(expression):
                self._add(expression, pattern)

    def _add(self, expression: str, pattern: Pattern) -> None:
        steps = pattern.steps
        forms = [
            self._forms.get(step.word + " " * (place == pattern.verb))
            or _CLOSED_FORMS.get(step.word, frozenset({step.word}))
            for place, step in enumerate(steps)
        ]
        others = [place for place in range(len(steps)) if place != pattern.verb]
        if not others:
            return
        key = min(others, key=lambda place: steps[place].word in _COMMON)
        left = tuple((steps[place + 1].gap, forms[place]) for place in reversed(range(key)))
        right = tuple((steps[place].gap, forms[place]) for place in range(key + 1, len(steps)))
        route = _Route(expression, left, right, pattern.verb)
        for key_form in forms[key]:
            by_verb = self._routes.setdefault(key_form, {})
            for verb_form in forms[pattern.verb]:
                by_verb.setdefault(verb_form, []).append(route)

    def find(self, words: Sequence[str]) -> list[Match]:
        """The matches in lower-case `words`, in order. Of two that share a word, the longer wins."""
        found = []
        for place in compress(count(), map(self._routes.__contains__, words)):
            by_verb = self._routes[words[place]]
            nearby = words[max(place - _REACH, 0) : place + _REACH]
            for verb in filter(by_verb.__contains__, nearby):
                for route in by_verb[verb]:
                    before = _walk(words, place, route.left, -1)
                    if before is not None and (after := _walk(words, place, route.right, 1)) is not None:
                        positions = (*reversed(before), place, *after)
                        found.append(Match(route.expression, positions, positions[route.verb]))
        return _without_overlaps(found) if len(found) > 1 else found


def _walk(words: Sequence[str], place: int, steps: Iterable[tuple[Gap, frozenset[str]]], way: int) -> list[int] | None:
    """The nearest position of each step in turn, going left (-1) or right (1) from `place`."""
    positions = []
    for gap, forms in steps:
        for other in range(place + way, place + way * (gap.longest + 2), way):
            if not 0 <= other < len(words):
                return None
            if words[other] in forms and gap.allows(words[min(place, other) + 1 : max(place, other)]):
                break
        else:
            return None
        positions.append(place := other)
    return positions


def _without_overlaps(matches: Iterable[Match]) -> list[Match]:
    def strength(match: Match) -> tuple[int, int, int, str]:
        return -len(match.positions), match.positions[-1] - match.positions[0], -len(match.expression), match.expression

    kept = []
    taken: set[int] = set()
    for match in sorted(matches, key=strength):
        if taken.isdisjoint(match.positions):
            taken.update(match.positions)
            kept.append(match)
    return sorted(kept, key=lambda match: match.positions)
