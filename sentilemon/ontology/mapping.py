"""The one mapping from entries to OntoLex-Lemon triples. docs/data-model.md describes the result."""

from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote

from sentilemon.lexicon.model import (
    NONE,
    NUMERIC_ATTRIBUTES,
    WEIGHT_ATTRIBUTES,
    Assertion,
    Attribute,
    Entry,
    Evidence,
    PartOfSpeech,
    Polarity,
    Sense,
)
from sentilemon.lexicon.shipped import OWN_MODELS, REVIEW_MODEL, SHIFTER_MODEL, VIEW_MODEL
from sentilemon.ontology.terms import PREFIXES, Node, decimal, literal

# Open English WordNet's dumps and its present server name a synset and its interlingual id differently.
OEWN_DUMP_SYNSETS, OEWN_SERVER_SYNSETS = "https://en-word.net/id/oewn-", "https://en-word.net/synset/"
OEWN_SERVER_ILIS = "http://ili.globalwordnet.org/ili/"
LINK_TARGETS = (OEWN_DUMP_SYNSETS, OEWN_SERVER_SYNSETS, PREFIXES["ili"], OEWN_SERVER_ILIS)
SENSE_COUNTS = "<dataset#sense-counts>"

PROPERTIES = {
    Attribute.SHIFTER: "sl:isShifter",
    Attribute.DIRECTION: "sl:shiftingDirection",
    Attribute.SCOPE: "sl:entryScope",
    Attribute.VIEW: "sl:sentimentView",
    Attribute.HOLDER: "sl:holderPosition",
    Attribute.POLARITY: "marl:hasPolarity",
    Attribute.NEAREST_SYNSET: "sl:nearestSynset",
    Attribute.MODIFIER: "sl:modifier",
    Attribute.FACTOR: "sl:factor",
    Attribute.STRENGTH: "marl:polarityValue",
    Attribute.DESIRABILITY: "sl:desirability",
    Attribute.WEIGHT: "sl:weight",
    Attribute.NEGATED_WEIGHT: "sl:negatedWeight",
    Attribute.WARNING_WEIGHT: "sl:warningWeight",
}
# Senses have properties of their own, so that a query for the words with a view or an opinion finds only words.
SENSE_PROPERTIES = {
    Attribute.SHIFTER: "sl:isShifter",
    Attribute.SCOPE: "sl:scope",
    Attribute.POLARITY: "sl:sensePolarity",
    Attribute.VIEW: "sl:senseView",
}
# These predictions get no node: their provenance is stated once.
_VIEW_MODEL_ATTRIBUTES = (Attribute.VIEW, Attribute.HOLDER, Attribute.NEAREST_SYNSET)
_MODEL_ATTRIBUTES = {
    SHIFTER_MODEL.id: tuple(each for each in Attribute if each not in _VIEW_MODEL_ATTRIBUTES + WEIGHT_ATTRIBUTES),
    VIEW_MODEL.id: _VIEW_MODEL_ATTRIBUTES,
    REVIEW_MODEL.id: WEIGHT_ATTRIBUTES,
}
_MODEL_ATTRIBUTES |= {own: _MODEL_ATTRIBUTES[packages] for own, packages in OWN_MODELS.items()}
_PROBABILITIES = {
    Attribute.SHIFTER: "sl:shifterProbability",
    Attribute.DIRECTION: "sl:directionProbability",
    Attribute.VIEW: "sl:speakerProbability",
    Attribute.HOLDER: "sl:holderProbability",
    Attribute.POLARITY: "sl:polarityProbability",
    Attribute.NEAREST_SYNSET: "sl:nearestSynsetProbability",
}
_OVERRULED = {attribute: f"sl:predicted{attribute.title().replace('_', '')}" for attribute in _PROBABILITIES}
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
_VALUES: dict[Attribute, dict[object, str]] = {
    Attribute.SHIFTER: {True: "true", False: "false"},
    Attribute.DIRECTION: {"positive": "sl:AffectsPositive", "negative": "sl:AffectsNegative", "both": "sl:AffectsBoth"},
    Attribute.VIEW: {"actor": "sl:ActorView", "speaker": "sl:SpeakerView", "both": "sl:BothViews", "none": "sl:NoView"},
    Attribute.POLARITY: {"positive": "marl:Positive", "negative": "marl:Negative", "neutral": "marl:Neutral"},
    Attribute.MODIFIER: {
        "negation": "sl:Negation",
        "intensifier": "sl:Intensifier",
        "diminisher": "sl:Diminisher",
        "increase": "sl:Increase",
        "none": "sl:NoModifier",
    },
}
_ARGUMENTS = {
    "subj": "lexinfo:subject",
    "dobj": "lexinfo:directObject",
    "comp": "lexinfo:clausalArg",
    "clause": "lexinfo:clausalArg",
    "amod": "lexinfo:attributiveArg",
    "pobj": "lexinfo:prepositionalObject",
}
_KINDS = {
    "idiom": "lexinfo:termType lexinfo:idiom",
    "light-verb": "lexinfo:termType sl:LightVerbConstruction",
    "slang": "lexinfo:register lexinfo:slangRegister",
    "emoticon": "a sl:Emoticon",
    "emoji": "a sl:Emoji",
}


