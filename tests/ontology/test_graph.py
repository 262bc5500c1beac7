import re
import shutil
from importlib.resources import files

import pyshacl
import pytest
import rdflib
from rdflib import RDF, RDFS, SH, SKOS, Literal, URIRef

from sentilemon import Lexicon
from sentilemon.exports.rdf import Statistics
from sentilemon.lexicon.records import Record, SenseRecord
from sentilemon.ontology.mapping import synset_links
from sentilemon.ontology.terms import PREFIXES, SHAPES, VOCABULARY, coined_terms, turtle, turtle_header
from sentilemon.ontology.validation import distinct_entries, graph_of, shape_findings, validate
from sentilemon.server.routes.description import dataset_nodes
from tests.support import VERB, human, predicted, small_records, write_small_edition

SL, ONTOLEX = (rdflib.Namespace(PREFIXES[name]) for name in ("sl", "ontolex"))
DENY = URIRef("http://localhost:8000/entry/en/deny-verb")


@pytest.fixture
def graph(complete):
    return graph_of(complete, complete)


def ask(graph, pattern):
    return graph.query(f"ASK {{ {pattern} }}", initNs=PREFIXES).askAnswer


def iris(graph):
    return {term for triple in graph for term in triple if isinstance(term, URIRef)}


@pytest.mark.parametrize(
    "pattern",
    [
        '?e rdfs:label "deny"@en ; sl:isShifter true ; sl:shifterEvidence sl:Human ; sl:shifterProbability 0.97',
        '?e rdfs:label "deny"@en ; marl:hasOpinion [ a marl:Opinion ; marl:hasPolarity marl:Negative ]',
        '?s sl:scope "comp" ; sl:scopeArgument ?a ; ^ontolex:sense/synsem:synBehavior/lexinfo:clausalArg ?a',
        '?s sl:senseKey "deny%2:32:00::" ; ontolex:reference/skos:exactMatch ili:i25743, '
        "<http://wordnet-rdf.princeton.edu/id/00818217-v>, <https://en-word.net/id/oewn-00818217-v>",
        '?e sl:sentimentView sl:ActorView ; rdf:_4/decomp:correspondsTo/rdfs:label "towel"@en',
        "?e sl:disputed true ; sl:assertion [ rdf:value false ; prov:wasDerivedFrom/dcterms:title ?source ]",
        "?e sl:assertion/rdf:value sl:NoView ; sl:predictedView sl:SpeakerView MINUS { ?e sl:sentimentView ?v }",
        '?e ontolex:evokes ?c . ?s sl:senseKey "deny%2:32:00::" ; ontolex:isLexicalizedSenseOf ?c . ?c skos:exactMatch '
        "<https://en-word.net/synset/00818217-v>, <http://ili.globalwordnet.org/ili/i25743>",
        '?s sl:senseKey "deny%2:34:00::" ; sl:senseRank 2 ; frac:frequency [ rdf:value 7 ; frac:observedIn ?texts ]',
        '?e rdfs:label "deny"@en ; ontolex:otherForm [ a ontolex:Form ; ontolex:writtenRep "denied"@en ]',
        '?e rdfs:label "fine"@en ; ontolex:otherForm [ ontolex:writtenRep "fiine"@en ; sl:misspelling true ]',
        '?e lexinfo:partOfSpeech lexinfo:adverb ; sl:modifier sl:Negation ; sl:isShifter true ; sl:entryScope "head"',
        "?e sl:modifier sl:Intensifier ; sl:factor 1.4 ; sl:assertion [ sl:attribute sl:factor ; rdf:value 1.4 ]",
        '?e rdfs:label "cost"@en ; sl:desirability ?value FILTER (?value = -0.5)',
        "?e a sl:Emoticon ; marl:hasOpinion [ marl:hasPolarity marl:Positive ; marl:polarityValue 0.5 ]",
        '?e rdfs:label "fine"@en ; sl:usualSense [ sl:sensePolarity marl:Positive ; sl:senseView sl:SpeakerView ]',
        '?e rdfs:label "fine"@en ; ontolex:sense/lexinfo:antonym/^ontolex:sense/rdfs:label "coarse"@en',
        '?e rdfs:label "ruin"@en ; ontolex:evokes/wn:hypernym/^ontolex:evokes/rdfs:label "change"@en',
    ],
)
def test_the_graph_says(graph, pattern):
    assert ask(graph, pattern)


