import csv
import gzip
import io
import json
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas
import pyarrow.parquet
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from sentilemon import Lexicon
from sentilemon.builder.sources import catalogue
from sentilemon.exports import derived
from sentilemon.exports.formats import FORMATS, find_format
from sentilemon.exports.selection import SHIFTERS_AND_VIEWS, Selection
from sentilemon.exports.table import COLUMNS, cell_text
from sentilemon.lexicon.records import Record
from sentilemon.ontology.terms import PREFIXES
from tests.support import NOUN, human, lemmas, require_program, write_small_edition

RDFLIB_NAMES = {"turtle": "turtle", "ntriples": "nt", "jsonld": "json-ld", "rdfxml": "xml"}
WRITTEN = rdflib.URIRef(PREFIXES["ontolex"] + "writtenRep")


def dump(lexicon, name, *condition):
    out = io.BytesIO()
    find_format(name).write(Selection(lexicon, *condition), out)
    return out.getvalue()


def triples(data, name):
    return set(rdflib.Graph().parse(data=data, format=RDFLIB_NAMES[name]))


def rows(data):
    return list(csv.reader(io.StringIO(data.decode(), newline="")))


@pytest.mark.parametrize("name", ["ntriples", "jsonld", "rdfxml"])
def test_every_syntax_holds_the_same_graph(complete, name):
    assert triples(dump(complete, name), name) == triples(dump(complete, "turtle"), "turtle")


def test_tables_carry_modifiers_strengths_senses_and_relations(complete):
    table = {row["lemma"]: row for row in csv.DictReader(io.StringIO(dump(complete, "csv").decode()))}
    assert list(table["very"]).index("gloss") == 28  # the released columns keep their places
    assert [table["very"][name] for name in ("pos", "modifier", "factor")] == ["adverb", "intensifier", "1.4"]
    assert (table["cost"]["desirability"], table["cost"]["desirability_evidence"]) == ("-0.5", "model-labelled")
    fine = [table["fine"][name] for name in ("strength", "sense_polarities", "sense_views", "antonyms", "misspellings")]
    assert fine == ["0.4", "neutral positive", "none speaker", "en/coarse-adjective", "fiine"]
    ruin = [table["ruin"][name] for name in ("forms", "derivations", "hypernyms")]
    assert ruin == ["ruined|ruining|ruins", "en/ruination-noun", "00000005-v"]
    parquet = pandas.read_parquet(io.BytesIO(dump(complete, "parquet"))).set_index("lemma")
    assert parquet.loc["cost", "desirability"] == -0.5


@pytest.mark.parametrize("name", ["turtle", "ntriples", "rdfxml"])
def test_rapper_reads_the_same_graph(small, name):
    command = [require_program("rapper"), "--quiet", "--input", name, "-", "urn:unused"]
    read = subprocess.run(command, input=dump(small, name), capture_output=True, check=True)
    assert triples(read.stdout, "ntriples") == triples(dump(small, "turtle"), "turtle")


@pytest.mark.parametrize("name", ["turtle", "ntriples", "jsonld", "rdfxml", "json", "lmf"])
def test_licence_and_credits_are_inside(small, name):
    assert b"https://creativecommons.org/licenses/by/4.0/" in dump(small, name)
    assert b"Makers of second" in dump(small, name)


def test_json_holds_what_a_lookup_gives(small):
    entries = json.loads(dump(small, "json"))["entries"]
    assert entries == [json.loads(line) for line in dump(small, "jsonl").splitlines()]
    assert len(entries) == len(small)
    assert json.loads(small.lookup_json("deny"))["entries"][0] in entries


def test_the_small_variant_has_only_shifters_and_views(small):
    entries = json.loads(dump(small, "json", SHIFTERS_AND_VIEWS))["entries"]
    assert [entry["id"] for entry in entries] == [e.id for e in small if e.view or (e.shifter and e.shifter.value)]


