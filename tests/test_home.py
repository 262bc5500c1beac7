"""Writing a file whole or not at all."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from sentilemon.home import replacing

WRITE_AND_WAIT = """
import select, signal, sys
from pathlib import Path
from sentilemon.home import replacing

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits SIG_IGN
signal.signal(signal.SIGHUP, getattr(signal, sys.argv[2]))
with replacing(Path(sys.argv[1])) as partial:
    partial.write_text("new")
    print(flush=True)
    while not select.select([sys.stdin], [], [], 0.02)[0]:  # Python misses a signal that comes just before it blocks
        pass
"""


@contextmanager
def writing(path, on_hangup="SIG_DFL"):
    """A process in the middle of a write, which it finishes when the block ends."""
    command, pipe = [sys.executable, "-c", WRITE_AND_WAIT, path, on_hangup], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:
        assert process.stdout.readline()
        yield process


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/dump").write_text("old")
    return tmp_path / "out"


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def write_other(folder):
    with replacing(folder / "other") as partial:
        partial.write_text("other")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_stopped_writer_leaves_the_old_file_and_nothing_else(folder, number):
    with writing(folder / "dump") as process:
        process.send_signal(number)
        assert process.wait() == -number
    assert contents(folder) == {"dump": "old"}


def test_a_writer_under_nohup_goes_on(folder):
    with writing(folder / "dump", "SIG_IGN") as process:
        process.send_signal(signal.SIGHUP)
    assert contents(folder) == {"dump": "new"}


def test_the_next_write_removes_what_a_killed_writer_left(folder):
    with writing(folder / "dump") as process:
        process.kill()
        process.wait()
    assert "new" in contents(folder).values()
    write_other(folder)
    assert contents(folder) == {"dump": "old", "other": "other"}


def test_writers_at_work_are_left_alone(folder):
    with writing(folder / "dump"), replacing(folder / "own") as partial:
        partial.write_text("own")
        write_other(folder)
    assert contents(folder) == {"dump": "new", "own": "own", "other": "other"}
    assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL


def test_an_error_names_the_file_that_was_asked_for(folder):
    with pytest.raises(FileNotFoundError) as failure, replacing(folder / "dump") as partial:
        partial.read_text()
    assert failure.value.filename == str(folder / "dump")
