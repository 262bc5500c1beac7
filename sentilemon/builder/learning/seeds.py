"""Read what a run learns from and what it scores."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from sentilemon.builder.labels.decisions import decision_records
from sentilemon.builder.labels.files import read_labels
from sentilemon.builder.learning.spellings import respelled
from sentilemon.builder.wordnet import WordNet, load_wordnet
from sentilemon.lexicon.model import Attribute, Word
from sentilemon.lexicon.records import Record


@dataclass(frozen=True)
class Inputs:
    """What the user names. Without `seeds`, a model learns from its usual labels and perhaps the user's decisions."""

    seeds: Sequence[Path] = ()
    candidates: Path | None = None
    wordnet: str | None = None
    encoding: str | None = None
    decisions: bool = False


class OwnData(NamedTuple):
    """The user's words, spelled as the wordnet spells them: "Deny" from a spreadsheet is "deny"."""

    wordnet: WordNet
    seeds: dict[Word, Record]  # those of the seed files, of which the first wins, or else the decisions
    candidates: list[Record]
    typed: list[str]  # the candidates' lemmas in the user's file

    def as_typed(self, scored: Sequence[Record]) -> list[Record]:
        """Give the candidates, which come first, their own spelling back, so that the user can join the files."""
        renamed = [replace(record, lemma=lemma) for record, lemma in zip(scored, self.typed, strict=False)]
        return [*renamed, *scored[len(renamed) :]]


def read_own_data(inputs: Inputs, attribute: Attribute, also_known: Iterable[Word] = ()) -> OwnData:
    """`also_known` are words beyond the wordnet's whose spelling counts."""
    records = [each for path in inputs.seeds for each in read_labels(path, attribute, encoding=inputs.encoding)]
    if inputs.decisions and not inputs.seeds:
        records = [record for record in decision_records() if record.value(attribute) is not None]
    typed = read_labels(inputs.candidates, encoding=inputs.encoding) if inputs.candidates else []
    wordnet = load_wordnet(inputs.wordnet)
    known = [*wordnet.vocabulary(), *also_known]
    seeds: dict[Word, Record] = {}
    for record in respelled(records, known):
        seeds.setdefault(record.word, record)
    return OwnData(wordnet, seeds, respelled(typed, [*known, *seeds]), [record.lemma for record in typed])
