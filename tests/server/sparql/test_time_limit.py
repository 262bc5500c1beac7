"""A query's time is its CPU time, within a bound by the clock."""

import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from sentilemon.server.sparql import pool
from tests.server.running import problem
from tests.server.sparql.test_endpoint import ENDLESS, post

SECONDS = 2


@pytest.fixture
def client_and_worker(client_with):
    before = set(psutil.Process().children())
    client = client_with(limits={"query_seconds": SECONDS})
    assert post(client, "ASK {}").status_code == 200
    (worker,) = (each for each in set(psutil.Process().children()) - before if "worker" in each.cmdline()[-1])
    return client, worker


def held_up(client, worker, query, seconds):
    """Stop the worker for a time in the middle of a query, as a busy machine does."""
    with ThreadPoolExecutor() as threads:
        idle = sum(worker.cpu_times()[:2])
        response = threads.submit(post, client, query)
        while sum(worker.cpu_times()[:2]) < idle + 0.02 and not response.done():
            time.sleep(0.001)
        worker.suspend()
        was_running = not response.done()
        time.sleep(seconds)
        worker.resume()
        assert was_running
        return response.result()


def test_time_without_the_cpu_does_not_count(client_and_worker):
    numbers = " ".join(map(str, range(400)))
    query = f"SELECT (SUM(?a * ?b) AS ?n) {{ VALUES ?a {{ {numbers} }} VALUES ?b {{ {numbers} }} }}"
    assert str(sum(range(400)) ** 2) in held_up(*client_and_worker, query, SECONDS + 0.1).text


def test_the_wait_is_bounded_all_the_same(client_and_worker):
    response = held_up(*client_and_worker, ENDLESS, 4 * SECONDS)
    assert "too busy to give the query its time within 8 s" in problem(response, 503, "limit-query-seconds")
    assert response.headers["Retry-After"]


def test_a_query_that_uses_up_its_time_is_told_what_to_do(client_with, monkeypatch):
    monkeypatch.setattr(pool, "_LOW_PRIORITY", 0)  # or beside other tests the clock would come first
    detail = problem(post(client_with(limits={"query_seconds": 0.2}), ENDLESS), 503, "limit-query-seconds")
    assert "narrow the query" in detail and "/dumps/" in detail
