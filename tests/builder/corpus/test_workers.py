"""Real processes, and a real Dask cluster on loopback."""

import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import dask
import psutil
import pytest
from distributed import Client

from sentilemon.builder.corpus import Corpus, shards, workers
from sentilemon.errors import InputError, SentilemonError
from sentilemon.lexicon.model import Polarity, Word
from tests.support import VERB, free_port, wait_for

REVIEWS = 1500
POLARITIES = {"hope": Polarity.POSITIVE}


@pytest.fixture(scope="module")
def reviews(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "reviews.txt"
    path.write_text("".join(f"They denied any hope. It wore off after {day} days.\n" for day in range(REVIEWS)))
    return path


@pytest.fixture(scope="module")
def expected(reviews, model, tmp_path_factory):
    """The counts of one undisturbed process, from one shard."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTILEMON_HOME", str(tmp_path_factory.mktemp("undisturbed")))
        counts = Corpus([reviews], jobs=1).counts(POLARITIES)
    assert counts.with_scope(Polarity.POSITIVE, with_any=True) == {Word("deny", VERB): REVIEWS}
    return counts


@pytest.fixture
def start():
    """Start Python processes that end with the test."""
    with ExitStack() as stack:

        def start(*arguments, **options):
            process = stack.enter_context(subprocess.Popen([sys.executable, *arguments], **options))
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def cluster(start, tmp_path):
    """A scheduler and its workers' processes. They have a home of their own, as on another machine."""
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    elsewhere = {"SENTILEMON_HOME": str(tmp_path / "elsewhere"), "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    dask_command = partial(start, "-m", "dask", env=os.environ | elsewhere)
    scheduler = dask_command("scheduler", "--port", str(port), *loopback)

    def add_worker(name):
        return dask_command("worker", address, "--name", name, "--nthreads", "1", "--no-nanny", *loopback)

    with Client(address, timeout=120, set_as_default=False) as client:
        yield client, scheduler, add_worker


def test_a_cluster_that_loses_a_worker_gives_the_same_counts(reviews, expected, small_shards, cluster, cache, tmp_path):
    client, _, add_worker = cluster
    doomed, _ = add_worker("doomed"), add_worker("survivor")
    client.wait_for_workers(2, timeout=120)
    corpus = Corpus([reviews], scheduler=client.scheduler.address)
    with ThreadPoolExecutor() as thread:
        counts = thread.submit(corpus.counts, POLARITIES)
        wait_for(lambda: counts.done() or (any(cache.rglob("*.spacy")) and all(client.processing().values())))
        doomed.kill()
        assert not counts.done()
        assert counts.result() == expected
    assert [worker["name"] for worker in client.scheduler_info()["workers"].values()] == ["survivor"]
    assert not (tmp_path / "elsewhere").exists()


def test_a_lost_scheduler_is_explained(cluster):
    client, scheduler, _ = cluster

    def tasks():
        yield "first", bytes
        scheduler.kill()
        yield "second", bytes

    with (
        dask.config.set({"distributed.comm.timeouts.connect": "2s"}),
        pytest.raises(SentilemonError, match="run the command again"),
    ):
        list(workers.run_on_cluster(tasks(), client.scheduler.address))


def test_a_killed_run_resumes_and_leaves_no_process(reviews, expected, small_shards, start, cache):
    def parses():
        return {file: file.stat().st_mtime_ns for file in cache.glob("parses/*/[!.]*")}

    run = start(
        "-c",
        "import sys; from sentilemon.builder.corpus import Corpus, shards;"
        f"shards.SHARD_CHARACTERS = {shards.SHARD_CHARACTERS}; Corpus(sys.argv[1:], jobs=2).counts({{}})",
        reviews,
    )
    wait_for(lambda: len(parses()) >= 2)
    children = psutil.Process(run.pid).children()
    run.kill()
    run.wait()
    assert len(children) >= 2
    wait_for(lambda: all(map(has_ended, children)))

    finished = parses()
    corpus = Corpus([reviews], jobs=1)
    assert len(finished) < len(corpus.keys)
    assert corpus.counts(POLARITIES) == expected
    assert finished.items() < parses().items()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_only_a_few_shards_are_in_flight():
    taken = []

    def tasks():
        for number in range(30):
            taken.append(number)
            yield str(number), partial(bytes, number)

    for done, result in enumerate(workers.run_on_processes(tasks(), jobs=1)):
        assert result == (str(done), bytes(done))
        assert len(taken) <= done + 2
    assert done == 29


def test_a_dead_process_is_explained():
    with pytest.raises(SentilemonError, match="lower --jobs"):
        list(workers.run_on_processes([("shard", partial(os._exit, 1))], jobs=1))


def test_a_scheduler_that_does_not_answer_is_explained(corpus_of):
    with socket.socket() as silent, dask.config.set({"distributed.comm.timeouts.connect": "0.3s"}):
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers at"):
            corpus_of("It broke.", scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}").counts({})
