"""The structure of a text, read off spaCy's dependency parse."""

from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token

from sentilemon.errors import InputError, SourceError
from sentilemon.text import english as en
from sentilemon.text.english.phrases import REACH
from sentilemon.text.english.tags import CLOSED_TAGS
from sentilemon.text.english.verbs import OBJECT_CONTROL_PREPOSITIONS, SUBJECT_CONTROL
from sentilemon.text.shallow import ShallowStructure
from sentilemon.text.structure import NOTHING
from sentilemon.text.tokens import offsets

MODEL = "en_core_web_sm"
_OPEN_TAGS = {"NOUN": "N", "PROPN": "N", "ADJ": "A", "ADV": "R", "NUM": "D", "PUNCT": ".", "VERB": "V", "AUX": "V"}
# For the function words that have several readings, by spaCy's tag.
_AMBIGUOUS_TAGS = dict(
    pair.split(":") for pair in en.words("PRP$:S PRP:O POS:Z WDT:W DT:D IN:E RP:Q VBZ:B VB:V VBP:V NN:N NNS:N JJ:A")
)
_SUBJECTS = ("nsubj", "nsubjpass", "csubj")
_OBJECTS = ("dobj", "attr", "oprd")
_OTHER_CLAUSES = ("conj", "advcl", "relcl", "parataxis", "ccomp", "cc", "punct", "mark")


@cache
def pipeline() -> Language:
    try:
        return spacy.load(MODEL, exclude=["ner", "lemmatizer"])
    except OSError as error:
        raise SourceError(f"The spacy parser needs its model. Run: python -m spacy download {MODEL}") from error


def parse(texts: Iterable[str]) -> Iterator[Doc]:
    return pipeline().pipe(map(_checked, texts), batch_size=32)


def _checked(text: str) -> str:
    if len(text) > (longest := pipeline().max_length):
        raise InputError(f"spaCy parses up to {longest:,} characters. Split the text, or use the builtin parser.")
    return text


def _child(token: Token, relations: Container[str]) -> Token | None:
    return next((child for child in token.children if child.dep_ in relations), None)


def _is_passive(verb: Token) -> bool:
    if verb.tag_ != "VBN":
        return False
    for _ in range(REACH):
        relations = {child.dep_ for child in verb.children}
        if relations & {"auxpass", "agent"}:
            return True
        if verb.dep_ != "conj" or relations & {"aux", "nsubj", "dobj"}:
            return verb.dep_ in ("acl", "advcl", "acomp", "oprd") and not relations & {"aux", "nsubj", "dobj"}
        verb = verb.head
    return False


def _tag(word: str, token: Token) -> str:
    if closed := CLOSED_TAGS.get(word):
        return closed if closed < "a" else "K" if token.dep_ == "mark" else _AMBIGUOUS_TAGS.get(token.tag_, "R")
    tag = _OPEN_TAGS.get(token.pos_, "N")
    if tag == "V":
        return "A" if token.dep_ == "amod" else "P" if _is_passive(token) else "G" if token.tag_ == "VBG" else "V"
    return tag


