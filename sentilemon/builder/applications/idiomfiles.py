"""MAGPIE's uses of idioms, and the model-labelled holders of some of them."""

import csv
from typing import Literal, NamedTuple

import msgspec

from sentilemon.builder.applications.offsets import Offsets, place_words
from sentilemon.builder.applications.parts import Part, part_of
from sentilemon.builder.sources.magpie import IdiomUse, read_magpie
from sentilemon.home import PACKAGE_DATA

HOLDER_LABELS = PACKAGE_DATA / "evaluation" / "holders.csv"

HolderKind = Literal["speaker", "span", "implicit", "none"]


class Holding(NamedTuple):
    """Who holds an opinion, according to a label or a system. `none` means that there is no opinion."""

    kind: HolderKind
    mentions: tuple[Offsets, ...] = ()  # of a span: a relative pronoun and its antecedent name the same holder


class HolderSentence(NamedTuple):
    text: str
    lemma: str
    place: Offsets  # of the expression
    label: Holding


def idiom_uses(part: Part) -> dict[int, IdiomUse]:
    """By row number."""
    return {row: use for row, use in enumerate(read_magpie(), 1) if part_of(use.idiom) is part}


def idiom_place(use: IdiomUse) -> Offsets:
    """From the idiom's first keyword to its last."""
    places = list(place_words(use.sentence, use.sentence.split()))
    return Offsets(places[use.keywords[0]].start, places[use.keywords[-1]].end)


def holder_sentences(uses: dict[int, IdiomUse]) -> list[HolderSentence]:
    """Those of `uses` that have a label."""
    sentences = []
    for label in csv.DictReader(HOLDER_LABELS.read_text(encoding="utf-8").splitlines()):
        if use := uses.get(int(label["row"])):
            holding = msgspec.convert((label["kind"], [*map(Offsets.parse, label["mentions"].split())]), Holding)
            sentences.append(HolderSentence(use.sentence, use.idiom, idiom_place(use), holding))
    return sentences
