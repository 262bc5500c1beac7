"""Lookups and SPARQL over HTTP, beside Oxigraph's server, Virtuoso and rdflib-endpoint."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from urllib.parse import urlencode

import requests

from benchmarks import servers
from benchmarks.clients import Client, Load, by_value, wrk
from benchmarks.harness import compare, report
from benchmarks.questions import GENERAL_FIRST_SHAPES, POINT_SHAPES, SHAPES, Questions, lookup_query
from benchmarks.servers import Endpoint
from sentilemon import Lexicon

_LOAD_SECONDS = 4
_LOAD_ROUNDS = 5
_WARM_UP_SECONDS = 12
_DISTINCT_QUERIES = 10_000
_BATCHES = 7
_ROUNDS = 15
_WARM_UP_ROUNDS = 20  # of the one-word shapes, for each round that is measured
_SLOW_PEER_ROUNDS = 3


def lookup_path(lemma: str) -> str:
    return "/api/lookup?" + urlencode({"q": lemma})


def against_stores(lexicon: Lexicon, questions: Questions, folder: Path) -> None:
    with servers.oxigraph(lexicon) as oxigraph, servers.virtuoso_endpoint(lexicon, folder) as virtuoso:
        with servers.ours(lexicon) as ours:
            _single_lookups(ours, [oxigraph, virtuoso], questions, folder)
            _batch_lookups(ours, [oxigraph, virtuoso], questions)
            _public_mix(ours, [oxigraph, virtuoso], questions, folder)
        with servers.ours(lexicon, "--limit", "cache_mb=0") as ours:
            _uncached(ours, oxigraph, questions, _ROUNDS)


def against_rdflib_endpoint(lexicon: Lexicon, questions: Questions, folder: Path) -> None:
    with servers.ours(lexicon, "--limit", "cache_mb=0") as ours:
        our_memory = ours.memory_mb()
        with servers.rdflib_endpoint(lexicon, folder) as peer:
            assert ours.start_seconds and peer.start_seconds
            compare("Start of a built edition", "s", ours.start_seconds, {peer.name: peer.start_seconds})
            compare("Memory when idle", "MB", our_memory, {peer.name: peer.memory_mb()})
            _uncached(ours, peer, questions, _SLOW_PEER_ROUNDS)


def _check_lookups(found: list[dict], words: list[str], rows: list[dict], peer: Endpoint) -> None:
    """We also find inflected forms and other spellings. For the words themselves, the answers have to agree."""
    wanted = set(words)
    ours = {
        (entry["iri"], entry["shifter"]["value"], sense["key"], sense["definition"])
        for each in found
        for entry in each["entries"]
        if entry["lemma"] in wanted and entry["shifter"]  # an adverb may have no shifter value
        for sense in entry["senses"]
    }
    theirs = {
        (
            row["entry"]["value"],
            row["shifter"]["value"] in ("true", "1"),
            row["key"]["value"],
            row["definition"]["value"],
        )
        for row in rows
    }
    if ours != theirs:
        raise AssertionError(f"{peer.name} answers differently: {sorted(ours ^ theirs)[:3]}")


def _alternating(paths: Mapping[str, Callable[[], list[str]]], folder: Path) -> list[Load]:
    """Each URL's median load. They alternate, because a shared machine's speed drifts."""
    rounds = [[wrk(url, draw(), folder, _LOAD_SECONDS) for url, draw in paths.items()] for _ in range(_LOAD_ROUNDS)]
    return [
        Load(median(rates), median(tails), sum(errors))
        for rates, tails, errors in (zip(*loads, strict=True) for loads in zip(*rounds, strict=True))
    ]


def _single_lookups(ours: Endpoint, peers: list[Endpoint], questions: Questions, folder: Path) -> None:
    paths = {ours.url: [*map(lookup_path, questions.lemmas)]}
    for peer in peers:
        client, our_client = Client(peer.url), Client(ours.url)
        for lemma in questions.lemmas[:100]:
            found = json.loads(our_client.send(lookup_path(lemma))[1])
            _check_lookups([found], [lemma], client.query(lookup_query([lemma]))[1], peer)
        paths[peer.url] = [client.query_path(lookup_query([lemma])) for lemma in questions.lemmas]
    for url, each in paths.items():
        wrk(url, each, folder, _LOAD_SECONDS)
    shuffled = {url: partial(questions.random.sample, each, len(each)) for url, each in paths.items()}
    _compare_loads("HTTP lookup", _alternating(shuffled, folder), peers)


def _compare_loads(work: str, loads: list[Load], endpoints: list[Endpoint]) -> None:
    ours, peers = loads[0], {peer.name: load for peer, load in zip(endpoints, loads[1:], strict=True)}
    if failed := [name for name, load in {"Sentilemon": ours, **peers}.items() if load.errors]:
        raise AssertionError(f"{work}: errors from {failed}")
    compare(
        work,
        "requests a second",
        ours.requests_a_second,
        {name: load.requests_a_second for name, load in peers.items()},
    )
    compare("  99th percentile", "ms", ours.p99_ms, {name: load.p99_ms for name, load in peers.items()})


def _batch_lookups(ours: Endpoint, peers: list[Endpoint], questions: Questions) -> None:
    times: dict[str, list[float]] = {endpoint.name: [] for endpoint in (ours, *peers)}
    for _ in range(_BATCHES):
        words = questions.random.sample(questions.lemmas, 1000)
        elapsed, answer = Client(ours.url).send("/api/lookup", json.dumps({"terms": words}).encode())
        times[ours.name].append(elapsed)
        for peer in peers:
            elapsed, rows = Client(peer.url).query(lookup_query(words))
            _check_lookups(json.loads(answer)["results"], words, rows, peer)
            times[peer.name].append(elapsed)
    medians = {endpoint: 1000 * median(each) for endpoint, each in times.items()}
    compare("Batch of 1,000 terms", "ms", medians.pop(ours.name), medians)


def _check_query(query: str, ours: list[dict], theirs: list[dict], peer: Endpoint) -> None:
    if by_value(ours) != by_value(theirs):
        raise AssertionError(f"{peer.name} answers differently: {query}")


def _uncached(ours: Endpoint, peer: Endpoint, questions: Questions, rounds: int) -> None:
    clients = [Client(ours.url), Client(peer.url)]
    for shape in POINT_SHAPES * rounds * _WARM_UP_ROUNDS:  # a new process is slower until it has its memory
        query = questions.ask(shape)
        for client in clients:
            client.query(query)
    rarest, general = (_query_shapes(clients, peer, questions, each, rounds) for each in (SHAPES, GENERAL_FIRST_SHAPES))
    for name, ratios in (("rarest pattern first", rarest), ("general first", general), ("all", rarest + general)):
        work = f"SPARQL uncached, {name} ({len(ratios)} shapes), faster than {peer.name} by geometric mean"
        report(work, geometric_mean(ratios), "times")


def _query_shapes(
    clients: list[Client], peer: Endpoint, questions: Questions, shapes: Iterable[str], rounds: int
) -> list[float]:
    """Print each shape's median latency, and return the peer's over ours."""
    ratios = []
    for shape in shapes:
        times = []
        for _ in range(rounds * (10 if shape in POINT_SHAPES else 1)):
            query = questions.ask(shape)
            (our_time, our_rows), (peer_time, peer_rows) = (client.query(query) for client in clients)
            _check_query(query, our_rows, peer_rows, peer)
            times.append((1000 * our_time, 1000 * peer_time))
            if peer_time > 5:
                break
        our_time, peer_time = map(median, zip(*times, strict=True))
        compare(f"  {shape}", "ms", our_time, {peer.name: peer_time})
        ratios.append(peer_time / our_time)
    return ratios


def _public_mix(ours: Endpoint, peers: list[Endpoint], questions: Questions, folder: Path) -> None:
    distinct: dict[str, None] = {}
    while len(distinct) < _DISTINCT_QUERIES:
        distinct[questions.ask(questions.random.choice(POINT_SHAPES))] = None
    queries = list(distinct)
    weights = [1 / rank for rank in range(1, len(queries) + 1)]
    draws = {}
    for endpoint in (ours, *peers):
        client, our_client = Client(endpoint.url), Client(ours.url)
        for query in queries[:100]:
            _check_query(query, our_client.query(query)[1], client.query(query)[1], endpoint)
        draws[endpoint.url] = partial(questions.random.choices, [*map(client.query_path, queries)], weights, k=300_000)
        wrk(endpoint.url, draws[endpoint.url](), folder, _WARM_UP_SECONDS)
    before = _cache_counts(ours)
    _compare_loads("SPARQL, Zipf mix", _alternating(draws, folder), peers)
    hits, misses = (after - earlier for after, earlier in zip(_cache_counts(ours), before, strict=True))
    report("  our cache's hit rate", 100 * hits / (hits + misses), "%")


def _cache_counts(ours: Endpoint) -> tuple[float, float]:
    lines = requests.get(ours.url.replace("sparql", "metrics")).text.splitlines()
    hits, misses = (
        sum(float(line.split()[-1]) for line in lines if "_count{" in line and f'route="{route}"' in line)
        for route in ("/sparql (cached)", "/sparql")
    )
    return hits, misses
