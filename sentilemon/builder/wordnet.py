"""A wordnet in memory: the words, senses and synsets that the builder needs."""

import logging
import lzma
import tarfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
import wn
import wn.lmf
import wn.project
from msgspec import Struct

from sentilemon.builder import sources
from sentilemon.builder.downloads import fetch
from sentilemon.errors import SourceError
from sentilemon.home import cache_folder, made_once
from sentilemon.lexicon.model import PartOfSpeech, Word
from sentilemon.lexicon.records import Record, SenseRecord
from sentilemon.lexicon.writer import checksum

log = logging.getLogger(__name__)
_CACHE_VERSION = 1


class Synset(Struct, array_like=True, gc=False):
    id: str  # such as 00818217-v
    ili: str | None
    lexfile: str | None  # the supersense, such as verb.communication
    definition: str
    examples: tuple[str, ...]
    lemmas: tuple[str, ...]
    relations: dict[str, list[str]]  # hypernym, similar, ... to synset ids


class WordSense(Struct, array_like=True, gc=False):
    key: str
    synset: str
    frequency: int
    frames: tuple[str, ...]  # such as "Somebody ----s something"
    relations: dict[str, list[Word]]  # derivation, antonym, pertainym, ...


class Headword(Struct, array_like=True, gc=False):
    word: Word  # an adverb's part of speech is OTHER
    irregular_forms: tuple[str, ...]
    senses: tuple[WordSense, ...]


class WordNet(Struct, dict=True):
    id: str  # as `wn` writes it: omw-en31:2.0
    label: str
    licence: str
    url: str | None
    headwords: list[Headword]
    synsets: dict[str, Synset]

    @cached_property
    def _by_word(self) -> dict[Word, Headword]:
        return {headword.word: headword for headword in self.headwords}

    @cached_property
    def _by_lower_case(self) -> dict[Word, list[Headword]]:
        variants = defaultdict(list)
        for headword in self.headwords:
            variants[headword.word._replace(lemma=headword.word.lemma.lower())].append(headword)
        return variants

    def senses(self, word: Word) -> tuple[WordSense, ...]:
        """The senses of the exact lemma, or else of its case variants."""
        if word in self._by_word:
            return self._by_word[word].senses
        variants = self._by_lower_case.get(word._replace(lemma=word.lemma.lower()), ())
        return tuple(sense for headword in variants for sense in headword.senses)

    def vocabulary(self) -> list[Word]:
        """The words that get an entry: verbs, adjectives and single-word nouns."""
        return [
            word
            for word in self._by_word
            if word.pos is not PartOfSpeech.OTHER and not (word.pos is PartOfSpeech.NOUN and " " in word.lemma)
        ]

    def records(self, words: Iterable[Word], oewn_ids: Mapping[str, str]) -> Iterator[Record]:
        """The words' senses and definitions. `oewn_ids` maps synsets to those of Open English WordNet."""
        for word in words:
            headword = self._by_word[word]
            senses = tuple(
                SenseRecord(
                    key=sense.key,
                    synset=sense.synset,
                    ili=(synset := self.synsets[sense.synset]).ili,
                    oewn=oewn_ids.get(sense.synset),
                    definition=synset.definition or None,
                    examples=synset.examples,
                    frequency=sense.frequency,
                )
                for sense in headword.senses
            )
            yield Record(*word, senses=senses, forms=headword.irregular_forms)


def load_wordnet(spec: str | None) -> WordNet:
    """The wordnet that `--wordnet` names: a `wn` id, a WN-LMF file, a database folder or `none`. None is 3.1."""
    if spec is None:
        return default_wordnet()
    if spec.lower() == "none":
        return WordNet("none", "No wordnet", "", None, [], {})
    known = {"omw-en31:2.0": sources.WORDNET_31, "oewn:2025": sources.OEWN_2025}
    return read_lmf(fetch(known[spec]) if spec in known else Path(spec))


def default_wordnet() -> WordNet:
    return read_lmf(fetch(sources.WORDNET_31))


