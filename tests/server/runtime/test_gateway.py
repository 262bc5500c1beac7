import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
import requests

from tests.server.running import running
from tests.support import wait_for

EVERYTHING = "sparql?query=SELECT+*+{?s+?p+?o}"


def connected(server):
    return socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=60)


def start_upload(connection, path, declared, sent=b"{"):
    connection.sendall(b"POST %b HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%b" % (path, declared, sent))


def test_stalled_uploads_hold_up_nothing(server):
    with ExitStack() as stack:
        for path in (b"/api/lookup", b"/api/annotate", b"/sparql", b"/reconcile", b"/") * 40:
            start_upload(stack.enter_context(connected(server)), path, 100)
        for path in ("healthz", "", "api/lookup?q=denied", "sparql?query=ASK{}", "entry/en/deny-verb.html"):
            assert server.get(path).ok
        assert requests.post(server.url + "api/lookup", json={"terms": ["deny"]}, timeout=60).ok
    assert server.get("healthz").ok
    assert "Traceback" not in server.log.read_text()


def test_uploads_are_bounded_in_time_size_and_memory(small):
    limits = ("upload_seconds=2", "request_bytes=200000", "queue_length=1")
    with running("--edition", small.folder, *(f"--limit={limit}" for limit in limits)) as server:

        def batch(padding):
            return requests.post(server.url + "api/lookup", data=b'{"terms": []}' + b" " * padding)

        def is_refused_beside_a_stalled_upload():
            """Of two large uploads the later one is refused, and which of them that is varies."""
            with connected(server) as stalled:
                start_upload(stalled, b"/api/lookup", 200_000, b" " * 199_000)
                assert batch(2000).ok
                return batch(70_000).json().get("code") == "limit-queue-length"

        with connected(server) as stalled, connected(server) as too_large:
            start_upload(too_large, b"/api/lookup", 10**12)
            assert b"limit-request-bytes" in too_large.recv(9999)
            start_upload(stalled, b"/api/lookup", 100)
            assert b"limit-upload-seconds" in stalled.recv(9999)
        wait_for(is_refused_beside_a_stalled_upload, 30)
        wait_for(lambda: batch(70_000).ok, 30)
        without_length = requests.post(server.url + "api/lookup", data=iter([b" " * 200_001]))
        assert without_length.json()["code"] == "limit-request-bytes"


@pytest.mark.parametrize("path", ["api/lookup?q=deny", "api/entries", "api/search?q=d", EVERYTHING, "openapi.json"])
def test_answers_can_be_revalidated(server, path):
    first = server.get(path)
    assert first.headers["Cache-Control"] == "public, no-cache"
    again = server.get(path, {"If-None-Match": '"other", ' + first.headers["ETag"]})
    assert (again.status_code, again.content, again.headers["ETag"]) == (304, b"", first.headers["ETag"])
    assert server.get(path, {"If-None-Match": server.get("api/lookup?q=ban").headers["ETag"]}).content == first.content
    head = requests.head(server.url + path)
    assert (head.status_code, head.content, head.headers["ETag"]) == (200, b"", first.headers["ETag"])


def test_what_can_change_is_not_revalidated(client):
    assert len({client.get("/sparql?query=SELECT (STRUUID() AS ?id) {}").headers["ETag"] for _ in range(2)}) == 2
    assert "ETag" not in client.get("/api/lookup?q=a&pos=vrb").headers
    for path in ("/healthz", "/metrics"):
        headers = client.get(path).headers
        assert (headers["Cache-Control"], headers.get("ETag")) == ("no-store", None)


@pytest.mark.parametrize("path", [EVERYTHING, "api/entries"])
def test_large_answers_are_compressed_for_those_who_ask(server, path):
    zipped = server.get(path, {"Accept-Encoding": "br, gzip"})
    assert zipped.headers["Content-Encoding"] == "gzip"
    assert int(zipped.headers["Content-Length"]) < len(zipped.content) / 4
    for refusal in ("identity", "gzip;q=0", ""):
        plain = server.get(path, {"Accept-Encoding": refusal})
        assert (plain.content, plain.headers.get("Content-Encoding")) == (zipped.content, None)
        assert "Accept-Encoding" in plain.headers["Vary"]
    assert "Content-Encoding" not in server.get("api/lookup?q=nothing").headers


@pytest.mark.parametrize("target", [b"/entry/en/%ff", b"/api/lookup?q=\xc3\xa9", b"/search?q=\xc3\xa9", b"/%00"])
def test_odd_bytes_in_a_request_are_no_server_error(server, target):
    with connected(server) as connection:
        connection.sendall(b"GET %b HTTP/1.1\r\nHost: \xff\r\nAccept: \xe9\r\nCookie: \xff\r\n\r\n" % target)
        assert connection.recv(9999).split()[1] in (b"200", b"404")
