"""The package's view labels, in the shapes that the models take."""

from collections.abc import Iterable, Mapping

from sentilemon.builder.labels.files import read_labels
from sentilemon.builder.learning.labels import package_records, values
from sentilemon.lexicon import shipped
from sentilemon.lexicon.model import Attribute, View, Word
from sentilemon.lexicon.records import Record

Labels = Mapping[Word, str]
VIEWS = (View.SPEAKER.value, View.ACTOR.value)  # the commoner one is first, and so wins a tie
SECOND_LABELLING = shipped.WORD_LABELS.with_name("second-labelling.csv")
SAMPLED_WORDS = shipped.WORD_LABELS.with_name("sampled-words.csv")  # drawn at random from the rest of WordNet
_SEED_FILES = (shipped.MWE_LABELS, shipped.WORD_LABELS, shipped.LABEL_FOLDER / "adverbs.csv", shipped.GROUP_LABELS)


def package_labels() -> list[Record]:
    """The words that teach views, each with all its labels."""
    words = (record.word for path in _SEED_FILES for record in shipped.read_labels(path))
    return [package_records()[word] for word in dict.fromkeys(words)]


def two_views(records: Iterable[Record]) -> dict[Word, str]:
    """The words that have one view, and not both or none."""
    return {word: view for word, view in values(records, Attribute.VIEW).items() if view in VIEWS}


def sampled_views() -> dict[Word, str]:
    return values(read_labels(SAMPLED_WORDS), Attribute.VIEW)
