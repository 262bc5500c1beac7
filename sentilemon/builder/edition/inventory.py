"""The words and senses that an edition's labels attach to."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from sentilemon.builder.edition import alignment
from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.cili import read_ili_map
from sentilemon.builder.sources.downloads import UnavailableError
from sentilemon.builder.sources.licences import is_url
from sentilemon.builder.wordnet import WordNet
from sentilemon.errors import SourceError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.manifest import WORDNET_31_SYNSETS
from sentilemon.lexicon.model import WORDNET_CLASSES, Word
from sentilemon.lexicon.records import Record, SenseRecord, Source

log = logging.getLogger(__name__)


@dataclass
class Inventory:
    wordnet: WordNet
    with_shipped: bool  # then every word gets an entry, and not only those that are labelled
    with_published: bool  # only then is anything downloaded

    def __post_init__(self) -> None:
        self._ilis_31: dict[str, str] = {}
        if self.with_published and self.wordnet.headwords and not alignment.is_wordnet_31(self.wordnet):
            try:
                if self.wordnet.id in alignment.ILI_MAPS:
                    alignment.add_ilis(self.wordnet, read_ili_map(alignment.ILI_MAPS[self.wordnet.id]))
                self._ilis_31 = read_ili_map(catalogue.ILI_MAP_31)
            except UnavailableError as error:
                log.warning("%s\nLabels will cross by sense key alone.", error)

    @property
    def _is_starter(self) -> bool:
        """With no wordnet, the shipped data keeps the senses that it has in the starter edition."""
        return self.with_shipped and not self.wordnet.headwords

    @property
    def synset_links(self) -> str | None:
        return WORDNET_31_SYNSETS if self._is_starter else alignment.synset_links(self.wordnet)

    @cached_property
    def vocabulary(self) -> list[Word]:
        if self._is_starter:
            return [record.word for record in self.records_31]
        return self.wordnet.vocabulary(WORDNET_CLASSES)

    @cached_property
    def records_31(self) -> list[Record]:
        """WordNet 3.1's words and senses with the shipped scores, ready to cross to this wordnet."""
        records = shipped.shifter_scores()
        return alignment.with_ilis(records, self._ilis_31) if self._ilis_31 else records

    def shipped_labels(self) -> list[Record]:
        """The package's labels, ready to cross to this wordnet."""
        labels = shipped.labels(self.records_31)
        if not self._ilis_31:
            return labels
        ilis = {sense.key: sense.ili for record in self.records_31 for sense in record.senses}
        return [
            replace(record, senses=tuple(replace(sense, ili=ilis.get(sense.key)) for sense in record.senses))
            for record in labels
        ]

    def uses(self, word: Word) -> tuple[int, int]:
        """How common a word is: its uses in the wordnet's tagged corpus, and then its number of senses."""
        senses = self._starter_senses.get(word, ()) if self._is_starter else self.wordnet.senses(word)
        return sum(sense.frequency for sense in senses), len(senses)

    @cached_property
    def _starter_senses(self) -> dict[Word, tuple[SenseRecord, ...]]:
        return {record.word: record.senses for record in self.records_31}

    def records(self, labelled: Iterable[Word]) -> list[Record]:
        if self._is_starter:
            return self.records_31
        words = self.wordnet.spellings(labelled).union(self.vocabulary if self.with_shipped else ())
        return list(self.wordnet.records(sorted(words), self._oewn_ids()))

    def _oewn_ids(self) -> dict[str, str]:
        """Open English WordNet supplies only links, so an edition can do without it."""
        if self.with_published and alignment.is_wordnet_31(self.wordnet):
            try:
                return alignment.oewn_ids(self.wordnet)
            except SourceError as error:
                log.warning("%s\nThis edition will lack links to Open English WordNet. Build again to add them.", error)
        return {}

    def credits(self, records: Sequence[Record]) -> Iterator[Source]:
        """Who is credited for what `records` returned."""
        wordnet, senses = self.wordnet, [sense for record in records for sense in record.senses]
        is_31 = alignment.is_wordnet_31(wordnet)
        if self.with_shipped or (senses and is_31):  # the shipped scores list its words
            yield shipped.WORDNET
        if any(sense.oewn for sense in senses) or (senses and wordnet.id == "oewn:2025"):
            yield catalogue.OEWN
        elif senses and wordnet.headwords and not is_31:
            credit = wordnet.credit or f"The makers of {wordnet.label}"
            url = wordnet.url if is_url(wordnet.url or "") else None
            yield Source("other-wordnet", wordnet.label, credit, wordnet.licence, url)
        if any(sense.ili for sense in senses):
            yield catalogue.CILI