@pytest.mark.parametrize("name", ["sl:sentimentView", "marl:hasOpinion", "sl:speakerProbability"])
def test_what_was_said_only_of_entries_still_is(graph, name):
    assert not ask(graph, f"?sense a ontolex:LexicalSense ; {name} ?value")


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("17-nouns-and-verbs", [("AffectsPositive", "AffectsPositive", "1")]),
        ("18-commonest-sense", [("deny-verb", "deny"), ("refuse-verb", "refuse"), ("ruin-verb", "ruin")]),
    ],
)
def test_an_example_query_answers_its_question(graph, name, answer):
    query = (files("sentilemon.server") / "questions" / f"{name}.rq").read_text(encoding="utf-8")
    assert [tuple(re.split("[#/]", term)[-1] for term in row) for row in graph.query(query, initNs=PREFIXES)] == answer


def test_no_reader_is_sent_to_a_dead_server(small):
    assert synset_links(small.lookup("deny")[0].senses[0], small.manifest.synset_links) == {
        "Interlingual index": "http://globalwordnet.org/ili/i25743",
        "Open English WordNet": "https://en-word.net/synset/00818217-v",
    }


def test_a_reason_names_the_prediction_that_it_explains(tmp_path):
    scores = predicted(0.8, "Close to deny.", shifter=True) + predicted(0.1, "Close to love.", view="actor")
    lexicon = Lexicon(write_small_edition(tmp_path / "edition", [Record("deny", VERB, assertions=scores)]))
    graph = graph_of(lexicon, lexicon)
    found = {
        name: sorted(map(str, graph.objects(DENY, SL[name]))) for name in ("shifterReason", "viewReason", "reason")
    }
    assert found == {
        "shifterReason": ["Close to deny."],
        "viewReason": ["Close to love."],
        "reason": ["Close to deny.", "Close to love."],
    }


def test_a_shifter_without_senses_has_no_rate(graph, small, run):
    assert not ask(graph, '?e rdfs:label "ban"@en ; sl:shiftRate ?rate')
    assert "of its uses" not in run("lookup", "ban", "--edition", small.folder).stdout
    assert "of its uses" in run("lookup", "deny", "--edition", small.folder).stdout


def test_predictions_have_no_nodes_and_nothing_is_blank(graph):
    assert not ask(graph, '?e rdfs:label "refuse"@en ; sl:assertion ?a')
    assert not any(isinstance(term, rdflib.BNode) for term in graph.all_nodes())


def test_every_coined_term_has_a_label_and_a_definition(graph):
    terms = rdflib.Graph().parse(VOCABULARY)
    coined = {iri for iri in iris(graph) | iris(terms) | iris(rdflib.Graph().parse(SHAPES)) if iri in SL}
    assert {SL[term.name] for term in coined_terms()} == coined
    assert all(terms.value(iri, RDFS.label) and terms.value(iri, SKOS.definition) for iri in coined)


def test_every_borrowed_term_exists(graph, small, specs):
    published = set()
    for path in (specs / "vocabularies").iterdir():
        syntax = "xml" if path.read_text(encoding="utf-8").lstrip().startswith(("<?xml", "<rdf")) else "n3"
        published |= set(rdflib.Graph().parse(path, format=syntax).subjects())
    description = dataset_nodes(small.manifest, small.base_iri, Statistics({"a": 1}, {"sl:View": 1}, {"urn:x": 1}))
    graph.parse(data=turtle_header(small.base_iri) + turtle(description).replace("property a", "property sl:scope"))
    graph.parse(VOCABULARY).parse(SHAPES)
    borrowed_from = tuple(
        iri for name, iri in PREFIXES.items() if name not in ("sl", "ili", "frac", "rdf", "rdfs", "owl", "xsd")
    )
    borrowed = {iri for iri in iris(graph) if str(iri).startswith(borrowed_from) and not iri.endswith("#")}
    assert len(borrowed) > 70
    assert borrowed - published == set()


