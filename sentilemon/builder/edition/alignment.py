"""Carry what is said about WordNet 3.1's synsets to another wordnet: by sense key or ILI, never by offset."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from sentilemon.builder.sources import catalogue
from sentilemon.builder.wordnet import WordNet, load_wordnet
from sentilemon.lexicon.manifest import WORDNET_31_SYNSETS
from sentilemon.lexicon.model import NONE, Assertion, Attribute
from sentilemon.lexicon.records import Record
from sentilemon.ontology.mapping import OEWN_DUMP_SYNSETS

ILI_MAPS = {"WordNet 3.0": catalogue.ILI_MAP_30, "WordNet 3.1": catalogue.ILI_MAP_31}


def is_wordnet_31(wordnet: WordNet) -> bool:
    return wordnet.id.startswith("omw-en31:")


def synset_links(wordnet: WordNet) -> str | None:
    """What, followed by a synset's id, gives its IRI at its maker's."""
    if is_wordnet_31(wordnet):
        return WORDNET_31_SYNSETS
    return OEWN_DUMP_SYNSETS if wordnet.id.startswith("oewn:2025") else None


def oewn_ids(wordnet: WordNet) -> dict[str, str]:
    """Each synset's id in Open English WordNet, which has dropped some and renumbered others."""
    by_ili = {synset.ili: synset.id for synset in load_wordnet("oewn:2025").synsets.values() if synset.ili}
    return {
        synset.id: f"oewn-{match}" for synset in wordnet.synsets.values() if (match := by_ili.get(synset.ili or ""))
    }


def add_ilis(wordnet: WordNet, ilis: Mapping[str, str]) -> None:
    """Give a wordnet from a database folder the interlingual ids of the release that `ilis` lists."""
    own, listed = _by_file(wordnet.synsets), _by_file(ilis)
    for tag, synsets in own.items():
        if len(synsets) == len(listed[tag]):
            # Debian's corrections shift 17,972 offsets by a few bytes, but keep the synsets in their order.
            pairs = zip(synsets, listed[tag], strict=True)
        elif set(listed[tag]).issubset(synsets):
            pairs = zip(listed[tag], listed[tag], strict=True)
        else:
            continue
        for synset, original in pairs:
            wordnet.synsets[synset].ili = ilis[original]


def _by_file(synsets: Iterable[str]) -> dict[str, list[str]]:
    files = defaultdict(list)
    for synset in sorted(synsets):
        files[synset[-1].replace("s", "a")].append(synset)
    return files


def with_ilis(records: Iterable[Record], ilis: Mapping[str, str]) -> list[Record]:
    """The records, each sense with its interlingual id, by which it crosses if its key has changed."""
    return [
        replace(record, senses=tuple(replace(sense, ili=ilis.get(sense.synset)) for sense in record.senses))
        for record in records
    ]


def synset_map(records_31: Iterable[Record], inventory: Iterable[Record]) -> dict[str, str]:
    """The synsets of `records_31` that `inventory` has too, each with its id there."""
    senses = [sense for record in inventory for sense in record.senses]
    by_key = {sense.key: sense.synset for sense in senses}
    by_ili = {sense.ili: sense.synset for sense in senses if sense.ili}
    return {
        sense.synset: found
        for record in records_31
        for sense in record.senses
        if (found := by_ili.get(sense.ili or "") or by_key.get(sense.key))
    }


def with_nearest_synsets(records: Iterable[Record], synsets: Mapping[str, str]) -> Iterator[Record]:
    """The records with each nearest synset renamed by `synsets`, or dropped if it is not there."""

    def crossed(assertions: Iterable[Assertion]) -> Iterator[Assertion]:
        for assertion in assertions:
            if assertion.attribute is not Attribute.NEAREST_SYNSET or assertion.value == NONE:
                yield assertion
            elif assertion.text in synsets:
                yield replace(assertion, value=synsets[assertion.text])

    for record in records:
        has_one = record.value(Attribute.NEAREST_SYNSET)
        yield replace(record, assertions=tuple(crossed(record.assertions))) if has_one else record
