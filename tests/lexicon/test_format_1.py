"""What the first release wrote opens whole."""

import json
import tarfile
from pathlib import Path

import pytest

from sentilemon import Annotator, Lexicon
from sentilemon.exports.formats import FORMATS
from tests.server.running import in_process


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format-1")
    with tarfile.open(Path(__file__).parents[1] / "fixtures" / "edition-format-1.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return Lexicon(folder / "edition")


def test_the_rate_stored_for_a_shifter_without_senses_is_not_shown(released, run):
    stored = released.select("SELECT json FROM documents JOIN entries USING (entry) WHERE id = 'en/ban-verb'")
    assert b'"shift_rate":1.0' in stored[0][0]
    assert released.entry("en/ban-verb").shift_rate is None
    assert b'"shift_rate":null' in released.lookup_json("ban", "verb")
    assert "of its uses" not in run("lookup", "ban", "--edition", released.folder).stdout
    assert released.lookup("deny")[0].shift_rate == 0.769


def test_its_entries_have_the_current_fields(released):
    [deny] = released.lookup("deny")
    assert [sense.rank for sense in deny.senses] == [1, 2]
    assert ([scope.value for scope in deny.scopes], deny.usual_sense) == (["comp", "pobj_out_of"], deny.senses[0].key)
    assert b'"modifier":null' in released.lookup_json("deny")
    assert released.entries_where("modifier IS NOT NULL OR strength < 0") == []


def test_no_stored_field_is_lost(released):
    def holds(new, old):
        if isinstance(old, dict):
            return all(holds(new[name], value) for name, value in old.items() if name not in ("iri", "shift_rate"))
        return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old

    stored = [json.loads(row) for (row,) in released.select("SELECT json FROM documents ORDER BY entry")]
    assert holds([json.loads(document) for document in released.documents()], stored)


@pytest.mark.parametrize("name", [each.name for each in FORMATS])
def test_it_is_exported(released, run, tmp_path, name):
    run("export", "--edition", released.folder, "--format", name, "--out", tmp_path / "dump")
    assert (tmp_path / "dump").stat().st_size > 100


def test_it_is_served_queried_and_annotates(released):
    with in_process(released.folder) as client:
        assert client.get("/api/lookup?q=denied").json["entries"][0]["senses"][0]["rank"] == 1
        assert "Can shift polarity" in client.get("/entry/en/deny-verb.html").text
        query = {"query": 'ASK { ?entry rdfs:label "deny"@en ; ontolex:sense/sl:senseRank 2 }'}
        assert client.get("/sparql", query_string=query, headers={"Accept": "application/json"}).json["boolean"]
    [opinion] = Annotator(released).annotate("They threw in the towel.").opinions
    assert opinion.view == "actor"


def test_its_pages_show_and_its_lists_filter(released):
    with in_process(released.folder) as client:
        for path in ("", "browse?min_strength=0", "synset/01070402-v", *(f"entry/{entry.id}" for entry in released)):
            assert client.get(f"/{path}", headers={"Accept": "text/html"}).status_code == 200, path
        assert [each["lemma"] for each in client.get("/api/entries?kind=idiom").json["entries"]] == [
            "throw in the towel"
        ]
