"""`Lexicon.lookup` beside wn, and the Turtle dump beside rdflib."""

import gc
import io
from functools import partial
from pathlib import Path

import rdflib
import wn

from benchmarks.harness import compare, seconds
from benchmarks.questions import Questions
from sentilemon import Lexicon
from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.downloads import fetch
from sentilemon.exports.rdf import write_turtle
from sentilemon.exports.selection import Selection

_ROUNDS = 20
_EVERY_NTH_ENTRY = 50  # rdflib's time grows faster than the graph


def lookups(lexicon: Lexicon, questions: Questions, folder: Path) -> None:
    wn.config.data_directory = folder / "wn"
    if not wn.lexicons():
        wn.add(fetch(catalogue.WORDNET_31), progress_handler=None)
    wordnet, cold = wn.Wordnet("omw-en31"), Lexicon(lexicon.folder)
    # wn also has the adverbs and multiword nouns that we leave out.
    words = [word for word in questions.lemmas if " " not in word]
    ours: list[set[str | None]] = []
    theirs: list[set[str | None]] = []

    def our_lookups(words: list[str]) -> None:
        ours.extend({sense.definition for entry in cold.lookup(word) for sense in entry.senses} for word in words)

    def their_lookups(words: list[str]) -> None:
        theirs.extend({synset.definition() for synset in wordnet.synsets(word) if synset.pos != "r"} for word in words)

    our_seconds = their_seconds = 0.0
    gc.disable()  # as timeit does: one collection of the kept answers takes as long as thousands of lookups
    for start in range(_ROUNDS):
        our_seconds += seconds(partial(our_lookups, words[start::_ROUNDS]))
        their_seconds += seconds(partial(their_lookups, words[start::_ROUNDS]))
    gc.enable()
    # Each side also finds a few variants that the other does not.
    agreeing = sum(found <= our_found for our_found, found in zip(ours, theirs, strict=True)) / len(words)
    assert agreeing > 0.99, f"only {agreeing:.1%} of the words have all of wn's definitions"
    compare("Lexicon.lookup", "words a second", len(words) / our_seconds, {"wn": len(words) / their_seconds})


def turtle_dump(lexicon: Lexicon, questions: Questions, folder: Path) -> None:
    selection, ours, theirs = Selection(lexicon, f"entry % {_EVERY_NTH_ENTRY} = 0"), io.BytesIO(), io.BytesIO()
    our_seconds = seconds(lambda: write_turtle(selection, ours))
    graph = rdflib.Graph().parse(data=ours.getvalue(), format="turtle")
    their_seconds = seconds(lambda: graph.serialize(theirs, format="turtle"))
    compare(f"Turtle dump of {len(graph):,} triples", "s", our_seconds, {"rdflib": their_seconds})
