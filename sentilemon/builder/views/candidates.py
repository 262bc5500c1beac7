"""What `bootstrap views` scores when it is given no candidates."""

from collections.abc import Mapping, Sequence
from functools import partial

from sentilemon.builder.views.choices import System
from sentilemon.builder.views.dictionary import Dictionary, content_lemmas
from sentilemon.builder.views.labels import known_words, package_labels, two_views
from sentilemon.builder.views.learner import Learner
from sentilemon.builder.views.lexical import Lexical
from sentilemon.builder.views.panel import Panel
from sentilemon.builder.views.representations import sense_vectors
from sentilemon.builder.views.subjectivity import opinion_words, unlabelled_words
from sentilemon.builder.wordnet import WordNet
from sentilemon.lexicon.model import PartOfSpeech, Word
from sentilemon.lexicon.records import Record


def default_candidates(dictionary: Dictionary, expressions: Mapping[str, Sequence[str]], system: System) -> list[Word]:
    """The labelled opinion words, the verb-noun idioms, and the other words and MWEs that seem to be subjective."""
    wordnet = dictionary.wordnet
    known = known_words(wordnet)
    idioms = [word for word in map(verb, expressions) if word not in known]
    subjective = opinion_words(subjectivity_learner(dictionary, system), wordnet, unlabelled_words(wordnet) + idioms)
    return sorted({*two_views(package_labels()), *subjective, *(word for word in idioms if _has_noun(word, wordnet))})


def subjectivity_learner(dictionary: Dictionary, system: System) -> Learner:
    """RoBERTa would take a quarter of an hour over the whole wordnet, so the definitions have to do."""
    return Panel([partial(sense_vectors, dictionary)]) if system is System.DEFAULT else Lexical(dictionary)


def spellings_of_seeds(
    wordnet: WordNet, expressions: Mapping[str, Sequence[str]], seeds: Mapping[Word, Record]
) -> dict[Word, Record]:
    """The wordnet's entries that only respell a seed, as "take to task" does "take someone to task"."""
    vocabulary = set(wordnet.vocabulary())
    pairs = ((verb(other), verb(lemma)) for lemma, spellings in expressions.items() for other in spellings)
    return {other: seeds[word] for other, word in pairs if other in vocabulary and word in seeds}


def verb(lemma: str) -> Word:
    return Word(lemma, PartOfSpeech.VERB)


def _has_noun(expression: Word, wordnet: WordNet) -> bool:
    """Nearly all verb-noun idioms are subjective (section 3.2), unlike phrasal verbs."""
    rest = content_lemmas(expression.lemma.partition(" ")[2].removeprefix("back"))
    return any(wordnet.senses(Word(lemma, PartOfSpeech.NOUN)) for lemma in rest)
