"""Assemble the full edition from WordNet, the published labels and the package's own data."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sentilemon.builder import published, sources
from sentilemon.builder.downloads import fetch
from sentilemon.builder.scores import own_scores
from sentilemon.builder.wordnet import WordNet, default_wordnet, read_lmf
from sentilemon.lexicon import shipped
from sentilemon.lexicon.draft import Draft
from sentilemon.lexicon.editions import publish
from sentilemon.lexicon.inflection import Inflector
from sentilemon.lexicon.manifest import Imprint
from sentilemon.lexicon.model import Attribute, Word
from sentilemon.lexicon.records import Record

_CREDITED = (
    sources.SCHULDER_LEMMAS,
    sources.SCHULDER_SENSES,
    sources.SCHULDER_GERMAN,
    sources.GERMAN_ROLES,
    sources.HU_LIU,
    shipped.LABELS,
    shipped.SHIFTER_MODEL,
    shipped.VIEW_MODEL,
    shipped.WORDNET,
    sources.OEWN,
    sources.CILI,
)


class BuildReport(NamedTuple):
    folder: Path
    without_senses: list[Word]  # English words with a human shifter label that the wordnet lacks


def build() -> BuildReport:
    """Write the full edition and make it current."""
    wordnet = default_wordnet()
    scores = shipped.shifter_scores()
    lemmas = list(published.lemma_records())
    model_labels = shipped.expression_labels() + shipped.word_labels()
    words = wordnet.vocabulary()
    draft = Draft(wordnet.records(words, _oewn_ids(wordnet)))
    for records in (
        lemmas,
        published.sense_records(scores),
        published.german_shifter_records(),
        published.german_view_records(),
        _polarity_records({*words, *(record.word for record in lemmas + model_labels)}),
        model_labels,
        own_scores(Attribute.VIEW),
        own_scores(Attribute.SHIFTER),
        shipped.view_scores(),
        scores,
    ):
        draft.add(records)
    folder = publish(draft, Imprint(kind="full", sources=_CREDITED))
    return BuildReport(folder, [record.word for record in lemmas if not draft.matches(record.word)])


def _polarity_records(words: Iterable[Word]) -> Iterator[Record]:
    words = sorted(words)
    inflector = Inflector(words)
    return published.polarity_records(words, {form for word in words for form in inflector.forms(word)})


def _oewn_ids(wordnet: WordNet) -> dict[str, str]:
    """Each synset's id in Open English WordNet, which has dropped some and renumbered others."""
    oewn = read_lmf(fetch(sources.OEWN_2025))
    by_ili = {synset.ili: synset.id for synset in oewn.synsets.values() if synset.ili}
    return {
        synset.id: f"oewn-{match}" for synset in wordnet.synsets.values() if (match := by_ili.get(synset.ili or ""))
    }
