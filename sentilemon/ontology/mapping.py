"""The one mapping from entries to OntoLex-Lemon triples. docs/data-model.md describes the result."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote

from sentilemon.lexicon.model import Assertion, Attribute, Entry, Evidence, PartOfSpeech, Polarity, Sense
from sentilemon.lexicon.shipped import OWN_MODELS, SHIFTER_MODEL, VIEW_MODEL
from sentilemon.ontology.terms import Node, decimal, literal

OEWN_SYNSETS = "https://en-word.net/id/"

PROPERTIES = {
    Attribute.SHIFTER: "sl:isShifter",
    Attribute.DIRECTION: "sl:shiftingDirection",
    Attribute.SCOPE: "sl:scope",
    Attribute.VIEW: "sl:sentimentView",
    Attribute.HOLDER: "sl:holderPosition",
    Attribute.POLARITY: "marl:hasPolarity",
    Attribute.NEAREST_SYNSET: "sl:nearestSynset",
}
# These predictions get no node: their provenance is stated once.
_MODEL_ATTRIBUTES = {
    SHIFTER_MODEL.id: (Attribute.SHIFTER, Attribute.DIRECTION, Attribute.POLARITY),
    VIEW_MODEL.id: (Attribute.VIEW, Attribute.HOLDER, Attribute.NEAREST_SYNSET),
}
_OVERRULED = {attribute: f"sl:predicted{attribute.title().replace('_', '')}" for attribute in Attribute}
_PROBABILITIES = {
    Attribute.SHIFTER: "sl:shifterProbability",
    Attribute.DIRECTION: "sl:directionProbability",
    Attribute.VIEW: "sl:speakerProbability",
    Attribute.HOLDER: "sl:holderProbability",
    Attribute.POLARITY: "sl:polarityProbability",
    Attribute.NEAREST_SYNSET: "sl:nearestSynsetProbability",
}
_REASONS = {
    Attribute.SHIFTER: "sl:shifterReason",
    Attribute.VIEW: "sl:viewReason",
    Attribute.NEAREST_SYNSET: "sl:nearestSynsetReason",
}
_EVIDENCE = {
    Evidence.HUMAN: "sl:Human",
    Evidence.MODEL_LABELLED: "sl:ModelLabelled",
    Evidence.PREDICTED: "sl:Predicted",
}
_EVIDENCE_PROPERTIES = {Attribute.SHIFTER: "sl:shifterEvidence", Attribute.VIEW: "sl:viewEvidence"}
_VALUES: dict[Attribute, dict[bool | str, str]] = {
    Attribute.SHIFTER: {True: "true", False: "false"},
    Attribute.DIRECTION: {"positive": "sl:AffectsPositive", "negative": "sl:AffectsNegative", "both": "sl:AffectsBoth"},
    Attribute.VIEW: {"actor": "sl:ActorView", "speaker": "sl:SpeakerView", "both": "sl:BothViews", "none": "sl:NoView"},
    Attribute.POLARITY: {"positive": "marl:Positive", "negative": "marl:Negative", "neutral": "marl:Neutral"},
}
_ARGUMENTS = {"subj": "lexinfo:subject", "dobj": "lexinfo:directObject", "comp": "lexinfo:clausalArg"}
_KINDS = {"idiom": "lexinfo:idiom", "light-verb": "sl:LightVerbConstruction"}


def source_iri(source_id: str) -> str:
    return f"<dataset#source-{quote(source_id, safe='')}>"


def lexicon_iri(language: str) -> str:
    return f"<dataset#lexicon-{language}>"


def synset_iri(synset: str) -> str:
    return f"<synset/{_escaped(synset)}>"


def sense_iri(entry: Entry, sense: Sense) -> str:
    return f"<entry/{entry.id}#sense-{_escaped(sense.synset)}>"


def predicted_opinion_iri(source_id: str, polarity: str) -> str:
    return f"<dataset#{source_id}-{polarity}>"


def bulk_attributes(source_id: str) -> tuple[Attribute, ...]:
    """What the source predicts for every word, if it is a model of the package or one that the user has trained."""
    return _MODEL_ATTRIBUTES.get(OWN_MODELS.get(source_id, source_id), ())


def _is_bulk(assertion: Assertion) -> bool:
    return assertion.evidence is Evidence.PREDICTED and assertion.attribute in bulk_attributes(assertion.source)


def _escaped(name: str) -> str:
    return name if name.isascii() and name.replace("-", "").isalnum() else quote(name, safe="")


def _value(assertion: Assertion) -> str:
    if assertion.attribute in _VALUES:
        return _VALUES[assertion.attribute][assertion.value]
    if assertion.attribute is Attribute.NEAREST_SYNSET:
        return synset_iri(assertion.text)
    return literal(assertion.text)


def entry_nodes(entry: Entry) -> list[Node]:
    """The entry and everything whose IRI is a fragment of the entry's."""
    stem = f"<entry/{entry.id}"
    written = literal(entry.lemma, entry.language)
    about = ["a ontolex:LexicalEntry", f"rdfs:label {written}", f"ontolex:canonicalForm {stem}#form>"]
    nodes = [
        (f"{stem}>", about),
        (f"{stem}#form>", ["a ontolex:Form", f"ontolex:writtenRep {written}"]),
        (lexicon_iri(entry.language), [f"lime:entry {stem}>"]),
    ]
    if entry.pos is not PartOfSpeech.OTHER:
        about.append(f"lexinfo:partOfSpeech lexinfo:{entry.pos.value}")
    chosen = entry.chosen
    for assertion in chosen:
        if assertion.attribute is Attribute.POLARITY:
            nodes += _opinion(stem, assertion, about)
        else:
            about.append(f"{PROPERTIES[assertion.attribute]} {_value(assertion)}")
        if assertion.attribute in _EVIDENCE_PROPERTIES:
            about.append(f"{_EVIDENCE_PROPERTIES[assertion.attribute]} {_EVIDENCE[assertion.evidence]}")
    nodes += _provenance(f"{stem}#", chosen, entry.other_assertions, about)
    if entry.shifter and entry.shifter.value and entry.shift_rate is not None:
        about.append(f"sl:shiftRate {decimal(entry.shift_rate)}")
    if entry.disputed:
        about.append("sl:disputed true")
    if entry.definition:
        about.append(f"skos:definition {literal(entry.definition, entry.language)}")
    if entry.example:
        about.append(f"skos:example {literal(entry.example, entry.language)}")
    if entry.components:
        nodes += _components(stem, entry, about)
    for sense in entry.senses:
        nodes += _sense(stem, sense_iri(entry, sense), sense, about)
    if scopes := {scope.text for sense in entry.senses for scope in sense.scopes}:
        nodes += _frames(stem, sorted(scopes), about)
    return nodes


