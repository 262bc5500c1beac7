"""A WN-LMF 1.4 extension of WordNet 3.1, which `wn` loads on top of it.

Labels are tags on lemmas, because `wn` drops the metadata of an external sense.
"""

import hashlib
from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree

from sentilemon.exports.credits import credits_text
from sentilemon.exports.selection import Selection
from sentilemon.lexicon.model import Entry, PartOfSpeech

_DOCTYPE = '<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">'
_DUBLIN_CORE = "https://globalwordnet.github.io/schemas/dc/"
_BASE = {"ref": "omw-en31", "version": "2.0"}
_ID_ESCAPES = str.maketrans({" ": "_", "-": "--", "'": "-apos-", "/": "-sol-"})
_TAGS = {PartOfSpeech.VERB: "v", PartOfSpeech.NOUN: "n", PartOfSpeech.ADJECTIVE: "a", PartOfSpeech.OTHER: "u"}


def _labels(entry: Entry) -> Iterator[tuple[str, str]]:
    for assertion in entry.chosen:
        yield assertion.attribute.value, assertion.text
        yield f"{assertion.attribute}_evidence", assertion.evidence.value
        if assertion.probability is not None:
            yield f"{assertion.attribute}_probability", str(assertion.probability)
    for sense in entry.senses:
        if sense.shifter and sense.shifter.value:
            scopes = (scope.text for scope in sense.scopes)
            yield "shifting_sense", " ".join([sense.key, sense.shifter.evidence.value, *scopes])


def _element(entry: Entry) -> etree._Element:
    if entry.senses:
        wordnet_id = f"{_BASE['ref']}-{entry.lemma.translate(_ID_ESCAPES)}-{_TAGS[entry.pos]}"
        element = etree.Element("ExternalLexicalEntry", id=wordnet_id)
        lemma = etree.SubElement(element, "ExternalLemma")
    else:
        # An XML id cannot hold every character of a lemma.
        element = etree.Element("LexicalEntry", id=f"sentilemon-{hashlib.sha256(entry.id.encode()).hexdigest()[:16]}")
        lemma = etree.SubElement(element, "Lemma", writtenForm=entry.lemma, partOfSpeech=_TAGS[entry.pos])
    for category, value in _labels(entry):
        etree.SubElement(lemma, "Tag", category=category).text = value
    return element


def write_lmf(selection: Selection, out: BinaryIO) -> None:
    manifest = selection.lexicon.manifest
    description = {
        "id": "sentilemon",
        "label": manifest.title,
        "language": "en",
        "email": "",
        "license": manifest.licence,
        "version": manifest.version,
        "url": selection.lexicon.base_iri,
        f"{{{_DUBLIN_CORE}}}rights": credits_text(manifest),
    }
    # `wn` finds the version by comparing these two lines with its own.
    out.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{_DOCTYPE}\n'.encode())
    with (
        etree.xmlfile(out, encoding="utf-8") as xml,
        xml.element("LexicalResource", nsmap={"dc": _DUBLIN_CORE}),
        xml.element("LexiconExtension", description),
    ):
        xml.write("\n", etree.Element("Extends", _BASE), "\n")
        for entry in selection.entries():
            if entry.language == "en" and entry.chosen:
                xml.write(_element(entry), "\n")
