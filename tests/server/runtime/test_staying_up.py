import asyncio
import itertools
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import requests

from benchmarks.endurance import RUNAWAYS
from sentilemon.server.sparql.messages import Query
from tests.server.running import in_process, running
from tests.support import publish_small, small_records, wait_for


def query_workers(server):
    def is_worker(process):
        try:
            return "sentilemon.server.sparql.worker" in process.cmdline()
        except psutil.Error:
            return False

    return [child for child in psutil.Process(server.process.pid).children(recursive=True) if is_worker(child)]


def have_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
        except psutil.NoSuchProcess:
            return True

    return all(map(has_ended, processes))


def test_lookups_go_on_while_runaways_fill_every_worker(small):
    limits = ("--limit", "query_seconds=3", "--limit", "query_workers=2", "--limit", "queue_length=4")
    with running("--edition", small.folder, *limits) as server, ThreadPoolExecutor(12) as clients:
        assert server.get("sparql", query="ASK {}").ok
        runaways = [clients.submit(server.get, "sparql", query=query) for query in RUNAWAYS * 3]
        busy = wait_for(lambda: len(workers := query_workers(server)) == 2 and workers)
        assert server.get("api/lookup", q="denied").ok
        assert server.get("healthz").ok
        assert not all(runaway.done() for runaway in runaways)
        codes = {runaway.result().json()["code"] for runaway in runaways}
        assert {"limit-query-seconds", "limit-queue-length"} <= codes
        assert all(code.startswith("limit-") for code in codes)
        assert not any(worker.is_running() for worker in busy)
        assert server.get("sparql", query="ASK { ?s ?p ?o }").json()["boolean"]


async def at_once(pool, *texts):
    return await asyncio.gather(*(pool.answer(Query(text)) for text in texts), return_exceptions=True)


def test_a_query_waits_for_a_worker_only_so_long(small):
    with in_process(small.folder, {"query_workers": 1, "query_seconds": 0.3}) as client:
        pool = client.edition.queries
        assert b"true" in client.run(pool.answer(Query("ASK {}"))).body
        first, *_, last = client.run(at_once(pool, *[RUNAWAYS[0]] * 3))
        assert (first.details.code, last.details.code) == ("limit-query-seconds", "limit-query-workers")
        assert b"true" in client.run(pool.answer(Query("ASK {}"))).body


def test_spare_workers_are_stopped(small):
    before = set(psutil.Process().children())
    with in_process(small.folder) as client:
        pool = client.edition.queries
        client.run(at_once(pool, *["ASK {}"] * 3))
        workers = set(psutil.Process().children()) - before
        pool.stop_spare_workers()
        assert sum(worker.is_running() for worker in workers) == 3
        pool.stop_spare_workers(idle_seconds=0)
        assert sum(worker.is_running() for worker in workers) == 1


def test_a_killed_worker_is_replaced(server):
    assert server.get("sparql", query="ASK { ?before ?p ?o }").ok
    workers = query_workers(server)
    for worker in workers:
        worker.kill()
    wait_for(lambda: have_ended(workers))
    assert server.get("sparql", query="ASK { ?after ?p ?o }").ok


def test_sigterm_finishes_requests_in_flight_and_leaves_no_process(small):
    with running("--edition", small.folder, "--limit", "query_seconds=2") as server, ThreadPoolExecutor() as clients:
        in_flight = clients.submit(server.get, "sparql", query=RUNAWAYS[0])
        wait_for(lambda: query_workers(server))
        children = psutil.Process(server.process.pid).children(recursive=True)
        server.process.terminate()
        assert in_flight.result().json()["code"] == "limit-query-seconds"
        assert server.process.wait() == 0
        wait_for(lambda: have_ended(children))


def test_a_killed_server_leaves_no_process(small):
    with running("--edition", small.folder) as server:
        assert server.get("sparql", query="ASK {}").ok
        children = psutil.Process(server.process.pid).children(recursive=True)
        server.process.send_signal(signal.SIGKILL)
        wait_for(lambda: have_ended(children))


def test_a_port_in_use(server, small, run):
    port = server.url.rstrip("/").rpartition(":")[2]
    assert "already in use" in run("serve", "--edition", small.folder, "--port", port, fails=True, timeout=60).stderr


def test_a_running_server_moves_to_a_new_edition_without_failing_a_request(home):
    publish_small(small_records()[1:3])
    stop = threading.Event()

    def keep_asking(path, name, text):
        answers = []
        with requests.Session() as session:
            for number in itertools.takewhile(lambda _: not stop.is_set(), itertools.count()):
                response = session.get(server.url + path, params={name: text.format(number)})
                assert response.ok, response.text
                answers.append(response.json())
        return answers

    with running() as server, ThreadPoolExecutor() as clients:
        assert server.get("sparql", query="ASK {}").ok
        lookups = clients.submit(keep_asking, "api/lookup", "q", "deny")
        queries = clients.submit(keep_asking, "sparql", "query", "ASK {{ ?e{} rdfs:label 'deny'@en }}")
        try:
            newer = publish_small(small_records()[:3])
            wait_for(lambda: server.get("healthz").json()["edition"] == newer.name)
            assert server.get("sparql", query="ASK { ?e rdfs:label 'deny'@en }").json()["boolean"]
            assert server.get("api/lookup", q="deny").json()["entries"]
        finally:
            stop.set()
        assert lookups.result()[0]["entries"] == []
        assert queries.result()[0]["boolean"] is False


def test_logs_and_metrics_hold_no_user_text(small):
    with running("--edition", small.folder, "--access-log", "--workers", "2") as server:
        for path in ("api/lookup?q=secret", "sparql?query=secret", "entry/en/secret", "secret", "search?q=secret"):
            server.get(path)
        requests.request("SECRET", server.url)
        metrics, log = server.get("metrics").text, server.log.read_text()
    assert 'sentilemon_request_seconds_count{method="GET",route="/api/lookup",status="200"} 1.0' in metrics
    assert "GET /entry/<language>/<path:name> 404" in log
    assert "secret" not in (metrics + log).lower()