def source_iri(source_id: str) -> str:
    return f"<dataset#source-{quote(source_id, safe='')}>"


def lexicon_iri(language: str) -> str:
    return f"<dataset#lexicon-{language}>"


def synset_iri(synset: str) -> str:
    return f"<synset/{_escaped(synset)}>"


def sense_iri(entry: Entry, sense: Sense) -> str:
    return _sense_iri(entry.id, sense.synset)


def _sense_iri(entry_id: str, synset: str) -> str:
    return f"<entry/{entry_id}#sense-{_escaped(synset)}>"


def predicted_opinion_iri(source_id: str, polarity: str) -> str:
    return f"<dataset#{source_id}-{polarity}>"


def bulk_attributes(source_id: str) -> tuple[Attribute, ...]:
    """What the source predicts for every word, if it is a model of the package or one that the user has trained."""
    return _MODEL_ATTRIBUTES.get(source_id, ())


def _is_bulk(assertion: Assertion) -> bool:
    return assertion.evidence is Evidence.PREDICTED and assertion.attribute in bulk_attributes(assertion.source)


def _escaped(name: str) -> str:
    return name if name.isascii() and name.replace("-", "").isalnum() else quote(name, safe="")


def _value(assertion: Assertion) -> str:
    if assertion.attribute in _VALUES:
        return _VALUES[assertion.attribute][assertion.value]
    if assertion.attribute is Attribute.NEAREST_SYNSET:
        return "sl:NoSynset" if assertion.value == NONE else synset_iri(assertion.text)
    if assertion.attribute in NUMERIC_ATTRIBUTES:
        return decimal(assertion.number)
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
    if entry.polarity:
        nodes += _opinion(stem, entry, about)
    chosen = entry.chosen
    for assertion in chosen:
        if assertion.attribute not in (Attribute.POLARITY, Attribute.STRENGTH):
            about.append(f"{PROPERTIES[assertion.attribute]} {_value(assertion)}")
        if assertion.attribute in _EVIDENCE_PROPERTIES:
            about.append(f"{_EVIDENCE_PROPERTIES[assertion.attribute]} {_EVIDENCE[assertion.evidence]}")
    nodes += _provenance(f"{stem}#", chosen, entry.other_assertions, about, PROPERTIES)
    if entry.shifter and entry.shifter.value and entry.shift_rate is not None:
        about.append(f"sl:shiftRate {decimal(entry.shift_rate)}")
    if entry.disputed:
        about.append("sl:disputed true")
    if entry.definition:
        about.append(f"skos:definition {literal(entry.definition, entry.definition_language or entry.language)}")
    if entry.example:
        about.append(f"skos:example {literal(entry.example, entry.language)}")
    if entry.kind:
        about.append(_KINDS[entry.kind])
    if entry.components:
        nodes += _components(stem, entry, about)
    if entry.forms or entry.misspellings:
        nodes += _other_forms(stem, entry, about)
    for sense in entry.senses:
        nodes += _sense(stem, entry, sense, about)
    if scopes := {scope.text for part in entry.with_senses for scope in part.scopes}:
        nodes += _frames(stem, sorted(scopes), about)
    return nodes