def read_lmf(path: Path) -> WordNet:
    """Read a WN-LMF file, plain, compressed or in an archive. The first reading is cached."""
    cached = cache_folder("wordnets") / f"{checksum(path)[:32]}-{_CACHE_VERSION}.msgpack"
    made_once(cached, lambda partial: partial.write_bytes(msgspec.msgpack.encode(_parse_lmf(path))))
    return msgspec.msgpack.decode(cached.read_bytes(), type=WordNet)


def _parse_lmf(path: Path) -> WordNet:
    log.info("Reading %s", path.name)
    try:
        for package in wn.project.iterpackages(path):
            return _from_lmf(wn.lmf.load(package.resource_file(), progress_handler=None)["lexicons"][0])
        raise wn.Error("it holds no lexicon")
    except (
        wn.Error,
        wn.lmf.LMFError,
        OSError,
        EOFError,
        KeyError,
        lzma.LZMAError,
        tarfile.TarError,
    ) as error:
        raise SourceError(f"{path} is not a whole WN-LMF wordnet ({error}). Replace or delete it.") from error


def _from_lmf(lexicon: Any) -> WordNet:
    def local(identifier: str) -> str:
        return identifier.removeprefix(lexicon["id"] + "-")

    def relations(element: Any) -> dict[str, list[str]]:
        targets = defaultdict(list)
        for relation in element.get("relations", ()):
            targets[relation["relType"]].append(relation["target"])
        return targets

    frames = {frame.get("id"): frame["subcategorizationFrame"] for frame in lexicon.get("frames", ())}
    entries = [(_word(entry["lemma"], lexicon["language"]), entry) for entry in lexicon["entries"]]
    word_of_sense = {sense["id"]: word for word, entry in entries for sense in entry.get("senses", ())}
    members: dict[str, list[str]] = defaultdict(list)
    headwords: dict[Word, Headword] = {}
    for word, entry in entries:
        # Head adjectives and satellites may come as two entries.
        headword = headwords.setdefault(word, Headword(word, (), ()))
        headword.irregular_forms += tuple(form["writtenForm"] for form in entry.get("forms", ()))
        for sense in entry.get("senses", ()):
            if any(known.synset == local(sense["synset"]) for known in headword.senses):
                continue
            members[sense["synset"]].append(word.lemma)
            related = relations(sense).items()
            headword.senses += (
                WordSense(
                    key=(sense.get("meta") or {}).get("identifier") or _sense_key(local(sense["id"])),
                    synset=local(sense["synset"]),
                    frequency=sum(count["value"] for count in sense.get("counts", ())),
                    frames=tuple(frames[frame] for frame in sense.get("subcat", ()) if frame in frames),
                    relations={
                        name: [word_of_sense[target] for target in targets if target in word_of_sense]
                        for name, targets in related
                    },
                ),
            )
    synsets = [
        Synset(
            id=local(synset["id"]),
            ili=synset["ili"] if synset["ili"] not in ("", "in") else None,  # "in" only proposes one
            lexfile=synset.get("lexfile"),
            definition="; ".join(definition["text"] for definition in synset.get("definitions", ())),
            examples=tuple(example["text"] for example in synset.get("examples", ())),
            lemmas=tuple(members[synset["id"]]),
            relations={name: list(map(local, targets)) for name, targets in relations(synset).items()},
        )
        for synset in lexicon["synsets"]
    ]
    return WordNet(
        id=f"{lexicon['id']}:{lexicon['version']}",
        label=lexicon["label"],
        licence=lexicon["license"],
        url=lexicon.get("url"),
        headwords=list(headwords.values()),
        synsets={synset.id: synset for synset in synsets},
    )


def _word(lemma: Any, language: str) -> Word:
    tag = lemma["partOfSpeech"]
    pos = PartOfSpeech.parse(tag) if tag in ("v", "n", "a", "s") else PartOfSpeech.OTHER
    return Word(" ".join(lemma["writtenForm"].split()), pos, language.lower())


def _sense_key(sense_id: str) -> str:
    """Open English WordNet writes the sense key into the id: deny__2.32.00.. for deny%2:32:00::."""
    from wn.compat.sensekey import unescape

    return unescape(sense_id, flavor="oewn-v2") if "__" in sense_id else sense_id