def test_pandas_reads_the_tables(small):
    table, parquet = pandas.read_csv(io.BytesIO(dump(small, "csv"))), io.BytesIO(dump(small, "parquet"))
    frame = pandas.read_parquet(parquet)
    assert list(table.columns) == list(frame.columns)
    assert list(table.id) == list(frame.id) == list(pandas.read_json(io.BytesIO(dump(small, "jsonl")), lines=True).id)
    assert table.set_index("id").loc["en/deny-verb", ["shifter", "scopes"]].tolist() == ["yes", "comp pobj_out_of"]
    assert frame.set_index("id").loc["en/refuse-verb", ["shifter", "shifter_probability"]].tolist() == [True, 0.8]
    assert b"Makers of second" in pyarrow.parquet.read_schema(parquet).metadata[b"sentilemon"]


@pytest.mark.parametrize("name", ["csv", "authors"])
def test_a_formula_stays_text(small, name):
    assert "'=1+1" in [row[1] for row in rows(dump(small, name))]


@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(st.sets(lemmas, min_size=1, max_size=25))
def test_any_lemma_survives_every_dump(words):
    with tempfile.TemporaryDirectory() as folder:
        records = [Record(lemma, NOUN, assertions=human(shifter=True)) for lemma in words]
        lexicon = Lexicon(write_small_edition(Path(folder, "edition"), records))
        assert all(lemma in [entry.lemma for entry in lexicon.lookup(lemma)] for lemma in words)
        read_back = {
            "json": {entry["lemma"] for entry in json.loads(dump(lexicon, "json"))["entries"]},
            "jsonl": {json.loads(line)["lemma"] for line in dump(lexicon, "jsonl").splitlines()},
            "csv": {cell_text(row[1]) for row in rows(dump(lexicon, "csv"))},
            "parquet": set(pandas.read_parquet(io.BytesIO(dump(lexicon, "parquet"))).lemma),
            "lmf": set(etree.fromstring(dump(lexicon, "lmf")).xpath("//@writtenForm")),
        }
        for name in RDFLIB_NAMES:
            read_back[name] = {
                str(value) for _, relation, value in triples(dump(lexicon, name), name) if relation == WRITTEN
            }
        for name, found in read_back.items():
            assert words <= found, name
        authors = {cell_text(row[1]) for row in rows(dump(lexicon, "authors"))}
        assert {lemma.lower().replace(" ", "_") for lemma in words} == authors
        assert {*read_back, "authors"} == {each.name for each in FORMATS}


def test_a_dump_has_the_same_bytes_whenever_it_is_made(small):
    path = derived.ensure(small, "sentilemon.ttl.gz")
    first = path.read_bytes()
    path.unlink()
    assert derived.ensure(small, "sentilemon.ttl.gz").read_bytes() == first
    assert gzip.decompress(first) == dump(small, "turtle")


def test_of_those_who_ask_at_once_only_one_makes_the_file(tmp_path, caplog):
    lexicon = Lexicon(write_small_edition(tmp_path / "edition", [Record("ban", NOUN)]))
    with caplog.at_level("INFO", "sentilemon"), ThreadPoolExecutor() as threads:
        (path,) = set(threads.map(derived.ensure, [lexicon] * 3, [derived.STATISTICS] * 3))
    assert json.loads(path.read_bytes())["classes"]["ontolex:LexicalEntry"] == len(lexicon)
    assert caplog.text.count("Making statistics.json") == 1


def test_the_authors_rows_come_back(full, mirror):
    theirs = rows((mirror / catalogue.SHIFTER_LEMMAS.path).read_bytes())
    ours = {(row[0], cell_text(row[1])): [row[0], cell_text(row[1]), *row[2:]] for row in rows(dump(full, "authors"))}
    assert len(theirs) == 9145
    assert [row for row in theirs if ours[row[0], row[1]] != row] == []


def test_the_parquet_columns_have_their_types_even_with_no_rows(small):
    for condition in ("true", "false"):
        file = pyarrow.parquet.ParquetFile(io.BytesIO(dump(small, "parquet", condition)))
        assert file.schema_arrow == pyarrow.schema(COLUMNS.items())
        assert file.metadata.num_rows == (len(small) if condition == "true" else 0)
        assert json.loads(file.metadata.metadata[b"sentilemon"])["version"] == small.manifest.version
