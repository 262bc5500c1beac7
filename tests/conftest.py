"""Fixtures that all tests share. No test touches the user's own `SENTILEMON_HOME`."""

import gc
import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from typer.testing import CliRunner

from sentilemon import Lexicon
from sentilemon.builder.edition import assembly
from sentilemon.cli import main
from sentilemon.lexicon.editions import starter_edition
from tests.support import complete_records, require, require_program, small_records, write_small_edition

_MIRROR = os.environ.get("SENTILEMON_SOURCES")


def pytest_collection_finish():
    gc.freeze()  # or every garbage collection walks all the modules that the tests import


@pytest.fixture(scope="session")
def shared_home(tmp_path_factory):
    """Holds what is slow to make, once for all xdist workers. `SENTILEMON_TEST_HOME` keeps it from run to run."""
    base = tmp_path_factory.getbasetemp()
    of_all_workers = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder = Path(os.environ.get("SENTILEMON_TEST_HOME") or of_all_workers / "shared-home")
    (folder / "cache").mkdir(parents=True, exist_ok=True)
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, shared_home, monkeypatch):
    """An empty home, with a cache that tests share. Without a mirror, an empty one keeps tests off the network."""
    folder = tmp_path / "home"
    folder.mkdir()
    (folder / "cache").symlink_to(shared_home / "cache")
    monkeypatch.setenv("SENTILEMON_HOME", str(folder))
    monkeypatch.setenv("SENTILEMON_SOURCES", _MIRROR or str(tmp_path / "empty-mirror"))
    return folder


@pytest.fixture(scope="session")
def mirror():
    require(_MIRROR, "needs the real data: set SENTILEMON_SOURCES to a mirror of the sources")
    return Path(_MIRROR)


@pytest.fixture(scope="session")
def specs(mirror):
    folder = mirror.parent / "specs"
    require(folder.is_dir(), "needs the vocabularies and W3C tests in a folder `specs` beside the mirror")
    return folder


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """An edition of a few entries, with one of every kind."""
    return Lexicon(write_small_edition(tmp_path_factory.mktemp("small") / "edition"))


@pytest.fixture(scope="session")
def complete(tmp_path_factory):
    """The small edition with modifiers, strengths, sense labels and relations."""
    folder = tmp_path_factory.mktemp("complete") / "edition"
    return Lexicon(write_small_edition(folder, small_records() + complete_records()))


@pytest.fixture(scope="session")
def starter(shared_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTILEMON_HOME", str(shared_home))
        return Lexicon(starter_edition())


@pytest.fixture(scope="session")
def full(mirror, shared_home):
    with FileLock(shared_home / "full.lock"), pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTILEMON_HOME", str(shared_home))
        built = sorted(shared_home.glob("editions/full-*"), key=lambda folder: folder.stat().st_mtime)
        return Lexicon(built[-1] if built else assembly.build().folder)


@pytest.fixture
def run():
    """Run the command line. It has to succeed, unless `fails` is set.

    It runs in this process, which saves the imports, unless it gets a `subprocess.run` option such as `env`.
    """

    def run(*arguments, fails=False, **options):
        arguments = list(map(str, arguments))
        if options:
            command = [sys.executable, "-m", "sentilemon", *arguments]
            result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        else:
            result = _run_here(arguments)
        assert "Traceback" not in result.stderr, result.stderr
        assert bool(result.returncode) == fails, result.stderr
        return result

    return run


def _run_here(arguments):
    log, status = logging.getLogger("sentilemon"), 0
    with pytest.MonkeyPatch.context() as patch, CliRunner().isolation() as (out, err, _):
        patch.setattr(sys, "argv", ["sentilemon", *arguments])
        for name in ("handlers", "propagate"):  # `main` sends the log to the terminal
            patch.setattr(log, name, getattr(log, name))
        try:
            main()
        except SystemExit as end:
            status = end.code or 0
        finally:
            log.setLevel(logging.NOTSET)
        if isinstance(status, str):
            print(status, file=sys.stderr)
            status = 1
        sys.stdout.flush()
        sys.stderr.flush()
        stdout, stderr = (each.getvalue().decode().replace("\r\n", "\n") for each in (out, err))
    return subprocess.CompletedProcess(arguments, status, stdout, stderr)


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. It lasts one module only, since Playwright holds the thread's event loop meanwhile."""
    from playwright.sync_api import sync_playwright

    program = require_program("chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser


@pytest.fixture(scope="session")
def axe():
    found = [require_program("node"), "--print", "require.resolve('axe-core/axe.min.js')"]
    path = subprocess.run(found, capture_output=True, text=True).stdout.strip()
    require(path, "needs the npm package axe-core on NODE_PATH")
    return Path(path).read_text()
