import gzip
import json

import pytest

from tests.support import free_port


def test_lookup_shows_values_with_their_evidence(small, run):
    printed = run("lookup", "denied", "dney", "--edition", small.folder).stdout
    assert "yes (human, first)" in printed
    assert "00818217-v  say that it is not so  shifts comp pobj_out_of" in printed
    assert "No entry for 'dney'" in printed


def test_info_names_the_starter_edition_and_the_way_to_the_full_one(small, starter, run):
    assert "sentilemon build" in run("info", "--edition", starter.folder).stdout
    info = json.loads(run("info", "--json", "--edition", small.folder).stdout)
    assert (info["counts"]["entries"], info["notice"]) == (len(small), None)


def test_export_to_a_file_or_to_standard_output(small, run, tmp_path):
    run("export", "--format", "JSON-LD", "--out", tmp_path / "dump.gz", "--edition", small.folder)
    printed = run("export", "--format", "jsonld", "--edition", small.folder).stdout
    assert gzip.decompress((tmp_path / "dump.gz").read_bytes()).decode() == printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lookup", "deny", "--pos", "vrb"], "'vrb' is not a part of speech"),
        (["export", "--format", "pdf"], "'pdf' is not a format (turtle, "),
        (["export", "--format", "csv", "--out", "no/such/folder.csv"], "there is no folder no/such"),
        (["query", "ASK {}", "--limit", "patience=1"], "The limits are request_bytes, "),
        (["query", "ASK {}", "--endpoint", "file:///etc/passwd"], "has to start with http"),
        (["serve", "--limit", "query_seconds=0"], "query_seconds"),
        (["serve", "--base-iri", "words"], "'words' is not a base IRI"),
    ],
)
def test_a_mistake_gets_a_message(small, run, arguments, message):
    port = ["--port", free_port()] if arguments[0] == "serve" else []
    assert message in run(*arguments, *port, "--edition", small.folder, fails=True).stderr


def test_an_edition_that_is_not_there(run, tmp_path):
    assert "is not an edition" in run("info", "--edition", tmp_path, fails=True).stderr
    assert "There is no edition 'nope'" in run("info", "--edition", "nope", fails=True).stderr
