"""The MWEs that are looked for in a corpus, and their mentions in a parsed sentence."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from sentilemon.builder.corpus.sentences import Sentence
from sentilemon.builder.corpus.words import AUXILIARY_ROLES
from sentilemon.builder.sources.expressions import verbal_expressions
from sentilemon.builder.wordnet import WordNet
from sentilemon.lexicon import shipped
from sentilemon.text.matcher import Match, Matcher

Expressions = Mapping[str, Sequence[str]]  # each verbal MWE, with its other spellings


def known_expressions(wordnet: WordNet, own: Iterable[str] = ()) -> Expressions:
    """The MWEs that become one token, and those among the verbs `own`. Both bootstraps use them, to share vectors.

    With an empty wordnet no source is read, and the package's labelled MWEs are the only known ones.
    """
    labelled: dict[str, list[str]] = {record.lemma: [] for record in shipped.expression_labels()}
    known = verbal_expressions(wordnet) if wordnet.headwords else labelled
    spelled = {spelling.lower() for spelling in _lemmas_by_spelling(known)}
    return known | {verb: [] for verb in own if " " in verb and verb.lower() not in spelled}


class MentionFinder:
    """Finds MWEs in parsed sentences, and names each mention by its MWE's main spelling."""

    def __init__(self, expressions: Expressions) -> None:
        self._lemmas = _lemmas_by_spelling(expressions)
        self._matcher = _matcher(tuple(sorted(self._lemmas)))

    def find(self, sentence: Sentence) -> list[Match]:
        return [
            match._replace(expression=self._lemmas[match.expression])
            for match in self._matcher.find(list(map(str.lower, sentence.words)))
            if _fits_the_parse(match, sentence)
        ]


def _fits_the_parse(match: Match, sentence: Sentence) -> bool:
    """Reject the matches that the parse shows to be accidental. The matcher sees only words."""
    if sentence.pos[match.verb] not in ("VERB", "AUX") or sentence.deps[match.verb] in AUXILIARY_ROLES:
        return False  # "a good set up", "does not work"
    last = match.positions[-1]
    if len(match.positions) > 2 or last == match.verb or sentence.pos[last] in ("NOUN", "PROPN", "ADJ", "VERB"):
        return True
    if sentence.heads[last] != match.verb:
        return False  # "kept freezing up"
    starts_a_phrase = any(sentence.deps[child] in ("pobj", "pcomp") for child in sentence.children(last))
    return last == match.verb + 1 or not starts_a_phrase  # "put it on the table"


def _lemmas_by_spelling(expressions: Expressions) -> dict[str, str]:
    others = {spelling: lemma for lemma, spellings in expressions.items() for spelling in spellings}
    return others | {lemma: lemma for lemma in expressions}


@lru_cache(maxsize=1)  # a worker gets the same expressions with every shard
def _matcher(spellings: tuple[str, ...]) -> Matcher:
    return Matcher(spellings)
