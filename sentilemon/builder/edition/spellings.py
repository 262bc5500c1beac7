"""Find the entries that a label of a spelling is meant for. docs/own-lexicon.md gives the rules."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from sentilemon.builder.labels.files import LabelFile, Spelling
from sentilemon.builder.labels.rows import averaged, merged, verdicts
from sentilemon.lexicon.inflection import Inflector
from sentilemon.lexicon.model import Assertion, Attribute, Evidence, PartOfSpeech, Value, Word
from sentilemon.lexicon.records import Record

_NO_POS = "The file gives no part of speech."
_SEVERAL = "The file has this spelling, but does not say which word it means."


class Placement(Struct):
    """Where a file's spellings went."""

    without_pos: int = 0
    headwords: int = 0  # those of one entry
    ambiguous: int = 0  # those of several
    forms: int = 0  # those that are only forms of entries
    new: list[str] = []  # those that no entry had
    unchanged: list[Word] = []  # entries that keep a label of their own, which the spelling's contradicts


class Readings:
    """The entries that each spelling can stand for, and the labels that were made for those very entries."""

    def __init__(
        self, records: Iterable[Record], uses: Callable[[Word], tuple[int, int]], spellings: Sequence[Spelling]
    ) -> None:
        """`records` come in order of precedence, and name every word that has or can have an entry."""
        self._uses = uses
        self._judged: dict[Word, dict[Attribute, Value]] = defaultdict(dict)
        self._headwords: dict[tuple[str, str], list[Word]] = defaultdict(list)
        self._forms: dict[tuple[str, str], list[Word]] = defaultdict(list)
        languages = {each.record.language for each in spellings}
        listed: dict[Word, set[str]] = defaultdict(set)
        for each in spellings:
            if each.pos:
                self._note_labels(each.record)
        for record in records:
            if record.language in languages:
                listed[record.word].update(record.forms, record.misspellings)
                self._note_labels(record)
        wanted = {each.record.lemma.lower() for each in spellings}
        inflector = Inflector(listed)
        for word, forms in listed.items():
            self._headwords[word.lemma.lower(), word.language].append(word)
            for form in wanted.intersection(map(str.lower, forms | inflector.forms(word))):
                self._forms[form, word.language].append(word)
        # A word that one file brings with its part of speech is there for the files that give none.
        self._brought = {each.record.word for each in spellings if each.pos and not any(self._readings(each))}
        for word in sorted(self._brought):
            self._headwords[word.lemma.lower(), word.language].append(word)

    def _note_labels(self, record: Record) -> None:
        usual = (label for sense in record.senses if sense.usual for label in sense.assertions)
        for label in (*verdicts(record), *usual):
            if label.is_label:
                self._judged[record.word].setdefault(label.attribute, label.value)

    def place(self, file: LabelFile) -> tuple[list[Record], Placement]:
        """A record for each entry that the file's spellings reach. The closest of its rows decides about an entry."""
        placement = Placement(without_pos=sum(each.pos is None for each in file.spellings))
        found: dict[Word, dict[tuple[bool, bool], list[Record]]] = defaultdict(lambda: defaultdict(list))
        for spelling in file.spellings:
            headwords, inflected = self._readings(spelling)
            if not (headwords or inflected) or (spelling.pos and spelling.record.word in self._brought):
                headwords = [spelling.record.word]
                placement.new.append(spelling.record.lemma)
            elif not headwords:
                placement.forms += 1
            elif len(headwords) + len(inflected) > 1:
                placement.ambiguous += 1
            else:
                placement.headwords += 1
            for record in self._records(spelling, headwords, inflected):
                found[record.word][spelling.pos is None, record.word not in headwords].append(record)
        named = {record.word: record for record in file.records}
        records = []
        for word, by_distance in found.items():
            closest = by_distance[min(by_distance)]
            sure = [each for each in closest if any(label.is_label for label in each.assertions)]
            mean = averaged(reduce(merged, sure or closest))
            if mean and not (word in named and _attributes(named[word]) & _attributes(mean)):
                records.append(mean)
                if not sure and self._agrees(word, mean) is False:
                    placement.unchanged.append(word)
        return records, placement

    def _readings(self, spelling: Spelling) -> tuple[list[Word], list[Word]]:
        """The entries that have it as their lemma, and those that have it as a form."""
        lemma, key = spelling.record.lemma, (spelling.record.lemma.lower(), spelling.record.language)
        headwords, inflected = (
            [word for word in index.get(key, ()) if spelling.pos in (None, word.pos)]
            for index in (self._headwords, self._forms)
        )
        same_case = [[word for word in headwords if word.lemma == each] for each in (lemma, lemma.lower())]
        # Lexicons are in lower case, but "tx" is not Texas, nor "aids" the disease.
        headwords = same_case[0] or same_case[1] or [word for word in headwords if spelling.pos or not _is_name(word)]
        if headwords and spelling.pos:
            return headwords, []
        return headwords, [word for word in inflected if word not in headwords and not _is_name(word)]

    def _records(self, spelling: Spelling, headwords: list[Word], inflected: list[Word]) -> Iterator[Record]:
        record, readings = spelling.record, headwords + inflected
        agreement = {word: self._agrees(word, record) for word in readings}
        meant = readings if len(readings) == 1 else [word for word in readings if agreement[word]]
        if not meant and agreement[commonest := max(headwords or inflected, key=self._uses)] is False:
            meant = [commonest]  # its maker sees the word differently than the other sources do
        for word in readings:
            reason = _SEVERAL if len(readings) > 1 else None if spelling.pos else _NO_POS
            if word in inflected:
                reason = f"The file has the form “{record.lemma}”."
            # A guessed strength would take the sign of the entry's own polarity, so only the verdict goes on record.
            is_overruled = agreement[word] is False and word not in meant
            given = verdicts(record) if is_overruled else dict.fromkeys(_with_implied(record))
            labels = [replace(each, reason=reason) for each in given]
            if word not in meant:
                labels = [replace(each, evidence=Evidence.PREDICTED) for each in labels]
            described = record if word in headwords else Record(*word)
            yield replace(described, lemma=word.lemma, pos=word.pos, assertions=tuple(labels))

    def _agrees(self, word: Word, record: Record) -> bool | None:
        """Whether the entry's own labels are those of the record. None if it has no such label."""
        judged = self._judged.get(word, {})
        same = [judged[each.attribute] == each.value for each in verdicts(record) if each.attribute in judged]
        return all(same) if same else None


def _with_implied(record: Record) -> tuple[Assertion, ...]:
    """A predicted strength implies no polarity, so the polarity is stated before a label becomes a guess."""
    return (*verdicts(record), *record.assertions)


def _attributes(record: Record) -> set[Attribute]:
    return {each.attribute for each in _with_implied(record)}


def _is_name(word: Word) -> bool:
    return word.language == "en" and word.pos is PartOfSpeech.NOUN and not word.lemma.islower()
