"""Fixtures that all tests share. No test touches the user's own `SENTILEMON_HOME`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from sentilemon import Lexicon
from sentilemon.builder.edition import assembly
from sentilemon.lexicon.editions import starter_edition
from tests.support import require, require_program, write_small_edition

_MIRROR = os.environ.get("SENTILEMON_SOURCES")


@pytest.fixture(scope="session")
def shared_home(tmp_path_factory):
    """Holds what is slow to make. `SENTILEMON_TEST_HOME` keeps it from run to run."""
    return Path(os.environ.get("SENTILEMON_TEST_HOME") or tmp_path_factory.mktemp("shared-home"))


@pytest.fixture(autouse=True)
def home(tmp_path, shared_home, monkeypatch):
    """An empty home, with a cache that tests share. Without a mirror, an empty one keeps tests off the network."""
    folder = tmp_path / "home"
    folder.mkdir()
    (shared_home / "cache").mkdir(parents=True, exist_ok=True)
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
def starter(shared_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTILEMON_HOME", str(shared_home))
        return Lexicon(starter_edition())


@pytest.fixture(scope="session")
def full(mirror, shared_home):
    built = sorted(shared_home.glob("editions/full-*"), key=lambda folder: folder.stat().st_mtime)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTILEMON_HOME", str(shared_home))
        return Lexicon(built[-1] if built else assembly.build().folder)


@pytest.fixture
def run():
    """Run the command line as a user does. It has to succeed, unless `fails` is set."""

    def run(*arguments, fails=False, **options):
        command = [sys.executable, "-m", "sentilemon", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in result.stderr, result.stderr
        assert bool(result.returncode) == fails, result.stderr
        return result

    return run


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. It lasts one module only, since Playwright holds the thread's event loop meanwhile."""
    program = require_program("chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser
