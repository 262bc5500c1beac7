"""Start Sentilemon and its peers on the same graph."""

import contextlib
import gzip
import shutil
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil
import requests

from benchmarks.harness import SENTILEMON, free_port, installed, started, wait_for
from benchmarks.virtuoso import virtuoso
from sentilemon import Lexicon
from sentilemon.exports import derived


@dataclass
class Endpoint:
    name: str
    url: str  # of SPARQL
    process: psutil.Process | None = None
    start_seconds: float | None = None  # until it answered a query

    def memory_mb(self) -> float:
        """Of all its processes, with shared pages counted once."""
        return sum(each.memory_full_info().pss for each in self._processes()) / 1e6

    def heap_mb(self) -> float:
        """The part of it that is not a mapped file, which the system could take back."""
        return sum(part.anonymous for each in self._processes() for part in each.memory_maps()) / 1e6

    def _processes(self) -> list[psutil.Process]:
        assert self.process
        return [self.process, *self.process.children(recursive=True)]


def _answers(url: str) -> bool:
    with contextlib.suppress(requests.ConnectionError):
        return requests.get(url, {"query": "SELECT * { ?s ?p ?o } LIMIT 1"}, headers={"Accept": "application/json"}).ok
    return False


@contextlib.contextmanager
def _serving(name: str, command: Sequence[object], url: str, **options: object) -> Iterator[Endpoint]:
    start = time.perf_counter()
    with started(command, **options) as process:
        wait_for(lambda: process.poll() is not None or _answers(url), seconds=900)
        if process.poll() is not None:
            raise RuntimeError(f"{name} did not start: {command}")
        yield Endpoint(name, url, process, time.perf_counter() - start)


def ours(lexicon: Lexicon | None, *arguments: object, **options: object) -> contextlib.AbstractContextManager[Endpoint]:
    """Serves the lexicon under the base IRI of the dump that the peers hold, or else the current edition."""
    port = free_port()
    edition = [] if lexicon is None else ["--edition", lexicon.folder, "--base-iri", lexicon.base_iri]
    command = [*SENTILEMON, "serve", "--port", port, *edition, *arguments]
    return _serving("Sentilemon", command, f"http://127.0.0.1:{port}/sparql", **options)


def _dump(lexicon: Lexicon, folder: Path) -> Path:
    path = folder / "dump.ttl"
    if not path.exists():
        with gzip.open(derived.ensure(lexicon, "sentilemon.ttl.gz")) as packed, path.open("wb") as plain:
            shutil.copyfileobj(packed, plain)
    return path


def oxigraph(lexicon: Lexicon, *arguments: object) -> contextlib.AbstractContextManager[Endpoint]:
    """On the edition's own store, which is one that Oxigraph's library has loaded and optimized."""
    store, port = derived.ensure(lexicon, derived.STORE), free_port()
    command = [installed("oxigraph"), "serve-read-only", "--location", store, "--bind", f"127.0.0.1:{port}", *arguments]
    return _serving("Oxigraph", command, f"http://127.0.0.1:{port}/query")


def rdflib_endpoint(lexicon: Lexicon, folder: Path) -> contextlib.AbstractContextManager[Endpoint]:
    port = free_port()
    command = [installed("rdflib-endpoint"), "serve", "--host", "127.0.0.1", "--port", port, _dump(lexicon, folder)]
    return _serving("rdflib-endpoint", command, f"http://127.0.0.1:{port}/")


@contextlib.contextmanager
def virtuoso_endpoint(lexicon: Lexicon, folder: Path) -> Iterator[Endpoint]:
    with virtuoso(folder / "virtuoso", _dump(lexicon, folder)) as url:
        yield Endpoint("Virtuoso", url)
