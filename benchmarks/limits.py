"""A request past each of the default limits, to a server whose own memory and time are capped."""

import resource
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import requests

from benchmarks import servers
from benchmarks.endurance import RUNAWAYS
from benchmarks.harness import report
from benchmarks.questions import Questions
from sentilemon import Lexicon
from sentilemon.server.limits import Limits

_MOST_BYTES = 1_500_000_000  # of each process
_MOST_SECONDS = 75  # for each answer: a query may wait for as long as it may run
_DEFAULT = Limits()
_ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a lexinfo:partOfSpeech ?b . ?c lexinfo:partOfSpeech ?d }"  # in little memory


def _cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))


def _report_refusal(name: str, answers: list[requests.Response]) -> None:
    refusals = [answer for answer in answers if not answer.ok and f"the limit {name} is" in answer.json()["detail"]]
    if not refusals:
        raise AssertionError(f"No answer names the limit {name}: {answers[-1].text[:300]}")
    report(f"{name}: {refusals[0].status_code}", 1000 * refusals[0].elapsed.total_seconds(), "ms")


def past_each(lexicon: Lexicon, questions: Questions, folder: Path) -> None:
    # Behind a proxy the rate limit is on, as it is in public.
    with servers.ours(lexicon, "--workers", 1, "--proxies", 1, preexec_fn=_cap_memory) as server:
        root = server.url.removesuffix("sparql")

        def post(path: str, **body: object) -> requests.Response:
            return requests.post(root + path, timeout=_MOST_SECONDS, **body)

        def ask(query: str) -> requests.Response:
            return post("sparql", data={"query": query})

        single = {
            "request_bytes": partial(post, "api/lookup", json={"terms": ["a" * _DEFAULT.request_bytes]}),
            "term_characters": partial(post, "api/lookup", json={"terms": ["a" * (_DEFAULT.term_characters + 1)]}),
            "batch_size": partial(post, "api/lookup", json={"terms": ["a"] * (_DEFAULT.batch_size + 1)}),
            "text_characters": partial(post, "api/annotate", json={"text": "a " * _DEFAULT.text_characters}),
            "query_characters": partial(ask, "ASK {}" + " " * _DEFAULT.query_characters),
            "query_nesting": partial(ask, "ASK " + "{" * 100_000 + "}" * 100_000),
            "result_mb": partial(ask, "SELECT * { ?s ?p ?o }"),
            "query_memory_mb": partial(ask, RUNAWAYS[2]),
        }
        for name, send in single.items():
            _report_refusal(name, [send()])
        with ThreadPoolExecutor(2 * _DEFAULT.queue_length) as clients:
            crowd = list(clients.map(ask, [_ENDLESS] * 2 * _DEFAULT.queue_length))
        for name in ("queue_length", "query_workers", "query_seconds"):
            _report_refusal(name, crowd)
        ask(questions.ask("definitions")).raise_for_status()
        # Twice the limit, since a new minute starts the count anew.
        batches = [post("api/lookup", json={"terms": []}) for _ in range(2 * _DEFAULT.requests_per_minute + 1)]
        _report_refusal("requests_per_minute", batches)
        report("Afterwards, all processes", server.memory_mb(), "MB")
