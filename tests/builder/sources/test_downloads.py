"""Downloads, from a server on loopback."""

import gzip
import hashlib
import io
import json
import socket
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import wn

from sentilemon.builder.edition.inventory import Inventory
from sentilemon.builder.sources import catalogue, downloads
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.errors import SourceError
from sentilemon.lexicon.model import Word
from tests.builder.conftest import TINY_WORDNET, tiny_wordnet_as
from tests.support import VERB

CONTENT = b"deny,SHIFTER\n"
PAGE = b"<!DOCTYPE html><h1>Down for maintenance</h1>"
PACKED_WORDNET = gzip.compress(TINY_WORDNET.read_bytes())
OUTAGES = {"missing": None, "page": PAGE, "truncated": PACKED_WORDNET[:-200]}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.server.files.get(self.path)
        if body is None:
            self.send_error(404)
            return
        if isinstance(body, str):
            self.send_response(302)
            self.send_header("Location", body)
            self.end_headers()
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body) + 100 * ("cut-short" in self.path)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(home, monkeypatch):
    monkeypatch.delenv("SENTILEMON_SOURCES")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (home / "cache").unlink()  # archives are cached
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.url = {}, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def declared(address, name="words.csv"):
    checksum = hashlib.sha256(CONTENT).hexdigest()
    return catalogue.SourceFile(f"lists/{name}", catalogue.HU_LIU, catalogue.Use.PUBLISH, checksum, address)


def zipped(*names):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in names:
            archive.writestr(name, CONTENT)
    return data.getvalue()


def test_a_file_is_downloaded_once_with_progress(server, home, capsys):
    server.files["/words.csv"] = CONTENT
    file = declared(f"{server.url}/words.csv")
    assert downloads.fetch(file) == downloads.fetch(file) == home / "downloads/lists/words.csv"
    assert downloads.fetch(file).read_bytes() == CONTENT
    assert server.requests == ["/words.csv"]
    output = capsys.readouterr()
    assert "100%" in output.err
    assert not output.out


def test_a_redirect_is_followed(server):
    server.files = {"/release.csv": "/words.csv", "/words.csv": CONTENT}
    assert downloads.fetch(declared(f"{server.url}/release.csv")).read_bytes() == CONTENT