def _opinion(stem: str, polarity: Assertion, about: list[str]) -> Iterator[Node]:
    if _is_bulk(polarity):
        about.append(f"marl:hasOpinion {predicted_opinion_iri(polarity.source, polarity.text)}")
    else:
        about.append(f"marl:hasOpinion {stem}#opinion>")
        yield f"{stem}#opinion>", opinion_statements(polarity.text, polarity.evidence)


def opinion_statements(polarity: str, evidence: Evidence) -> list[str]:
    value = _VALUES[Attribute.POLARITY][polarity]
    return ["a marl:Opinion", f"marl:hasPolarity {value}", f"sl:evidence {_EVIDENCE[evidence]}"]


def _provenance(
    stem: str, chosen: tuple[Assertion, ...], others: tuple[Assertion, ...], about: list[str]
) -> list[Node]:
    nodes: list[Node] = []
    in_bulk = set()
    for assertion in chosen + others:
        attribute = assertion.attribute
        if _is_bulk(assertion) and attribute not in in_bulk:
            in_bulk.add(attribute)
            if assertion.source in OWN_MODELS and (by := f"sl:predictedBy {source_iri(assertion.source)}") not in about:
                about.append(by)
            if not any(each.attribute is attribute and each.value == assertion.value for each in chosen):
                about.append(f"{_OVERRULED[attribute]} {_value(assertion)}")
            if assertion.probability is not None and assertion.value != Polarity.NEUTRAL:  # most words are
                about.append(f"{_PROBABILITIES[attribute]} {decimal(assertion.probability)}")
            if assertion.reason and attribute in _REASONS:
                reason = literal(assertion.reason, "en")
                about += (f"{_REASONS[attribute]} {reason}", f"sl:reason {reason}")
            continue
        iri = f"{stem}assertion-{len(nodes) + 1}>"
        about.append(f"sl:assertion {iri}")
        statements = [
            "a sl:Assertion",
            f"sl:attribute {PROPERTIES[attribute]}",
            f"rdf:value {_value(assertion)}",
            f"sl:evidence {_EVIDENCE[assertion.evidence]}",
            f"prov:wasDerivedFrom {source_iri(assertion.source)}",
        ]
        if assertion.probability is not None:
            statements.append(f"sl:probability {decimal(assertion.probability)}")
        nodes.append((iri, statements))
    return nodes