def _opinion(stem: str, entry: Entry, about: list[str]) -> Iterator[Node]:
    """Predicted polarities share their opinions, unless there is a strength to add."""
    polarity, strength = entry.polarity, entry.strength
    if polarity and _is_bulk(polarity) and not strength:
        about.append(f"marl:hasOpinion {predicted_opinion_iri(polarity.source, polarity.text)}")
    elif polarity:
        about.append(f"marl:hasOpinion {stem}#opinion>")
        statements = opinion_statements(polarity.text, polarity.evidence)
        if _is_bulk(polarity):
            statements.append(f"prov:wasDerivedFrom {source_iri(polarity.source)}")
        if strength:
            statements.append(f"marl:polarityValue {_value(strength)}")
        yield f"{stem}#opinion>", statements


def _other_forms(stem: str, entry: Entry, about: list[str]) -> Iterator[Node]:
    for number, form in enumerate(entry.forms + entry.misspellings, 1):
        iri = f"{stem}#form-{number}>"
        about.append(f"ontolex:otherForm {iri}")
        statements = ["a ontolex:Form", f"ontolex:writtenRep {literal(form, entry.language)}"]
        yield iri, statements + ["sl:misspelling true"] * (number > len(entry.forms))


def opinion_statements(polarity: str, evidence: Evidence) -> list[str]:
    value = _VALUES[Attribute.POLARITY][polarity]
    return ["a marl:Opinion", f"marl:hasPolarity {value}", f"sl:evidence {_EVIDENCE[evidence]}"]


def _provenance(
    stem: str,
    chosen: tuple[Assertion, ...],
    others: tuple[Assertion, ...],
    about: list[str],
    properties: Mapping[Attribute, str],
) -> list[Node]:
    nodes: list[Node] = []
    in_bulk = set()
    for assertion in chosen + others:
        attribute = assertion.attribute
        if _is_bulk(assertion) and (attribute not in in_bulk or attribute is Attribute.SCOPE):
            in_bulk.add(attribute)
            if assertion.source in OWN_MODELS and (by := f"sl:predictedBy {source_iri(assertion.source)}") not in about:
                about.append(by)
            if attribute in _PROBABILITIES and properties[attribute] == PROPERTIES[attribute]:
                about += _prediction(assertion, chosen, with_reason=properties is PROPERTIES)
            continue
        iri = f"{stem}assertion-{len(nodes) + 1}>"
        about.append(f"sl:assertion {iri}")
        statements = [
            "a sl:Assertion",
            f"sl:attribute {properties[attribute]}",
            f"rdf:value {_value(assertion)}",
            f"sl:evidence {_EVIDENCE[assertion.evidence]}",
            f"prov:wasDerivedFrom {source_iri(assertion.source)}",
        ]
        if assertion.probability is not None:
            statements.append(f"sl:probability {decimal(assertion.probability)}")
        nodes.append((iri, statements))
    return nodes


def _prediction(assertion: Assertion, chosen: tuple[Assertion, ...], *, with_reason: bool) -> Iterator[str]:
    attribute = assertion.attribute
    if not any(each.attribute is attribute and each.value == assertion.value for each in chosen):
        yield f"{_OVERRULED[attribute]} {_value(assertion)}"
    if assertion.probability is not None and assertion.value != Polarity.NEUTRAL:  # most words are
        yield f"{_PROBABILITIES[attribute]} {decimal(assertion.probability)}"
    if with_reason and assertion.reason and attribute in _REASONS:
        reason = literal(assertion.reason, "en")
        yield from (f"{_REASONS[attribute]} {reason}", f"sl:reason {reason}")


def _components(stem: str, entry: Entry, about: list[str]) -> Iterator[Node]:
    about.append("a ontolex:MultiWordExpression")
    for position, component in enumerate(entry.components, 1):
        iri = f"{stem}#component-{position}>"
        about += (f"decomp:constituent {iri}", f"rdf:_{position} {iri}")
        label = f"rdfs:label {literal(component.text, entry.language)}"
        tie = f"decomp:correspondsTo <entry/{component.entry}>"
        yield iri, ["a decomp:Component", label, f"sl:position {position}", tie]


