"""The questions that every server is asked, with constants drawn at random from the edition."""

import random
from collections.abc import Sequence
from string import Template

from sentilemon import Lexicon
from sentilemon.ontology.terms import PREFIXES, literal

# Less than a lookup tells. Asked for all of it, with OPTIONAL groups, Oxigraph takes seconds for one word.
_LOOKUP = """SELECT ?entry ?shifter ?key ?definition {
  VALUES ?word { $words } ?entry rdfs:label ?word ; sl:isShifter ?shifter ; ontolex:sense ?s .
  ?s sl:senseKey ?key ; ontolex:reference ?c . ?c skos:definition ?definition
}"""

SHAPES = {
    "is it a shifter": "SELECT ?entry ?shifts { ?entry rdfs:label $word ; sl:isShifter ?shifts }",
    "all about an entry": "SELECT ?p ?o { $entry ?p ?o }",
    "definitions": """SELECT ?d { ?e rdfs:label $word ; ontolex:sense ?s . ?s ontolex:reference ?c .
        ?c skos:definition ?d }""",
    "scopes": """SELECT ?key ?scope { ?e rdfs:label $shifter ; ontolex:sense ?s . ?s sl:senseKey ?key
        OPTIONAL { ?s sl:scope ?scope } }""",
    "synonyms": """SELECT DISTINCT ?synonym { ?e rdfs:label $word ; ontolex:sense ?s . ?s ontolex:reference ?c .
        ?t ontolex:reference ?c . ?f ontolex:sense ?t ; rdfs:label ?synonym }""",
    "by ILI": """SELECT ?word { ?c skos:exactMatch $ili . ?s ontolex:reference ?c . ?e ontolex:sense ?s ;
        rdfs:label ?word }""",
    "provenance": """SELECT ?attribute ?value ?source { ?e rdfs:label $shifter ; sl:assertion ?a .
        ?a sl:attribute ?attribute ; rdf:value ?value ; prov:wasDerivedFrom ?source }""",
    "components": """SELECT ?n ?part { ?e rdfs:label $idiom ; decomp:constituent ?c . ?c sl:position ?n ;
        decomp:correspondsTo ?part } ORDER BY ?n""",
    "idioms with a word": """SELECT ?idiom { ?w rdfs:label $noun . ?c decomp:correspondsTo ?w .
        ?e decomp:constituent ?c ; rdfs:label ?idiom }""",
    "shifters by prefix": """SELECT ?word { ?e sl:shiftRate ?rate ; rdfs:label ?word
        FILTER(STRSTARTS(STR(?word), $prefix)) }""",
    "top shift rates": """SELECT ?e ?rate { ?e sl:shiftRate ?rate FILTER(?rate < $share) }
        ORDER BY DESC(?rate) STR(?e) LIMIT 50""",
    "count by class": """SELECT ?pos (COUNT(*) AS ?n) { ?e sl:shiftRate ?rate ; lexinfo:partOfSpeech ?pos
        FILTER(?rate > $share) } GROUP BY ?pos""",
    "group every entry": """SELECT ?pos (COUNT(*) AS ?n) { ?e lexinfo:partOfSpeech ?pos FILTER(?e != $entry) }
        GROUP BY ?pos""",
    "synonyms of shifters": """SELECT (COUNT(DISTINCT ?t) AS ?n) { ?e sl:shiftRate ?rate ; ontolex:sense ?s .
        ?s ontolex:reference ?c . ?t ontolex:reference ?c FILTER(?rate > $share) }""",
}
POINT_SHAPES = tuple(SHAPES)[:9]  # about one word, as most of what the public sends is
# The shapes above name their rarest pattern first. These say first what kind of thing they look for.
GENERAL_FIRST_SHAPES = {
    "a verb by its form": """SELECT ?e { ?e a ontolex:LexicalEntry ; lexinfo:partOfSpeech lexinfo:verb ;
        ontolex:canonicalForm ?f . ?f ontolex:writtenRep $shifter }""",
    "senses of a noun": """SELECT ?key { ?e lexinfo:partOfSpeech lexinfo:noun ; rdfs:label $noun ; ontolex:sense ?s .
        ?s sl:senseKey ?key }""",
    "labels with a rate": "SELECT ?word ?rate { ?e rdfs:label ?word ; sl:shiftRate ?rate FILTER(?rate > $share) }",
    "shifting nouns": """SELECT ?word { ?e lexinfo:partOfSpeech lexinfo:noun ; sl:isShifter true ; rdfs:label ?word
        FILTER(STRSTARTS(STR(?word), $prefix)) }""",
}


def with_prefixes(query: str) -> str:
    return "".join(f"PREFIX {name}: <{iri}> " for name, iri in PREFIXES.items() if f"{name}:" in query) + query


def lookup_query(words: Sequence[str]) -> str:
    template, terms = _LOOKUP, [literal(word, "en") for word in words]
    if len(terms) == 1:  # as a user would write it
        template = template.replace("VALUES ?word { $words } ", "").replace("?word", "$words")
    return with_prefixes(Template(template).substitute(words=" ".join(terms)))


class Questions:
    def __init__(self, lexicon: Lexicon, seed: int) -> None:
        self.random = random.Random(seed)
        entries = [entry for entry in lexicon if entry.language == "en"]
        self.lemmas = sorted({entry.lemma for entry in entries})
        self.random.shuffle(self.lemmas)
        nouns = {part.entry for entry in entries for part in entry.components if part.entry.endswith("-noun")}
        self._constants = {
            "word": [literal(entry.lemma, "en") for entry in entries if entry.senses],
            "entry": [f"<{entry.iri}>" for entry in entries],
            "shifter": [literal(entry.lemma, "en") for entry in entries if any(sense.scopes for sense in entry.senses)],
            "ili": [f"ili:{sense.ili}" for entry in entries for sense in entry.senses if sense.ili],
            "idiom": [literal(entry.lemma, "en") for entry in entries if entry.components],
            "noun": [literal(entry.lemma, "en") for entry in entries if entry.id in nouns],
            "prefix": sorted({literal(entry.lemma[:2]) for entry in entries if entry.shift_rate}),
            "share": [f"0.{number}5" for number in range(100, 1000)],
        }

    def ask(self, shape: str) -> str:
        constants = {name: self.random.choice(values) for name, values in self._constants.items()}
        return with_prefixes(" ".join(Template((SHAPES | GENERAL_FIRST_SHAPES)[shape]).substitute(constants).split()))
