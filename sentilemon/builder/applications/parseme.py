"""PARSEME: sentences in which people marked the verbal MWEs and drew the dependency trees."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import conllu
from conllu.exceptions import ParseException

from sentilemon.builder.applications.offsets import Offsets, place_words
from sentilemon.builder.applications.parts import Part, part_of
from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.downloads import fetch
from sentilemon.errors import InputError

_AGENTS = ("nsubj", "obl:agent")
_RELATIVE_PRONOUNS = ("who", "which", "that")


class Token(NamedTuple):
    place: Offsets
    lemma: str
    tag: str
    head: int | None  # its position in the sentence
    relation: str


class MarkedExpression(NamedTuple):
    category: str  # VID, LVC.full, VPC.full, ...
    positions: tuple[int, ...]


class TreeSentence(NamedTuple):
    text: str
    tokens: tuple[Token, ...]
    expressions: tuple[MarkedExpression, ...]

    def verb_of(self, expression: MarkedExpression) -> int:
        verbs = (position for position in expression.positions if self.tokens[position].tag == "VERB")
        return next(verbs, expression.positions[0])

    def agent(self, verb: int) -> tuple[Offsets, ...]:
        """The head word of the verb's logical subject, with the antecedent if it is a relative pronoun."""
        token = self.tokens[verb]
        for subject in self._dependents(verb, *_AGENTS):
            if token.relation == "acl:relcl" and subject.lemma in _RELATIVE_PRONOUNS and token.head is not None:
                return subject.place, self.tokens[token.head].place
            return (subject.place,)
        if token.head is None or self._dependents(verb, "nsubj:pass", "aux:pass", "csubj", "expl"):
            return ()
        # A conjunct shares its head's subject, and so does a controlled verb unless there is an object to control it.
        if token.relation == "xcomp" and (objects := self._dependents(token.head, "obj", "iobj", "nsubj:pass")):
            return (objects[0].place,)
        return self.agent(token.head) if token.relation in ("conj", "xcomp") else ()

    def _dependents(self, head: int, *relations: str) -> list[Token]:
        return [token for token in self.tokens if token.head == head and token.relation in relations]


def published_sentences(part: Part) -> list[TreeSentence]:
    return [sentence for sentence in read_cupt(fetch(catalogue.PARSEME_SENTENCES)) if part_of(sentence.text) is part]


def read_cupt(path: Path) -> Iterator[TreeSentence]:
    number = 1
    try:
        with path.open(encoding="utf-8-sig") as file:
            for words in conllu.parse_incr(file):
                yield _sentence(words.filter(id=lambda id_: isinstance(id_, int)), words.metadata["text"])
                number += 1
    except (ParseException, LookupError, TypeError, ValueError) as error:
        raise InputError(
            f"{path} sentence {number} cannot be read ({error}). A .cupt file starts with `# global.columns`, "
            "and each sentence needs a `# text` that holds its words, a tree and the column PARSEME:MWE."
        ) from error


def _sentence(words: conllu.TokenList, text: str) -> TreeSentence:
    places = place_words(text, (word["form"] for word in words))
    tokens = tuple(
        Token(place, word["lemma"].lower(), word["upos"], word["head"] - 1 if word["head"] else None, word["deprel"])
        for word, place in zip(words, places, strict=True)
    )
    members: dict[str, list[int]] = defaultdict(list)
    categories: dict[str, str] = {}
    for position, word in enumerate(words):
        for mark in filter(None, word["parseme:mwe"].strip("*_").split(";")):
            number, _, category = mark.partition(":")
            members[number].append(position)
            categories.setdefault(number, category)
    return TreeSentence(text, tokens, tuple(MarkedExpression(categories[key], tuple(members[key])) for key in members))
