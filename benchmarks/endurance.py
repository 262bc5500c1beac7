"""The server under runaway queries, and under a long mixed load."""

import itertools
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from urllib.parse import quote

import requests

from benchmarks import servers
from benchmarks.clients import Client, wrk
from benchmarks.commands import SENTENCE
from benchmarks.harness import report
from benchmarks.questions import POINT_SHAPES, SHAPES, Questions
from benchmarks.serving import lookup_path
from sentilemon import Lexicon

RUNAWAYS = (
    "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }",
    "SELECT (COUNT(*) AS ?n) { ?a (!<a:a>|^!<a:a>)* ?b . ?c (!<a:a>|^!<a:a>)* ?d }",
    "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?i",
    "ASK { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i FILTER(REGEX(CONCAT(STR(?c), STR(?f), STR(?i)), '(.*a){50}x$')) }",
)
_MINUTES = 10
_FILLING_SECONDS = 120
_RESTING_SECONDS = 65


@contextmanager
def _clients(count: int, request: Callable[[requests.Session], requests.Response]) -> Iterator[Counter[str]]:
    """Clients that send requests until the block ends. Counts their outcomes."""
    outcomes: Counter[str] = Counter()
    stop = Event()

    def keep_sending() -> None:
        with requests.Session() as session:
            while not stop.is_set():
                response = request(session)
                outcomes["ok" if response.ok else response.json()["code"]] += 1
                stop.wait(float(response.headers.get("Retry-After", 0)))

    with ThreadPoolExecutor(count) as threads:
        running = [threads.submit(keep_sending) for _ in range(count)]
        try:
            yield outcomes
        finally:
            stop.set()
        for client in running:
            client.result()


def runaways(lexicon: Lexicon, questions: Questions, folder: Path) -> None:
    queries = itertools.cycle(RUNAWAYS)
    with servers.ours(lexicon, "--limit", "query_seconds=5") as server:
        with _clients(64, lambda session: session.get(server.url, params={"query": next(queries)})) as outcomes:
            time.sleep(2)
            paths = [path for lemma in questions.lemmas for path in (lookup_path(lemma), "/healthz")]
            load = wrk(server.url, paths, folder, 12, connections=4)
        print(f"Runaway queries ended as {dict(outcomes)}")
        report(f"Lookups and /healthz meanwhile ({load.errors} errors), 99th percentile", load.p99_ms, "ms")
        recovered = requests.get(server.url, {"query": questions.ask("definitions")})
        recovered.raise_for_status()
        report("The next query", 1000 * recovered.elapsed.total_seconds(), "ms")
        annotate, texts = server.url.replace("sparql", "api/annotate"), {"texts": [SENTENCE] * 10_000}
        with _clients(4, lambda session: session.post(annotate, json=texts)):
            time.sleep(2)
            load = wrk(server.url, paths, folder, 8, connections=4)
        report(f"The same beside large annotations ({load.errors} errors), 99th percentile", load.p99_ms, "ms")


def soak(lexicon: Lexicon, questions: Questions, folder: Path) -> None:
    ids = [entry_id for (entry_id,) in lexicon.select("SELECT id FROM entries")]
    choice, words = questions.random.choice, questions.lemmas
    with servers.ours(lexicon) as server:
        root = server.url.removesuffix("/sparql")
        mix: list[Callable[[requests.Session], requests.Response]] = [
            *[lambda session: session.get(root + lookup_path(choice(words)))] * 6,
            *[lambda session: session.get(server.url, params={"query": questions.ask(choice([*SHAPES]))})] * 2,
            lambda session: session.post(root + "/api/lookup", json={"terms": questions.random.sample(words, 200)}),
            lambda session: session.post(
                root + "/api/annotate", json={"text": " ".join(questions.random.sample(words, 40))}
            ),
            lambda session: session.get(f"{root}/api/search?q={quote(choice(words)[:6])}"),
            lambda session: session.get(f"{root}/entry/{choice(ids)}.{choice(['html', 'ttl', 'jsonld', 'rdf'])}"),
        ]
        report("Before any request", server.memory_mb(), "MB")
        # Caches have limits. Filled first, they cannot be taken for a leak or hide one.
        queries = [Client(server.url).query_path(questions.ask(choice(POINT_SHAPES))) for _ in range(300_000)]
        wrk(server.url, [*map(lookup_path, words), *queries], folder, _FILLING_SECONDS)
        report("With full caches", server.memory_mb(), "MB")
        with _clients(8, lambda session: choice(mix)(session)) as outcomes:
            for minute in range(1, _MINUTES + 1):
                time.sleep(60)
                work = f"Mixed load, minute {minute}, {dict(outcomes)}, heap {server.heap_mb():,.0f} MB, in all"
                report(work, server.memory_mb(), "MB")
        time.sleep(_RESTING_SECONDS)
        report(f"After a rest, heap {server.heap_mb():,.0f} MB, in all", server.memory_mb(), "MB")
