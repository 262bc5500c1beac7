import gzip
import json

import pytest

from tests.support import free_port


def test_lookup_shows_values_with_their_evidence(small, run):
    printed = run("lookup", "denied", "dney", "denied.", "--edition", small.folder).stdout
    assert "yes (human, first)" in printed
    assert "00818217-v  say that it is not so  shifts comp pobj_out_of (human)" in printed
    assert "No entry for 'dney'. Did you mean deny?" in printed
    assert "No entry for 'denied.'. Did you mean denied?" in printed


def test_lookup_says_what_a_filter_hides(small, run):
    result = run("lookup", "denied", "--lang", "english", "--edition", small.folder)
    assert "no language 'english', only en, de" in result.stderr
    assert "Without the filter: deny (verb, en)" in result.stdout


def test_a_query_from_a_file(small, run, tmp_path):
    question = tmp_path / "question.rq"
    question.write_text('SELECT ?e { ?e rdfs:label "naïve"@en }', encoding="utf-8-sig")
    assert "entry/en/na%C3%AFve-noun" in run("query", question, "--format", "CSV", "--edition", small.folder).stdout
    question.write_text('SELECT ?e { ?e rdfs:label "naïve"@en }', encoding="cp1252")
    assert "Save it as UTF-8" in run("query", question, "--edition", small.folder, fails=True).stderr


def test_a_query_without_rows_gets_a_hint(small, run):
    long_query = 'SELECT ?e { ?e rdfs:label "deny" }' + " " * 5000
    assert '"deny"@en' in run("query", long_query, "--edition", small.folder).stderr


def test_info_names_the_starter_edition_and_the_way_to_the_full_one(small, starter, run):
    assert "sentilemon build" in run("info", "--edition", starter.folder).stdout
    info = json.loads(run("info", "--json", "--edition", small.folder).stdout)
    assert (info["counts"]["entries"], info["notice"]) == (len(small), None)


def test_export_to_a_file_or_to_standard_output(small, run, tmp_path):
    run("export", "--format", "JSON-LD", "--out", tmp_path / "dump.gz", "--edition", small.folder)
    printed = run("export", "--format", "jsonld", "--out", "-", "--edition", small.folder, cwd=tmp_path).stdout
    assert gzip.decompress((tmp_path / "dump.gz").read_bytes()).decode() == printed


def test_export_takes_the_format_from_the_name_and_writes_through_a_link(small, run, tmp_path):
    link = tmp_path / "latest.authors.csv.gz"
    link.symlink_to(tmp_path / "stored")
    run("export", "--out", link, "--edition", small.folder)
    assert link.is_symlink()
    assert b"verb,deny,SHIFTER" in gzip.decompress((tmp_path / "stored").read_bytes())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lookup", "deny", "--pos", "vrb"], "'vrb' is not a part of speech"),
        (["export", "--format", "pdf"], "'pdf' is not a format (turtle, "),
        (["export", "--out", "dump.txt"], "Choose a --format: turtle, "),
        (["query", " "], "The query is empty"),
        (["query", "lost.rq"], "There is no file lost.rq"),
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