class ParsedStructure:
    """A `Structure` from a parsed `Doc`. Its tokens need not be the annotator's words: offsets tie the two."""

    def __init__(self, doc: Doc, words: Sequence[str]) -> None:
        self._words = words
        self._starts, ends = offsets(doc.text, words)
        token_starts = [token.idx for token in doc]
        # The last of a word's tokens heads "well-made", and is the negation in "don't".
        self._tokens = [doc[bisect_right(token_starts, end - 1) - 1] for end in ends]
        self.tags = "".join(map(_tag, words, self._tokens)) + ".."
        self._shallow = ShallowStructure(words, self.tags)  # for where the parser has attached a word wrongly

    def _place(self, token: Token) -> int:
        return max(bisect_right(self._starts, token.idx + len(token) - 1) - 1, 0)

    def _between(self, first: Token, last: Token) -> range:
        start, end = self._place(first), self._place(last) + 1
        start = max(start, end - REACH)
        while start < end - 1 and self.tags[start] in ".,KC":
            start += 1
        return range(start, end)

    def _phrase(self, head: Token | None) -> range:
        """A noun with its modifiers, its conjuncts and its of-phrases, or a verb with its own clause."""
        if head is None:
            return NOTHING
        if head.pos_ in ("VERB", "AUX"):
            return self._clause(head, self._place(head.left_edge))
        last = head
        for _ in range(6):
            of = next((child for child in last.rights if child.lower_ == "of"), None)
            following = (of and _child(of, ("pobj",))) or _child(last, ("conj",))
            if following is None or following.i < last.i or following.pos_ in ("VERB", "AUX"):
                break
            last = following
        return self._between(head.left_edge, last)

    def _clause(self, verb: Token, start: int) -> range:
        """From `start` to where the next clause begins."""
        end = min(self._place(verb.right_edge) + 1, start + REACH)
        for place in range(max(start, self._place(verb) + 1), end):
            token = self._tokens[place]
            opens_clause = token.head == verb and token.dep_ in _OTHER_CLAUSES and token.lower_ not in ("or", "nor")
            if self.tags[place] in ".,W" or (opens_clause and token.dep_ == "cc"):
                return range(start, place)
            if opens_clause and token.dep_ != "conj":
                return range(start, max(self._place(token.left_edge), start))
            if self.tags[place] == "K" and self._words[place] != "that":
                return range(start, place)
        return range(start, end)

    def object(self, head: int, last: int) -> range:
        end = self._tokens[last]
        found = _child(end, ("pobj", "pcomp")) if last != head else None
        found = found or _child(self._tokens[head], ("dobj",))
        return self._phrase(found) if found and self._place(found) > last else self._shallow.object(head, last)

    def _prepositions(self, head: int, last: int) -> Iterable[Token]:
        token = self._tokens[head]
        governors = (token, self._tokens[last], *filter(None, [_child(token, _OBJECTS)]))
        if token.dep_ == "acomp":
            governors += (token.head,)
        return (
            child for each in governors for child in each.rights if child.dep_ in ("prep", "agent", "dative", "prt")
        )

    def prepositional(self, head: int, last: int, prepositions: Container[str]) -> range:
        for preposition in self._prepositions(head, last):
            if preposition.lower_ in prepositions and self._place(preposition) > last:
                return self._phrase(_child(preposition, ("pobj", "pcomp")))
        return self._shallow.prepositional(head, last, prepositions)

    def complement(self, head: int, last: int) -> range:
        token = self._tokens[head]
        clause = next((child for child in token.rights if child.dep_ in ("xcomp", "ccomp", "acl")), None)
        if clause is None and token.dep_ == "acomp":
            clause = _child(token.head, ("xcomp",))
        return self._clause(clause, self._place(clause.left_edge)) if clause else NOTHING

    def modified(self, adjective: int) -> range:
        token = self._tokens[adjective]
        token = token.head if token.dep_ == "conj" else token
        return self._between(token.head, token.head) if token.dep_ in ("amod", "compound") else NOTHING

    def compound(self, noun: int) -> range:
        modifiers = [child for child in self._tokens[noun].lefts if child.dep_ == "compound"]
        return self._between(modifiers[0], modifiers[-1]) if modifiers else NOTHING

    def possessor(self, noun: int) -> range:
        token = self._tokens[noun]
        owner = _child(token.head if token.dep_ == "amod" else token, ("poss",))
        return self._between(owner.left_edge, owner) if owner else NOTHING

    def governing_verb(self, noun: int) -> int | None:
        token = self._tokens[noun]
        return self._place(token.head) if token.dep_ == "dobj" else None

    def subject(self, head: int) -> range:
        verb = self._tokens[head]
        for _ in range(8):
            subject = _child(verb, _SUBJECTS)
            if verb.dep_ == "relcl" and (subject is None or subject.tag_ in ("WP", "WDT") or subject.lower_ == "that"):
                if _child(verb, ("aux",)) is None or subject is not None:
                    return self._between(verb.head.left_edge, verb.head)
            elif subject is not None:
                is_expletive = subject.lower_ == "it" and verb != self._tokens[head] and verb.pos_ == "AUX"
                return NOTHING if is_expletive and self._tokens[head].pos_ == "VERB" else self._phrase(subject)
            if controller := self._controller(verb):
                return controller
            if verb.head == verb:
                break
            verb = verb.head
        return self._shallow.subject(head)

    def _controller(self, verb: Token) -> range:
        """The phrase, other than a higher subject, that a verb without a subject is about."""
        head = verb.head
        if verb.dep_ == "acl":
            if _child(verb, ("aux",)) is None:  # "people losing hope"
                return self._between(head.left_edge, head)
            return self.possessor(self._place(head))  # "his decision to leave"
        if verb.dep_ == "pcomp" and head.lower_ in OBJECT_CONTROL_PREPOSITIONS:
            return self.possessor(self._place(head.head)) or self._phrase(_child(head.head, ("dobj",)))
        if (
            verb.dep_ == "advcl"
            and (found := self._shallow.controller(self._place(verb)))
            and self.tags[found.start - 1] == "E"
        ):
            return found  # "calls on them to resign"
        if verb.dep_ in ("xcomp", "oprd") and head.lower_ not in SUBJECT_CONTROL:
            return self._phrase(_child(head, ("dobj",))) or self._shallow.controller(self._place(verb))
        return self.possessor(self._place(verb)) if verb.tag_ == "VBG" else NOTHING
