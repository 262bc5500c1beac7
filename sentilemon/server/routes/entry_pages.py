"""The pages of an entry and of a synset."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from flask import render_template

from sentilemon.lexicon.model import NONE, Assertion, Attribute, Entry, Sense, View
from sentilemon.ontology import mapping
from sentilemon.server.routes.context import site
from sentilemon.server.routes.wording import HEADINGS


class Fact(NamedTuple):
    """All that is asserted of one attribute."""

    attribute: Attribute
    chosen: list[Assertion]
    others: list[Assertion]

    def verdict(self, other: Assertion) -> str:
        if any(each.value == other.value for each in self.chosen):
            return "Agrees"
        is_a_choice = self.attribute is not Attribute.SCOPE and not isinstance(other.value, float)
        return "Disagrees" if self.chosen and is_a_choice else "Not used"

    @property
    def dissent(self) -> list[Assertion]:
        """The labels that lost, which a reader should see without asking."""
        return [other for other in self.others if other.is_label and self.verdict(other) == "Disagrees"]


def facts(part: Entry | Sense) -> Iterator[Fact]:
    # The speaker has no position in the sentence, whatever a source that took the view for an actor's says.
    hidden = Attribute.HOLDER if part.view and part.view.value == View.SPEAKER else None
    for attribute in HEADINGS:
        chosen = [each for each in part.chosen if each.attribute is attribute]
        others = [each for each in part.other_assertions if each.attribute is attribute]
        if not chosen and others and others[0].value == NONE:  # it won, and so emptied the field
            chosen.append(others.pop(0))
        if (chosen or any(each.is_label for each in others)) and attribute is not hidden:
            yield Fact(attribute, chosen, others)


def _fragments(entry: Entry) -> dict[str, list[str]]:
    """The fragments in the entry's graph that name no visible thing of their own, by where the page takes them.

    A place is an attribute, a sense's synset, or "" for the top of the page.
    """
    places: dict[str, list[str]] = defaultdict(list)
    shown = {fact.attribute for fact in facts(entry)}
    by_statement = {f"sl:attribute {name}": attribute for attribute, name in mapping.PROPERTIES.items()}
    by_start = {"opinion": Attribute.POLARITY, "frame": Attribute.SCOPE, "argument": Attribute.SCOPE}
    senses = {mapping.sense_iri(entry, sense).removesuffix(">"): sense.synset for sense in entry.senses}
    for subject, statements in mapping.entry_nodes(entry):
        iri = subject.removesuffix(">")
        document, _, fragment = iri.partition("#")
        start = fragment.partition("-")[0]
        if document != f"<entry/{entry.id}" or start in ("", "form", "component") or iri in senses:
            continue
        if start == "sense":
            place = next(synset for stem, synset in senses.items() if iri.startswith(stem + "-"))
        else:
            attribute = next(filter(None, map(by_statement.get, statements)), by_start.get(start))
            place = attribute if attribute in shown else ""
        places[place].append(fragment)
    return places


def entry_page(entry: Entry) -> str:
    search = site().search
    return render_template(
        "entry.html",
        entry=entry,
        facts=facts,
        fragments=_fragments(entry),
        members=cache(search.members),
        headword=search.headword,
        namesakes=[other for other in site().lexicon.lookup(entry.lemma) if other.id != entry.id],
        expressions=search.expressions_with(entry),
    )


def synset_page(senses: list[tuple[Entry, Sense]]) -> str:
    return render_template("synset.html", sense=senses[0][1], senses=senses, members=site().search.members)