def _sense(stem: str, entry: Entry, sense: Sense, about_entry: list[str]) -> list[Node]:
    iri, synset = sense_iri(entry, sense), synset_iri(sense.synset)
    about_entry += (f"ontolex:sense {iri}", f"ontolex:evokes {synset}")
    about = [
        "a ontolex:LexicalSense",
        f"sl:senseKey {literal(sense.key)}",
        f"sl:senseRank {sense.rank}",
        f"ontolex:reference {synset}",
        f"ontolex:isLexicalizedSenseOf {synset}",
    ]
    nodes = [(iri, about)]
    chosen, others = sense.chosen, sense.other_assertions
    for assertion in chosen:
        if assertion.value != Polarity.NEUTRAL or assertion.is_label:  # most senses are predicted to be neutral
            about.append(f"{SENSE_PROPERTIES[assertion.attribute]} {_value(assertion)}")
    for scope in sense.scopes:
        about.append(f"sl:scopeArgument {stem}#argument-{_escaped(scope.text)}>")
    for link in sense.derivations:
        about.append(f"wn:derivation {_sense_iri(link.entry, link.synset)}")
    for link in sense.antonyms:
        about += (f"{name}:antonym {_sense_iri(link.entry, link.synset)}" for name in ("lexinfo", "wn"))
    if sense.frequency:
        count = f"{iri[:-1]}-frequency>"
        about.append(f"frac:frequency {count}")
        nodes.append((count, ["a frac:Frequency", f"rdf:value {sense.frequency}", f"frac:observedIn {SENSE_COUNTS}"]))
    if len(entry.senses) == 1:  # it has its entry's polarity and view, whose provenance the entry gives
        chosen = tuple([each for each in chosen if each != entry.polarity and each != entry.view])
    elif sense.key == entry.usual_sense:
        about_entry.append(f"sl:usualSense {iri}")
    return nodes + _provenance(f"{iri[:-1]}-", chosen, others, about, SENSE_PROPERTIES)


def _frames(stem: str, scopes: Iterable[str], about: list[str]) -> Iterator[Node]:
    for scope in scopes:
        frame, argument = (f"{stem}#{part}-{_escaped(scope)}>" for part in ("frame", "argument"))
        about.append(f"synsem:synBehavior {frame}")
        relations = filter(None, ("synsem:synArg", _ARGUMENTS.get(scope.partition("_")[0])))
        yield frame, ["a synsem:SyntacticFrame", *(f"{relation} {argument}" for relation in relations)]
        yield argument, ["a synsem:SyntacticArgument", f"rdfs:label {literal(scope)}"]


def _oewn_id(sense: Sense, wordnet_synsets: str | None) -> str | None:
    own = sense.synset if wordnet_synsets == OEWN_DUMP_SYNSETS else None
    return _escaped(sense.oewn.removeprefix("oewn-")) if sense.oewn else own and _escaped(own)


def synset_links(sense: Sense, wordnet_synsets: str | None) -> dict[str, str]:
    """Where a reader can see the same synset, by the name of the place. Princeton's server no longer answers."""
    oewn = _oewn_id(sense, wordnet_synsets)
    links = {
        "Interlingual index": sense.ili and PREFIXES["ili"] + _escaped(sense.ili),
        "Open English WordNet": oewn and OEWN_SERVER_SYNSETS + oewn,
    }
    return {name: iri for name, iri in links.items() if iri}


def _exact_matches(sense: Sense, wordnet_synsets: str | None) -> Iterator[str]:
    """Every IRI that others give the synset, so that a join works whichever they use."""
    if wordnet_synsets and wordnet_synsets != OEWN_DUMP_SYNSETS:
        yield wordnet_synsets + _escaped(sense.synset)
    if sense.ili:
        yield from (start + _escaped(sense.ili) for start in (PREFIXES["ili"], OEWN_SERVER_ILIS))
    if oewn := _oewn_id(sense, wordnet_synsets):
        yield from (OEWN_DUMP_SYNSETS + oewn, OEWN_SERVER_SYNSETS + oewn)


def synset_node(sense: Sense, language: str, wordnet_synsets: str | None) -> Node:
    about = ["a ontolex:LexicalConcept"]
    if sense.definition:
        about.append(f"skos:definition {literal(sense.definition, language)}")
    about += [f"skos:example {literal(example, language)}" for example in dict.fromkeys(sense.examples)]
    about += [f"skos:exactMatch <{iri}>" for iri in _exact_matches(sense, wordnet_synsets)]
    about += [f"wn:hypernym {synset_iri(synset)}" for synset in sense.hypernyms]
    return synset_iri(sense.synset), about
