"""Downloads, from a server on loopback."""

import gc
import hashlib
import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import wn

from sentilemon.builder.sources import catalogue, downloads
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.errors import SourceError
from tests.builder.conftest import TINY_WORDNET

# pooch leaves the connection of a failed download to the garbage collector.
pytestmark = pytest.mark.filterwarnings("ignore:unclosed <socket:ResourceWarning")
CONTENT = b"deny,SHIFTER\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.server.files.get(self.path)
        if body is None:
            self.send_error(404)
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
    gc.collect()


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
    assert not [path for path in home.rglob("*") if path.is_file()]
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


def test_a_wn_id_is_downloaded_from_the_address_in_wns_index(server, home, monkeypatch):
    server.files["/tiny.xml"] = TINY_WORDNET.read_bytes()
    listed = {"label": "Tiny", "license": None, "versions": {"1": {"resource_urls": [f"{server.url}/tiny.xml"]}}}
    monkeypatch.setitem(wn.config.index, "tiny", listed)
    assert load_wordnet("tiny").id == load_wordnet("tiny:1").id == "tiny:1"
    assert server.requests == ["/tiny.xml"]
    assert (home / "downloads/wordnet/tiny-1.xml").exists()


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
