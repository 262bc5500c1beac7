"""Serving from a disk that cannot be written, and from an edition that goes missing."""

import os
import shutil
import subprocess
import sys

import pytest
import requests

from sentilemon import Lexicon
from sentilemon.exports import derived
from sentilemon.lexicon.editions import make_current, remove_edition
from tests.server.running import in_process, problem, running
from tests.support import require_program, wait_for


@pytest.fixture
def read_only():
    """Gives the command line of a Sentilemon that cannot write to a folder."""
    folders = []

    def read_only(folder):
        folders.append(folder)
        subprocess.run(["chmod", "-R", "a-w", folder], check=True)
        # Root ignores file modes unless it gives up the capability to do so.
        dropped = [require_program("setpriv"), "--bounding-set=-dac_override"] if os.getuid() == 0 else []
        assert subprocess.run([*dropped, "touch", folder / "written"], capture_output=True).returncode
        return [*dropped, sys.executable, "-m", "sentilemon"]

    yield read_only
    for folder in folders:
        subprocess.run(["chmod", "-R", "u+w", folder], check=True)


@pytest.fixture
def bare_home(home):
    (home / "cache").unlink()
    return home


def test_a_prepared_home_is_served_read_only(bare_home, read_only, edition, run):
    make_current(edition)
    run("editions", "prepare")
    with running(program=read_only(bare_home)) as server:
        assert server.get("sparql", query=f"ASK {{ <{server.url}entry/en/deny-verb> ?p ?o }}").json()["boolean"]
        assert requests.post(server.url + "api/annotate", json={"text": "ugly"}).json()["score"] < 0
        assert server.get("dataset").ok
        assert server.get("dumps/sentilemon.csv.gz").json()["code"] == "unavailable"
        assert server.get("healthz").ok
        assert "Cannot make sentilemon.csv.gz" in server.log.read_text()


def test_a_server_that_cannot_make_its_store_is_not_healthy(bare_home, read_only, edition):
    make_current(edition)
    with running(program=read_only(bare_home)) as server:
        wait_for(lambda: server.get("healthz").status_code == 503)
        assert server.get("sparql", query="ASK {}").json()["code"] == "unavailable"
        assert server.get("api/lookup", q="deny").ok
        assert "Cannot make the triple store" in server.log.read_text()


def test_a_read_only_edition_keeps_its_store_and_the_cache_takes_the_rest(bare_home, read_only, edition):
    derived.ensure(Lexicon(edition), derived.STORE)
    with running("--edition", edition, program=read_only(edition)) as server:
        assert server.get("sparql", query="ASK { ?s ?p ?o }").json()["boolean"]
        assert "sentilemon.csv.gz" in server.get("dumps/sentilemon.csv.gz.sha256").text
    cached = {path.name for path in (bare_home / "cache").rglob("*")}
    assert "sentilemon.csv.gz" in cached
    assert derived.STORE not in cached


def test_a_served_edition_cannot_be_removed(edition, small, run):
    make_current(small.folder)
    with in_process(edition):
        assert "A server is using" in run("editions", "remove", edition.name, fails=True).stderr
    assert not remove_edition(edition.name).exists()


def test_a_deleted_edition_is_not_healthy(client_with, edition):
    client = client_with(edition)
    assert client.get("/healthz").json["status"] == "ok"
    shutil.rmtree(edition)
    problem(client.get("/healthz"), 503, "unavailable")


def test_a_damaged_store_is_not_healthy_until_it_is_made_again(client_with, edition):
    client = client_with(edition)
    store = derived.derived_path(client.edition.lexicon, derived.STORE)
    store.mkdir(parents=True)
    problem(client.get("/sparql?query=ASK{}"), 503, "damaged")
    problem(client.get("/healthz"), 503, "unavailable")
    shutil.rmtree(store)
    assert client.get("/sparql?query=ASK{}").status_code == client.get("/healthz").status_code == 200
