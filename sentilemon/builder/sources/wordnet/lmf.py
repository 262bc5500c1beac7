"""Read a wordnet in WN-LMF: plain, compressed, in a tar archive or in a package folder."""

import lzma
import tarfile
import zlib
from collections import defaultdict
from pathlib import Path
from typing import Any

import wn
import wn.lmf
import wn.project
from wn.compat.sensekey import unescape

from sentilemon.builder.sources.wordnet.model import Headword, Synset, WordNet, WordSense, tagged_word
from sentilemon.lexicon.model import Word

# `wn` checks a file's required attributes with `assert`.
_FAULTS = (wn.Error, wn.lmf.LMFError, AssertionError, KeyError, EOFError, lzma.LZMAError, zlib.error, tarfile.TarError)


def parse_lmf(path: Path) -> WordNet:
    """Raises ValueError, with the cause, if the file does not hold one whole wordnet."""
    try:
        lexicons = [
            lexicon
            for package in wn.project.iterpackages(path)
            for lexicon in wn.lmf.load(package.resource_file(), progress_handler=None)["lexicons"]
        ]
        if len(lexicons) != 1:
            raise ValueError(f"it holds {len(lexicons)} lexicons, and an edition takes one")
        if "extends" in lexicons[0]:
            raise ValueError("it only extends another wordnet")
        return _from_lmf(lexicons[0])
    except _FAULTS as error:
        raise ValueError(str(error) or "an element lacks a required part") from error


def _from_lmf(lexicon: Any) -> WordNet:
    def local(identifier: str) -> str:
        return identifier.removeprefix(lexicon["id"] + "-")

    def relations(element: Any) -> dict[str, list[str]]:
        targets = defaultdict(list)
        for relation in element.get("relations", ()):
            targets[relation["relType"]].append(relation["target"])
        return targets

    frames = {frame.get("id"): frame["subcategorizationFrame"] for frame in lexicon.get("frames", ())}
    entries = [
        (tagged_word(entry["lemma"]["writtenForm"], entry["lemma"]["partOfSpeech"], lexicon["language"]), entry)
        for entry in lexicon.get("entries", ())
    ]
    word_of_sense = {sense["id"]: word for word, entry in entries for sense in entry.get("senses", ())}
    keys = {
        sense["id"]: (sense.get("meta") or {}).get("identifier") or _sense_key(local(sense["id"]))
        for _, entry in entries
        for sense in entry.get("senses", ())
    }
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
                    key=keys[sense["id"]],
                    synset=local(sense["synset"]),
                    frequency=sum(count["value"] for count in sense.get("counts", ())),
                    frames=tuple(frames[frame] for frame in sense.get("subcat", ()) if frame in frames),
                    relations={
                        name: [word_of_sense[target] for target in targets if target in word_of_sense]
                        for name, targets in related
                    },
                    related_senses={
                        name: [keys[each] for each in targets if each in keys] for name, targets in related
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
        for synset in lexicon.get("synsets", ())
    ]
    if missing := set(map(local, members)) - {synset.id for synset in synsets}:
        raise ValueError(f"a sense names the synset {min(missing)}, which it lacks")
    return WordNet(
        id=f"{lexicon['id']}:{lexicon['version']}",
        label=lexicon["label"],
        licence=lexicon["license"],
        url=lexicon.get("url"),
        headwords=list(headwords.values()),
        synsets={synset.id: synset for synset in synsets},
        credit=lexicon.get("citation"),
    )


def _sense_key(sense_id: str) -> str:
    """Open English WordNet writes the sense key into the id: deny__2.32.00.. for deny%2:32:00::."""
    return unescape(sense_id, flavor="oewn-v2") if "__" in sense_id else sense_id
