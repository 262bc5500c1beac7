"""Run Debian's Virtuoso on loopback with a dump loaded, as a peer and as a SPARQL backend in tests."""

import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.harness import free_port, started, wait_for

GRAPH = "urn:sentilemon"
# The buffers are those that Virtuoso's own configuration suggests for 2 GB.
_CONFIGURATION = """
[Database]
DatabaseFile = virtuoso.db
[Parameters]
ServerPort = 127.0.0.1:{sql_port}
DisableUnixSocket = 1
DirsAllowed = {dumps}
NumberOfBuffers = 170000
MaxDirtyBuffers = 130000
[HTTPServer]
ServerPort = 127.0.0.1:{http_port}
ServerThreads = 32
MaxClientConnections = 32
MaxKeepAlives = 32
[SPARQL]
ResultSetMaxRows = {most_rows}
"""


def _accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def virtuoso(folder: Path, dump: Path, most_rows: int = 1_000_000) -> Iterator[str]:
    """Yields the URL of the endpoint, with the dump as its default graph."""
    sql_port, http_port = free_port(), free_port()
    settings = {"sql_port": sql_port, "http_port": http_port, "dumps": dump.parent, "most_rows": most_rows}
    folder.mkdir(exist_ok=True)
    (folder / "virtuoso.ini").write_text(_CONFIGURATION.format(**settings))
    with started(["virtuoso-t", "+foreground", "+configfile", "virtuoso.ini"], cwd=folder):
        wait_for(lambda: _accepts(sql_port) and _accepts(http_port))
        load = f"exec=ld_dir('{dump.parent}', '{dump.name}', '{GRAPH}'); rdf_loader_run(); checkpoint;"
        subprocess.run(["isql-vt", f"127.0.0.1:{sql_port}", "dba", "dba", load], check=True, capture_output=True)
        yield f"http://127.0.0.1:{http_port}/sparql?default-graph-uri={GRAPH}"
