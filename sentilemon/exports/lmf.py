"""WN-LMF 1.4, with one lexicon a language. English on WordNet 3.1 is an extension of it; any other stands alone.

Labels are tags on lemmas, because `wn` drops the metadata of an external sense.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, BinaryIO

from lxml import etree

from sentilemon.errors import InputError
from sentilemon.exports.selection import Selection, credits_text
from sentilemon.lexicon.manifest import WORDNET_31_SYNSETS
from sentilemon.lexicon.model import Entry, PartOfSpeech, Sense, SenseLink

_DOCTYPE = '<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">'
_DUBLIN_CORE = "https://globalwordnet.github.io/schemas/dc/"
_BASE = {"ref": "omw-en31", "version": "2.0"}
_ID_ESCAPES = str.maketrans({" ": "_", "-": "--", "'": "-apos-", "/": "-sol-"})
_TAGS = {
    PartOfSpeech.VERB: "v",
    PartOfSpeech.NOUN: "n",
    PartOfSpeech.ADJECTIVE: "a",
    PartOfSpeech.ADVERB: "r",
    PartOfSpeech.OTHER: "u",
}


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
        for each in filter(None, (sense.polarity, sense.view)) if len(entry.senses) > 1 else ():
            yield f"sense_{each.attribute}", f"{sense.key} {each.evidence} {each.text}"
    if len(entry.senses) > 1 and entry.usual_sense:
        yield "usual_sense", entry.usual_sense
    yield from (("misspelling", form) for form in entry.misspellings)


def _tag(lemma: etree._Element, entry: Entry) -> None:
    for category, value in _labels(entry):
        etree.SubElement(lemma, "Tag", category=category).text = value


def _new_entry(entry: Entry) -> etree._Element:
    element = etree.Element("LexicalEntry", id=_entry_id(entry.id))
    _tag(etree.SubElement(element, "Lemma", writtenForm=entry.lemma, partOfSpeech=_TAGS[entry.pos]), entry)
    for form in entry.forms:
        etree.SubElement(element, "Form", writtenForm=form)
    return element


def _entry_id(entry_id: str) -> str:
    """An XML id cannot hold every character of a lemma."""
    return f"sentilemon-{hashlib.sha256(entry_id.encode()).hexdigest()[:16]}"


def _escaped(synset: str) -> str:
    return re.sub(r"[^A-Za-z0-9.-]", lambda match: f"_{ord(match[0]):x}_", synset)


def _extension(entries: Iterable[Entry]) -> Iterator[etree._Element]:
    """The senses and their relations are left to the base."""
    yield etree.Element("Extends", _BASE)
    for entry in entries:
        if entry.senses:
            wordnet_id = f"{_BASE['ref']}-{entry.lemma.translate(_ID_ESCAPES)}-{_TAGS[entry.pos]}"
            element = etree.Element("ExternalLexicalEntry", id=wordnet_id)
            _tag(etree.SubElement(element, "ExternalLemma"), entry)
            yield element
        else:
            yield _new_entry(entry)


def _own_lexicon(entries: Sequence[Entry], lexicon_id: str) -> Iterator[etree._Element]:
    """The entries with their senses, and then the synsets, whose ILIs tie them to other wordnets."""
    synsets: dict[str, tuple[PartOfSpeech, Sense]] = {}
    gloss_languages = {}
    sense_ids = {
        SenseLink(entry.id, sense.synset): f"{_entry_id(entry.id)}-{sense.rank}"
        for entry in entries
        for sense in entry.senses
    }

    def id_of(synset: str) -> str:
        return f"{lexicon_id}-{_escaped(synset)}-synset"

    for entry in entries:
        element = _new_entry(entry)
        senses = entry.senses
        if entry.definition and not senses:  # in WN-LMF only a synset has a definition
            name = element.get("id").removeprefix("sentilemon-")
            senses = (Sense("", name, definition=entry.definition, examples=tuple(filter(None, [entry.example]))),)
            if entry.definition_language:
                gloss_languages[id_of(name)] = {"language": entry.definition_language}
        for number, sense in enumerate(senses, 1):
            synset_id = id_of(sense.synset)
            synsets.setdefault(synset_id, (entry.pos, sense))
            child = etree.SubElement(element, "Sense", id=f"{element.get('id')}-{number}", synset=synset_id)
            if sense.key:
                child.set(f"{{{_DUBLIN_CORE}}}identifier", sense.key)
            for relation, links in (("derivation", sense.derivations), ("antonym", sense.antonyms)):
                for target in filter(None, map(sense_ids.get, links)):
                    etree.SubElement(child, "SenseRelation", relType=relation, target=target)
            if sense.frequency:
                etree.SubElement(child, "Count").text = str(sense.frequency)
        yield element
    for synset_id, (pos, sense) in synsets.items():
        element = etree.Element("Synset", id=synset_id, ili=sense.ili or "", partOfSpeech=_TAGS[pos])
        if sense.definition:
            etree.SubElement(element, "Definition", gloss_languages.get(synset_id)).text = sense.definition
        for target in map(id_of, sense.hypernyms):
            if target in synsets:
                etree.SubElement(element, "SynsetRelation", relType="hypernym", target=target)
        for example in sense.examples:
            etree.SubElement(element, "Example").text = example
        yield element


def _lexicons(selection: Selection) -> Iterator[tuple[str, dict[str, str], Iterator[etree._Element]]]:
    """The tag, attributes and children of each language's lexicon. The DTD allows no empty one."""
    manifest = selection.lexicon.manifest
    has_base = "senses" in manifest.counts and manifest.synset_links == WORDNET_31_SYNSETS
    for language in manifest.languages:
        labelled = (entry for entry in selection.in_language(language).entries() if entry.chosen)
        if not (first := next(labelled, None)):
            continue
        entries = chain([first], labelled)
        description = {
            "id": "sentilemon" if language == "en" else f"sentilemon-{language}",
            "label": manifest.title,
            "language": language,
            "email": "",
            "license": manifest.licence,
            "version": manifest.version,
            "url": selection.lexicon.base_iri,
            f"{{{_DUBLIN_CORE}}}rights": credits_text(manifest),
        }
        if has_base and language == "en":
            yield "LexiconExtension", description, _extension(entries)
        else:
            yield "Lexicon", description, _own_lexicon(list(entries), description["id"])


def _write_element(xml: Any, element: etree._Element) -> None:
    """`xml.write` would declare a namespace again, which the DTD allows at the root only."""
    if element.tag not in ("LexicalEntry", "Sense", "Count"):
        xml.write(element)
        return
    with xml.element(element.tag, element.attrib):
        xml.write(element.text or "")
        for child in element:
            _write_element(xml, child)


def write_lmf(selection: Selection, out: BinaryIO) -> None:
    lexicons = list(_lexicons(selection))
    if not lexicons:
        raise InputError("A WN-LMF file needs at least one labelled entry, and this dump would have none.")
    # `wn` finds the version by comparing these two lines with its own.
    out.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{_DOCTYPE}\n'.encode())
    with etree.xmlfile(out, encoding="utf-8") as xml, xml.element("LexicalResource", nsmap={"dc": _DUBLIN_CORE}):
        for tag, description, children in lexicons:
            with xml.element(tag, description):
                xml.write("\n")
                for child in children:
                    _write_element(xml, child)
                    xml.write("\n")
