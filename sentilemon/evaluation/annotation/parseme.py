"""PARSEME: sentences in which people marked the verbal MWEs and drew the trees. Is a holder the subject there?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import conllu
from conllu.exceptions import ParseException

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.downloads import fetch
from sentilemon.builder.sources.sampling import Part, part_of
from sentilemon.errors import InputError
from sentilemon.evaluation.annotation.annotators import Annotators
from sentilemon.evaluation.annotation.offsets import Offsets, word_offsets
from sentilemon.evaluation.metrics import percent
from sentilemon.evaluation.reports import Report, Result
from sentilemon.lexicon.model import View
from sentilemon.lexicon.reader import Lexicon
from sentilemon.text.annotator import Annotator
from sentilemon.text.results import Holder, Opinion

_AGENTS = ("nsubj", "obl:agent")
_RELATIVE_PRONOUNS = ("who", "which", "that")


class Token(NamedTuple):
    span: Offsets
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
                return subject.span, self.tokens[token.head].span
            return (subject.span,)
        if token.head is None or self._dependents(verb, "nsubj:pass", "aux:pass", "csubj", "expl"):
            return ()
        # A conjunct shares its head's subject, and so does a controlled verb unless there is an object to control it.
        if token.relation == "xcomp" and (objects := self._dependents(token.head, "obj", "iobj", "nsubj:pass")):
            return (objects[0].span,)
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
    spans = word_offsets(text, (word["form"] for word in words))
    tokens = tuple(
        Token(span, word["lemma"].lower(), word["upos"], word["head"] - 1 if word["head"] else None, word["deprel"])
        for word, span in zip(words, spans, strict=True)
    )
    members: dict[str, list[int]] = defaultdict(list)
    categories: dict[str, str] = {}
    for position, word in enumerate(words):
        for mark in filter(None, word["parseme:mwe"].strip("*_").split(";")):
            number, _, category = mark.partition(":")
            members[number].append(position)
            categories.setdefault(number, category)
    return TreeSentence(text, tokens, tuple(MarkedExpression(categories[key], tuple(members[key])) for key in members))


def evaluate_subjects(sentences: Sequence[TreeSentence], subset: str, annotators: Annotators, report: Report) -> None:
    for name, annotator in annotators.parsers.items():
        judged = {
            "actor-view verbs": list(judge_opinions(sentences, annotator, annotators.lexicon)),
            "marked MWEs": list(judge_marked_expressions(sentences, annotator)),
        }
        for verbs, hits in judged.items():
            row = Result("Holders on PARSEME", name, f"{subset}, {verbs}", len(hits), {"accuracy": percent(hits)})
            report.results.append(row)


def judge_opinions(sentences: Sequence[TreeSentence], annotator: Annotator, lexicon: Lexicon) -> Iterator[bool]:
    """For each opinion that the annotator finds on a verb with a subject, and gives to the agent."""
    annotations = annotator.annotate_all(sentence.text for sentence in sentences)
    for sentence, annotation in zip(sentences, annotations, strict=True):
        verbs = [(position, token.span) for position, token in enumerate(sentence.tokens) if token.tag == "VERB"]
        for opinion in annotation.opinions:
            verb = next((position for position, span in verbs if span.overlaps(opinion.expression)), None)
            if verb is not None and (agent := sentence.agent(verb)) and _belongs_to_agent(opinion, lexicon):
                yield _names(opinion.holder, agent)


def judge_marked_expressions(sentences: Sequence[TreeSentence], annotator: Annotator) -> Iterator[bool]:
    """For each marked MWE with a subject, whether or not the lexicon knows it."""
    for sentence in sentences:
        for verb in map(sentence.verb_of, sentence.expressions):
            if agent := sentence.agent(verb):
                yield _names(annotator.agent(sentence.text, *sentence.tokens[verb].span), agent)


def _belongs_to_agent(opinion: Opinion, lexicon: Lexicon) -> bool:
    entries = lexicon.lookup(opinion.expression.lemma, "verb", "en")[:1] if opinion.view == View.ACTOR else []
    return any(entry.holder is None or entry.holder.value == "agent" for entry in entries)


def _names(holder: Holder, heads: Sequence[Offsets]) -> bool:
    return any(head.overlaps(holder.span) for head in heads) if holder.span else False
