"""Queries as people write them, beside Oxigraph's server and Virtuoso.

They were written from the page on the data model, with no sight of the planner. The planner was developed on those in
`queries/development`, and those in `queries/held-out` were first run when it was finished.
"""

import json
import time
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

from benchmarks import servers
from benchmarks.clients import RESULTS, Client, by_value
from benchmarks.harness import report
from benchmarks.questions import Questions
from sentilemon import Lexicon

_QUERIES = Path(__file__).with_name("queries")
_CAP_SECONDS = 5  # a peer's query that is stopped there counts as taking this long
_SECONDS_UNTIL_A_PEER_STOPS = 1
_ROUNDS = 3
_SECONDS_TOO_SLOW_TO_REPEAT = 1
_serial = count()


class Outcome(NamedTuple):
    seconds: float
    answer: object = None  # None if it was stopped


def _ask(url: str, text: str) -> Outcome:
    client = Client(url, timeout=_CAP_SECONDS)
    client.send(client.query_path("ASK {}"), Accept=RESULTS)  # opens the connection
    try:
        seconds, body = client.send(client.query_path(text), Accept=f"{RESULTS}, application/n-triples")
    except TimeoutError:
        time.sleep(_SECONDS_UNTIL_A_PEER_STOPS)  # or its work would slow the next measurement
        return Outcome(_CAP_SECONDS)
    if seconds >= _CAP_SECONDS:
        return Outcome(_CAP_SECONDS)
    if not body.lstrip().startswith(b"{"):
        return Outcome(seconds, set(body.splitlines()))
    result = json.loads(body)
    return Outcome(seconds, result["boolean"] if "boolean" in result else by_value(result["results"]["bindings"]))


def _timed(url: str, text: str, is_new: bool = True) -> Outcome:
    """The median of a few rounds after one to warm up, or that one if it is slow.

    An unused prefix of its own makes each round a new query, which has to be parsed and planned.
    """

    def round_() -> Outcome:
        return _ask(url, f"PREFIX round{next(_serial) if is_new else ''}: <urn:round/>\n{text}")

    if (first := round_()).seconds > _SECONDS_TOO_SLOW_TO_REPEAT:
        return first
    return first._replace(seconds=median(round_().seconds for _ in range(_ROUNDS)))


def written_queries(lexicon: Lexicon, questions: Questions, folder: Path) -> None:
    with (
        servers.ours(lexicon, "--workers", 1, "--limit", "cache_mb=0", "--limit", "requests_per_minute=0") as ours,
        servers.oxigraph(lexicon, "--timeout-s", _CAP_SECONDS + _SECONDS_UNTIL_A_PEER_STOPS) as oxigraph,
        servers.virtuoso_endpoint(lexicon, folder) as virtuoso,
    ):
        sets = {}
        for name in ("development", "held-out"):
            print(f"\n{name + ', ms':44} {'Sentilemon':>10} {'plan kept':>10} {'Oxigraph':>10} {'Virtuoso':>10}")
            virtuoso_url = f"{virtuoso.url}&timeout={1000 * (_CAP_SECONDS + _SECONDS_UNTIL_A_PEER_STOPS)}"
            paths = sorted((_QUERIES / name).glob("*.rq"))
            sets[name] = {path.stem: _compare(path, ours.url, oxigraph.url, virtuoso_url) for path in paths}
    for name, times in {**sets, "all": sets["development"] | sets["held-out"]}.items():
        _summarize(name, times)


def _compare(path: Path, ours_url: str, oxigraph_url: str, virtuoso_url: str) -> dict[str, float]:
    """Each server's seconds. Virtuoso is left out if it refuses the query or gives another number of rows."""
    text = path.read_text(encoding="utf-8")
    ours, oxigraph = _timed(ours_url, text), _timed(oxigraph_url, text)
    if ours.answer is None or oxigraph.answer not in (None, ours.answer):
        raise AssertionError(f"{path.name}: Sentilemon is too slow, or Oxigraph answers differently")
    # Planning is a small part of a slower query's time.
    kept = _timed(ours_url, text, is_new=False) if ours.seconds < 0.1 else ours
    times = {"Sentilemon": ours.seconds, "plan kept": kept.seconds, "Oxigraph": oxigraph.seconds}
    try:
        virtuoso = _timed(virtuoso_url, text)
    except RuntimeError:
        remark = "Virtuoso refuses it"
    else:
        is_same = virtuoso.answer is None or _size(virtuoso.answer) == _size(ours.answer)
        times |= {"Virtuoso": virtuoso.seconds} if is_same else {}
        remark = "" if is_same else "Virtuoso answers differently"
    print(f"{path.stem:44}", *(f"{1000 * each:10,.1f}" for each in times.values()), remark, flush=True)
    return times


def _size(answer: object) -> int:
    """Virtuoso spells some values in its own way, and answers ASK with one row or none."""
    return answer.total() if isinstance(answer, Counter) else len(answer) if isinstance(answer, set) else answer is True


def _summarize(name: str, times: dict[str, dict[str, float]]) -> None:
    if not times:
        return
    print(f"\n{name}: {len(times)} queries")
    for ours, peer in (("Sentilemon", "Oxigraph"), ("plan kept", "Oxigraph"), ("Sentilemon", "Virtuoso")):
        ratios = [each[peer] / each[ours] for each in times.values() if peer in each]
        report(f"  {ours}, faster than {peer} by geometric mean of {len(ratios)}", geometric_mean(ratios), "times")
    for server in ("Sentilemon", "Oxigraph", "Virtuoso"):
        seconds = {query: each[server] for query, each in times.items() if server in each}
        slowest, capped = max(seconds, key=seconds.__getitem__), sum(each >= _CAP_SECONDS for each in seconds.values())
        report(f"  {server}'s slowest ({slowest}; {capped} stopped at {_CAP_SECONDS} s)", seconds[slowest], "s")
