"""Wiktionary's entries, from the idiom list or from one of kaikki.org's dumps. Their text is never published."""

import lzma
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
import smart_open
import yaml
from msgspec import Struct

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.downloads import fetch
from sentilemon.errors import InputError

_USAGE_LABELS = re.compile(r"\((.*?)\)\s*")
_CROSS_REFERENCE = re.compile(r"(Alternative (?:form|spelling)|Ellipsis|Synonym) of ([^.;:(]+)")
_LITERAL_SENSE = "Used other than figuratively or idiomatically"
# The list runs some definitions together with the synonyms and dated quotations that follow them.
_AFTER_DEFINITION = re.compile(
    r"\s(?:Synonyms?|Antonyms?|Near-synonyms?|Coordinate terms?):|\s[12]\d{3}\b|(?<=\.) [A-Z]"
)


class DictionaryEntry(NamedTuple):
    lemma: str
    is_verb: bool
    glosses: tuple[str, ...]
    usage: tuple[str, ...] = ()  # labels such as informal, slang, derogatory
    links: tuple[str, ...] = ()  # synonyms and see-also links
    variant_of: str | None = None  # the entry of which this is only another form


def read_idioms() -> Iterator[DictionaryEntry]:
    """The idiom list. It gives no part of speech, but Wiktionary defines a verb with "To ..."."""
    for idiom in yaml.load(fetch(catalogue.IDIOMS).read_bytes(), yaml.CSafeLoader):
        glosses, usage, links, variant_of = [], [], [], None
        for sense in idiom["senses"]:
            text = re.sub(r" (?=[,.;)])|(?<=\() ", "", sense["content"])
            if labels := _USAGE_LABELS.match(text):
                usage += [label.strip().lower() for label in labels[1].split(",")]
                text = text[labels.end() :]
            if reference := _CROSS_REFERENCE.match(text):
                links.append(reference[2].strip())
                if reference[1] != "Synonym" and len(idiom["senses"]) == 1:
                    variant_of = links[-1]
            elif text and not text.startswith(_LITERAL_SENSE):
                glosses.append(_AFTER_DEFINITION.split(text)[0])
        verbal = [gloss.lower().startswith(("to ", "not to ")) for gloss in glosses]
        is_verb = any(verbal[:1]) or sum(verbal) > len(verbal) / 2
        yield DictionaryEntry(idiom["lemma"], is_verb, tuple(glosses), tuple(usage), tuple(links), variant_of)


class _Link(Struct):
    word: str = ""


class _Sense(Struct):
    glosses: tuple[str, ...] = ()  # those of its parent senses, then its own
    tags: tuple[str, ...] = ()
    synonyms: tuple[_Link, ...] = ()
    related: tuple[_Link, ...] = ()  # kaikki.org files "See also" here
    alt_of: tuple[_Link, ...] = ()
    form_of: tuple[_Link, ...] = ()


class _Page(Struct):
    word: str = ""  # redirects have none
    pos: str = ""
    lang_code: str = ""
    senses: tuple[_Sense, ...] = ()
    synonyms: tuple[_Link, ...] = ()
    related: tuple[_Link, ...] = ()


def read_kaikki(path: Path) -> Iterator[DictionaryEntry]:
    """Stream the English entries of a dump in JSON Lines, plain or compressed."""
    decode, number = msgspec.json.Decoder(_Page).decode, 0
    try:
        with smart_open.open(path, encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):  # noqa: B007 (the error message uses it)
                if line.strip() and (page := decode(line)).lang_code == "en" and page.word:
                    yield _entry(page)
    except (msgspec.DecodeError, UnicodeError, OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        where = f"{path} line {number}" if isinstance(error, msgspec.DecodeError) else str(path)
        raise InputError(f"{where}: {error}. A dump from kaikki.org has one JSON object a line, in UTF-8.") from error


def _entry(page: _Page) -> DictionaryEntry:
    own = [sense for sense in page.senses if not (sense.alt_of or sense.form_of)]
    main_forms = [link.word for sense in page.senses for link in sense.alt_of]
    links = [*page.synonyms, *page.related, *(link for sense in own for link in (*sense.synonyms, *sense.related))]
    return DictionaryEntry(
        lemma=page.word,
        is_verb=page.pos == "verb",
        glosses=tuple(gloss for sense in own for gloss in sense.glosses[-1:] if not gloss.startswith(_LITERAL_SENSE)),
        usage=tuple(dict.fromkeys(tag.lower() for sense in own for tag in sense.tags)),
        links=tuple(dict.fromkeys(link.word for link in links)),
        variant_of=main_forms[0] if main_forms and not own else None,
    )
