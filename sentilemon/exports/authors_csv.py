"""English shifters in the headerless layout of Schulder et al.: POS,LEMMA,SHIFTER_LABEL,DIRECTION_LABEL,SOURCE."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import BinaryIO

from sentilemon.exports.selection import Selection
from sentilemon.exports.table import csv_bytes
from sentilemon.lexicon.model import Entry, Evidence, PartOfSpeech
from sentilemon.lexicon.records import SAMPLED, VERIFIED

_PARTS_OF_SPEECH = {PartOfSpeech.VERB: "verb", PartOfSpeech.NOUN: "noun", PartOfSpeech.ADJECTIVE: "adj"}
_ORIGINS: dict[str | None, str] = {SAMPLED: "GOLD_STANDARD", VERIFIED: "BOOTSTRAPPED"}
_BEST_FIRST = [*_ORIGINS.values(), *(evidence.name for evidence in Evidence)]


def _rows(lemma: str, entries: Iterable[Entry]) -> Iterator[tuple[str, str, str, str, str]]:
    for entry in entries:
        if entry.shifter and entry.language == "en" and entry.pos in _PARTS_OF_SPEECH:
            label = "SHIFTER" if entry.shifter.value else "NONSHIFTER"
            direction = f"AFFECTS_{entry.direction.text.upper()}" if entry.direction else "NONE"
            origin = _ORIGINS.get(entry.shifter.reason, entry.shifter.evidence.name)
            yield _PARTS_OF_SPEECH[entry.pos], lemma.replace(" ", "_"), label, direction, origin


def write_authors_csv(selection: Selection, out: BinaryIO) -> None:
    # The layout has no capitals, so of several case variants the one with the best evidence stands.
    for lemma, entries in groupby(selection.entries(), lambda entry: entry.lemma.lower()):
        worst_first = sorted(_rows(lemma, entries), key=lambda row: _BEST_FIRST.index(row[-1]), reverse=True)
        out.write(csv_bytes({row[0]: row for row in worst_first}.values()))
