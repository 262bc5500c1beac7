"""Ask servers: one request at a time for answers and latency, and through wrk for throughput."""

import http.client
import json
import subprocess
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

RESULTS = "application/sparql-results+json"
CONNECTIONS = 16


class Client:
    """One kept-alive connection, with as little of its own time in the measurement as can be."""

    def __init__(self, url: str, timeout: float = 600) -> None:
        self._address = urlsplit(url)
        self._connection = http.client.HTTPConnection(self._address.netloc, timeout=timeout)

    def query_path(self, query: str) -> str:
        return f"{self._address.path}?" + "&".join(filter(None, (self._address.query, urlencode({"query": query}))))

    def send(self, path: str, body: bytes | None = None, **headers: str) -> tuple[float, bytes]:
        """The seconds until the whole answer was there, and the answer."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        try:
            return self._timed(path, body, headers)
        except ConnectionError:  # the server has closed an idle connection
            self._connection.close()
            return self._timed(path, body, headers)

    def _timed(self, path: str, body: bytes | None, headers: dict[str, str]) -> tuple[float, bytes]:
        start = time.perf_counter()
        self._connection.request("POST" if body else "GET", path, body, headers)
        response = self._connection.getresponse()
        answer = response.read()
        elapsed = time.perf_counter() - start
        if response.status != 200:
            raise RuntimeError(f"{response.status} from {self._address.netloc}: {answer[:300]!r}")
        return elapsed, answer

    def query(self, query: str) -> tuple[float, list[dict[str, Any]]]:
        if len(query) < 4000:
            elapsed, answer = self.send(self.query_path(query), Accept=RESULTS)
        else:
            form = self.query_path(query).partition("?")[2].encode()
            kind = "application/x-www-form-urlencoded"
            elapsed, answer = self.send(self._address.path, form, Accept=RESULTS, Content_Type=kind)
        return elapsed, json.loads(answer)["results"]["bindings"]


def by_value(rows: Iterable[dict[str, Any]]) -> Counter[frozenset[tuple[str, object]]]:
    """Rows without their order, and without each store's way to write numbers and booleans."""

    def value(term: dict[str, str]) -> object:
        if term.get("datatype", "").endswith(("boolean", "integer", "decimal")):
            return round(float({"true": 1, "false": 0}.get(term["value"], term["value"])), 6)
        return term["value"]

    return Counter(frozenset((name, value(term)) for name, term in row.items()) for row in rows)


class Load(NamedTuple):
    requests_a_second: float
    p99_ms: float
    errors: int


def wrk(url: str, paths: Iterable[str], folder: Path, seconds: int, connections: int = CONNECTIONS) -> Load:
    """Request the paths in their order, again and again."""
    (listing := folder / "paths.txt").write_text("\n".join(paths))
    script, address = Path(__file__).with_name("paths.lua"), urlsplit(url)
    options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "60s", "-H", f"Accept: {RESULTS}"]
    command = ["wrk", *options, "-s", script, f"http://{address.netloc}", "--", listing]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return Load(*json.loads(output.splitlines()[-1]))