def test_a_host_that_is_down_is_explained(server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(downloads.UnavailableError, match="could not be downloaded"):
            downloads.fetch(declared(f"http://127.0.0.1:{closed.getsockname()[1]}/words.csv"))


def test_one_archive_serves_all_of_its_files(server):
    server.files["/all.zip"] = zipped("in/a.csv", "in/b.csv")
    for name in ("a.csv", "b.csv"):
        assert downloads.fetch(declared(f"{server.url}/all.zip#in/{name}", name)).read_bytes() == CONTENT
    assert server.requests == ["/all.zip"]


@pytest.mark.parametrize(
    ("address", "body", "cause"),
    [
        ("/gone.csv", None, "could not be downloaded (404"),
        ("/cut-short.csv", CONTENT, "could not be downloaded"),
        ("/words.csv", b"<h1>Sign in</h1>", "arrived corrupt (its SHA-256"),
        ("/all.zip#a.csv", b"<h1>Sign in</h1>", "arrived corrupt"),
        ("/all.zip#a.csv", zipped("b.csv"), "arrived corrupt"),
    ],
    ids=["missing", "cut short", "other content", "no archive", "no such member"],
)
def test_a_failed_download_says_how_to_supply_the_file_and_leaves_nothing(server, home, address, body, cause):
    route = address.partition("#")[0]
    server.files[route] = body
    file = declared(server.url + address)
    with pytest.raises(SourceError) as failure:
        downloads.fetch(file)
    assert str(failure.value).startswith(f"lists/words.csv {cause}")
    assert str(failure.value).endswith(f"from {server.url}{route} and save it as {downloads.local_path(file)}.")
    assert not [path for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"]
    downloads.local_path(file).write_bytes(CONTENT)
    assert downloads.fetch(file).read_bytes() == CONTENT


def test_a_mirror_replaces_downloads(server, write, tmp_path, monkeypatch):
    monkeypatch.setenv("SENTILEMON_SOURCES", str(tmp_path))
    file = declared(f"{server.url}/words.csv")
    with pytest.raises(SourceError, match="is not in the mirror"):
        downloads.fetch(file)
    write(b"something else", file.path)
    with pytest.raises(SourceError, match="is corrupt"):
        downloads.fetch(file)
    assert write(CONTENT, file.path) == downloads.fetch(file)
    assert not server.requests


def list_in_wn(monkeypatch, *urls, project="tiny", version="1"):
    listed = {"label": "Tiny", "license": None, "versions": {version: {"resource_urls": list(urls)}}}
    monkeypatch.setitem(wn.config.index, project, listed)


def test_a_wn_id_is_downloaded_from_the_address_in_wns_index(server, home, monkeypatch):
    server.files["/tiny.xml"] = TINY_WORDNET.read_bytes()
    list_in_wn(monkeypatch, f"{server.url}/tiny.xml")
    assert load_wordnet("tiny").id == load_wordnet("tiny:1").id == "tiny:1"
    assert server.requests == ["/tiny.xml"]
    assert (home / "downloads/wordnet/tiny-1.xml").exists()


@pytest.mark.parametrize("body", OUTAGES.values(), ids=OUTAGES)
def test_the_second_address_is_tried_when_the_first_gives_no_wordnet(server, monkeypatch, body):
    server.files = {"/first.xml.gz": body, "/second.xml.gz": PACKED_WORDNET}
    list_in_wn(monkeypatch, *(server.url + path for path in server.files))
    assert load_wordnet("tiny").id == "tiny:1"
    assert server.requests == list(server.files)


@pytest.mark.parametrize("body", [PAGE, PACKED_WORDNET[:-200], b""], ids=["page", "truncated", "empty"])
def test_a_saved_file_that_is_no_wordnet_is_fetched_again(server, home, monkeypatch, body):
    list_in_wn(monkeypatch, f"{server.url}/tiny.xml.gz")
    saved = home / "downloads/wordnet/tiny-1.xml.gz"
    saved.parent.mkdir(parents=True)
    saved.write_bytes(body)
    with pytest.raises(SourceError, match="could not be downloaded"):
        load_wordnet("tiny")
    assert saved.read_bytes() == body
    server.files["/tiny.xml.gz"] = PACKED_WORDNET
    assert load_wordnet("tiny").id == "tiny:1"


@pytest.mark.parametrize("body", OUTAGES.values(), ids=OUTAGES)
def test_an_outage_of_open_english_wordnet_costs_only_its_links(server, write, monkeypatch, caplog, body):
    def build():
        wordnet = load_wordnet(str(write(tiny_wordnet_as("omw-en31", "2.0"), "wordnet.xml")))
        inventory = Inventory(wordnet, with_shipped=False, with_published=True)
        records = inventory.records([Word("reduce", VERB)])
        return records[0].senses[0].oewn, catalogue.OEWN in inventory.credits(records)

    list_in_wn(monkeypatch, f"{server.url}/oewn.xml.gz", project="oewn", version="2025")
    server.files["/oewn.xml.gz"] = body
    assert build() == (None, False)
    assert "will lack links to Open English WordNet" in caplog.text
    server.files["/oewn.xml.gz"] = gzip.compress(tiny_wordnet_as("oewn", "2025"))
    assert build() == ("oewn-90000020-v", True)


def test_sources_mends_a_corrupt_wordnet(server, run, monkeypatch):
    def status(*options, fails=False):
        return json.loads(run("sources", "--json", *options, fails=fails).stdout)[0]["status"]

    monkeypatch.setattr(catalogue, "FILES", (catalogue.OEWN_2025,))
    list_in_wn(monkeypatch, f"{server.url}/oewn.xml.gz", project="oewn", version="2025")
    server.files["/oewn.xml.gz"] = PACKED_WORDNET
    assert (status(), status("--download")) == ("downloadable", "present")
    downloads.local_path(catalogue.OEWN_2025).write_bytes(PAGE)
    assert (status(fails=True), status("--download"), status()) == ("corrupt", "present", "present")


def test_sources_lists_every_file_and_fails_on_a_corrupt_one(run, write, tmp_path, monkeypatch):
    monkeypatch.setenv("SENTILEMON_SOURCES", str(tmp_path))
    table = run("sources").stdout
    assert all(file.path in table and file.source.licence in table for file in catalogue.FILES)
    write("good\n", catalogue.POSITIVE_WORDS.path)
    result = run("sources", "--json", fails=True)
    statuses = {each["file"]: each["status"] for each in json.loads(result.stdout)}
    assert statuses.pop(catalogue.POSITIVE_WORDS.path) == "corrupt"
    assert set(statuses.values()) == {"supply by hand"}
    assert "positive-words.txt is corrupt" in result.stderr


def test_the_mirror_has_the_declared_checksums(run, mirror):
    assert {each["status"] for each in json.loads(run("sources", "--download", "--json").stdout)} == {"present"}