def _components(stem: str, entry: Entry, about: list[str]) -> Iterator[Node]:
    about.append("a ontolex:MultiWordExpression")
    if entry.kind:
        about.append(f"lexinfo:termType {_KINDS[entry.kind]}")
    for position, component in enumerate(entry.components, 1):
        iri = f"{stem}#component-{position}>"
        about += (f"decomp:constituent {iri}", f"rdf:_{position} {iri}")
        label = f"rdfs:label {literal(component.text, entry.language)}"
        tie = f"decomp:correspondsTo <entry/{component.entry}>"
        yield iri, ["a decomp:Component", label, f"sl:position {position}", tie]


def _sense(stem: str, iri: str, sense: Sense, about_entry: list[str]) -> list[Node]:
    about_entry.append(f"ontolex:sense {iri}")
    about = [
        "a ontolex:LexicalSense",
        f"sl:senseKey {literal(sense.key)}",
        f"ontolex:reference {synset_iri(sense.synset)}",
    ]
    chosen = sense.scopes
    if sense.shifter:
        about.append(f"sl:isShifter {_value(sense.shifter)}")
        chosen = (sense.shifter, *chosen)
    for scope in sense.scopes:
        about += (f"sl:scope {_value(scope)}", f"sl:scopeArgument {stem}#argument-{_escaped(scope.text)}>")
    return [(iri, about), *_provenance(f"{iri[:-1]}-", chosen, sense.other_assertions, about)]


def _frames(stem: str, scopes: Iterable[str], about: list[str]) -> Iterator[Node]:
    for scope in scopes:
        frame, argument = (f"{stem}#{part}-{_escaped(scope)}>" for part in ("frame", "argument"))
        about.append(f"synsem:synBehavior {frame}")
        relation = _ARGUMENTS.get(scope, "lexinfo:prepositionalObject")
        yield frame, ["a synsem:SyntacticFrame", f"synsem:synArg {argument}", f"{relation} {argument}"]
        yield argument, ["a synsem:SyntacticArgument", f"rdfs:label {literal(scope)}"]


def synset_links(sense: Sense, wordnet_synsets: str | None) -> dict[str, str]:
    """The same synset elsewhere, by the name of the place."""
    links = {
        "WordNet": wordnet_synsets and wordnet_synsets + _escaped(sense.synset),
        "Interlingual index": sense.ili and f"http://globalwordnet.org/ili/{_escaped(sense.ili)}",
        "Open English WordNet": sense.oewn and OEWN_SYNSETS + _escaped(sense.oewn),
    }
    return {name: iri for name, iri in links.items() if iri}


def synset_node(sense: Sense, language: str, wordnet_synsets: str | None) -> Node:
    about = ["a ontolex:LexicalConcept"]
    if sense.definition:
        about.append(f"skos:definition {literal(sense.definition, language)}")
    about += [f"skos:example {literal(example, language)}" for example in dict.fromkeys(sense.examples)]
    about += [f"skos:exactMatch <{iri}>" for iri in dict.fromkeys(synset_links(sense, wordnet_synsets).values())]
    return synset_iri(sense.synset), about