def test_every_kind_of_entry_meets_the_official_shapes(graph, full, specs):
    terms = (
        "deny",
        "throw in the towel",
        "supercede",
        "Angst haben",
        "the",
        "beautifully",
        "dead",
        "BAN",
        "20/20",
        ":-/",
    )
    graph += graph_of(full, [entry for term in terms for entry in full.lookup(term)[:1]])
    shapes = rdflib.Graph().parse(specs / "ontolex-shapes.ttl")
    # This shape only informs about every triple from another vocabulary, and takes most of the time.
    shapes.remove((URIRef("http://www.w3.org/ns/lemon/ontolex-shapes#UnrecognizedTripleShape"), None, None))
    _, report, _ = pyshacl.validate(graph, shacl_graph=shapes, advanced=True, allow_infos=True)
    serious = (result for result, severity in report.subject_objects(SH.resultSeverity) if severity != SH.Info)
    # The shapes spell it MultiwordExpression, unlike the ontology.
    assert {report.value(result, SH.focusNode) for result in serious} == {ONTOLEX.MultiWordExpression}


def test_a_sound_edition_has_no_findings(complete, full):
    assert list(validate(complete)) == list(validate(full)) == []


@pytest.mark.parametrize(
    ("triple", "code"),
    [
        ((DENY, SL.isShifter, Literal(False)), "shifter-value"),
        ((DENY, SL.sentimentView, SL.NoView), "view-value"),
        ((DENY + "#lost", RDF.type, ONTOLEX.LexicalSense), "sense-reference"),
    ],
)
def test_the_shapes_find(graph, triple, code):
    graph.add(triple)
    assert code in {finding.code for finding in shape_findings(graph, rdflib.Graph().parse(SHAPES))}


@pytest.mark.parametrize(
    ("faulty", "code"),
    [
        (Record("zzz", VERB, assertions=predicted(1.5, shifter=True)), "shifter-probability"),
        (Record("zzz", VERB, assertions=human("uncredited", shifter=True)), "assertion-source"),
        (Record("zzz", VERB, senses=(SenseRecord("zzz%2", "1-v", assertions=human(scope="left")),)), "scope-value"),
        (Record("zzz", VERB, senses=(SenseRecord("zzz%1", "1-v"), SenseRecord("zzz%2", "1-v"))), "sense-key"),
    ],
)
def test_one_faulty_entry_is_found_among_many_sound_ones(tmp_path, faulty, code):
    alike = [
        Record(f"w{n}", VERB, assertions=predicted(n / 100, shifter=True) + human(shifter=True)) for n in range(99)
    ]
    alike.append(Record("two", VERB, senses=(SenseRecord("two%1", "2-v"), SenseRecord("two%2", "3-v"))))
    lexicon = Lexicon(write_small_edition(tmp_path / "edition", [*small_records(), *alike, faulty]))
    assert len(list(distinct_entries(lexicon, rdflib.Graph().parse(SHAPES)))) < 30
    assert code in {finding.code for finding in validate(lexicon)}


def test_each_shape_tests_one_property_by_itself():
    """`distinct_entries` counts on it. A constraint such as sh:or or sh:equals would need a finer choice of entries."""
    used = {str(name).removeprefix(str(SH)) for name in rdflib.Graph().parse(SHAPES).predicates()}
    structure = {
        *map(str, (RDF.type, RDF.first, RDF.rest)),
        "targetClass",
        "property",
        "path",
        "inversePath",
        "message",
    }
    constraints = "minCount maxCount minInclusive maxInclusive minLength datatype nodeKind class in pattern"
    assert used - structure <= set(constraints.split())


def test_a_changed_file_is_found(small, tmp_path, run):
    copy = shutil.copytree(small.folder, tmp_path / "copy", ignore=shutil.ignore_patterns("derived"))
    assert "is valid" in run("validate", "--edition", copy).stdout
    (copy / "lexicon.sqlite").write_bytes((copy / "lexicon.sqlite").read_bytes().replace(b"give up", b"give in"))
    assert "checksum: lexicon.sqlite" in run("validate", "--edition", copy, fails=True).stdout
