"""Whole commands, routes and pages, and how they grow with the lexicon."""

import json
import os
import shutil
from collections import deque
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from benchmarks import servers
from benchmarks.clients import Client
from benchmarks.harness import SENTILEMON, measured, report, seconds
from benchmarks.questions import Questions
from sentilemon import Lexicon
from sentilemon.exports.formats import FORMATS
from sentilemon.lexicon.editions import starter_edition

SENTENCE = "The treatment failed to alleviate the pain, so Maria threw in the towel."
_ROUTES = (
    *("/", "/healthz", "/metrics", "/openapi.json", "/api", "/ontology.html", "/.well-known/void", "/query"),
    *("/entry/en/alleviate-verb.html", "/entry/en/break-verb.html", "/entry/en/break-verb.jsonld"),
    *("/entry/en/the-other.html", "/synset/00818217-v.html", "/api/search?q=a", "/api/search?q=allev"),
    *("/api/search?q=aleviate", "/api/search?q=of+the", "/api/entries?limit=1000", "/api/entries?disputed=yes"),
    *("/browse", "/browse.csv?shifter=yes", "/browse.csv"),
)


def _in_home(folder: Path) -> dict[str, str]:
    shutil.rmtree(folder, ignore_errors=True)
    return os.environ | {"SENTILEMON_HOME": str(folder)}


def _report_command(name: str, arguments: list[object], **options: object) -> None:
    elapsed, megabytes = measured([*SENTILEMON, *arguments], **options)
    report(f"{name}, at most {megabytes:,.0f} MB", elapsed, "s")


def first_use(lexicon: Lexicon, questions: Questions, folder: Path) -> None:
    environment = _in_home(folder / "home")
    for name in ("First start", "Later start"):
        with servers.ours(None, env=environment) as server:
            report(f"{name} of the starter edition, until SPARQL answers", server.start_seconds or 0, "s")
    _report_command("build, with empty caches", ["build"], env=environment)


def commands(lexicon: Lexicon, questions: Questions, folder: Path) -> None:
    edition: list[object] = ["--edition", lexicon.folder]
    times = [measured([*SENTILEMON, "lookup", lemma, *edition])[0] for lemma in questions.lemmas[:9] if lemma[0] != "-"]
    report("lookup, as a whole process", median(times), "s")
    _report_command("lookup of 10,000 terms", ["lookup", "--json", *edition, "--", *questions.lemmas[:10_000]])
    _report_command("query", ["query", "ASK { ?entry sl:isShifter true }", *edition])
    _report_command("query, a table of every shifter", ["query", "SELECT * { ?entry sl:shiftRate ?rate }", *edition])
    for arguments in (["info"], ["validate"]):
        _report_command(arguments[0], [*arguments, *edition])
    _report_command("diff", ["diff", starter_edition(), lexicon.folder])
    for lines in (1, 100_000):
        (text := folder / "text.txt").write_text(f"{SENTENCE}\n" * lines)
        _report_command(f"annotate, {lines:,} lines", ["annotate", "--json", text, *edition])
    for each in FORMATS:
        _report_command(f"export {each.name}", ["export", "--format", each.name, "--out", folder / "dump", *edition])


def routes(lexicon: Lexicon, questions: Questions, folder: Path) -> None:
    words = questions.lemmas

    def reconciliation(cells: list[str]) -> str:
        return urlencode({"queries": json.dumps({f"q{number}": {"query": cell} for number, cell in enumerate(cells)})})

    posts = {
        "/api/lookup, 10,000 terms": json.dumps({"terms": words[:10_000]}),
        "/api/annotate, one sentence": json.dumps({"text": SENTENCE}),
        "/api/annotate, 10,000 sentences": json.dumps({"texts": [SENTENCE] * 10_000}),
        "/reconcile, 100 words": reconciliation(words[:100]),
        "/reconcile, 1,000 misspelt words": reconciliation([word[:2] + "e" + word[2:] for word in words[:1000]]),
    }
    with servers.ours(lexicon, "--workers", 1) as server:
        client = Client(server.url)
        for name, body in (*((route, "") for route in _ROUTES), *posts.items()):
            times = [client.send(name.partition(", ")[0], body.encode())[0] for _ in range(3)]
            report(name, 1000 * median(times), "ms")


def growth(lexicon: Lexicon, questions: Questions, folder: Path) -> None:
    """Lexicons of 100,000 words and of ten times as many, built from label files."""
    for copies in (1, 10):
        words = [
            f"{lemma}{'qwzjkvxbfg'[copy]}" for copy in range(copies) for lemma in questions.lemmas if lemma.isalpha()
        ]
        labels, home = folder / "labels.csv", folder / "home"
        labels.write_text("lemma,pos,shifter\n" + "".join(f"{word},noun,no\n" for word in dict.fromkeys(words)))
        environment, size = _in_home(home), f"{len(words):,} words"
        _report_command(
            f"build, {size}",
            ["build", "--labels", labels, "--no-published", "--no-shipped", "--wordnet", "none"],
            env=environment,
        )
        _report_command(f"export turtle, {size}", ["export", "--format", "turtle"], env=environment)
        built, sample = Lexicon(next(home.glob("editions/custom-*"))), questions.random.sample(words, 20_000)
        elapsed = seconds(partial(deque, map(built.lookup, sample), maxlen=0))
        report(f"Lexicon.lookup, {size}", 1e6 * elapsed / len(sample), "µs")
