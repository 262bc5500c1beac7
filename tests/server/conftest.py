import shutil
import socket
from contextlib import ExitStack

import pytest

from tests.server.running import in_process, running


@pytest.fixture(scope="session")
def client(small):
    """The application on the small edition, without a socket."""
    with in_process(small.folder) as client:
        yield client


@pytest.fixture
def client_with(small):
    with ExitStack() as stack:
        yield lambda edition=small.folder, **options: stack.enter_context(in_process(edition, **options))


@pytest.fixture
def edition(small, home):
    """A copy of the small edition in the test's home, with no derived file."""
    return shutil.copytree(small.folder, home / "editions" / "copy", ignore=shutil.ignore_patterns("derived"))


@pytest.fixture(scope="session")
def server(small):
    """`sentilemon serve` on the small edition."""
    with running("--edition", small.folder) as server:
        yield server


@pytest.fixture
def listener():
    """A port on loopback that counts the connections made to it."""

    class Listener:
        def __init__(self, port):
            self.url = f"http://127.0.0.1:{port}/"

        def connections(self):
            try:
                listening.accept()[0].close()
            except BlockingIOError:
                return 0
            return 1 + self.connections()

    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.setblocking(False)
        yield Listener(listening.getsockname()[1])
