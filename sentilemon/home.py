"""Where Sentilemon keeps its files, and how it writes them safely."""

import os
import shutil
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from sentilemon.errors import InputError

PACKAGE_DATA = Path(__file__).parent / "data"
_PARTIAL = ".partial-"
_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


def home() -> Path:
    """`SENTILEMON_HOME`, or the platform's user data folder."""
    chosen = os.environ.get("SENTILEMON_HOME")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("sentilemon")


def cache_folder(name: str) -> Path:
    """A folder for results that can be deleted and computed again."""
    folder = home() / "cache" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a free name beside `path`. What is written there becomes `path` once it is whole.

    A stopped process removes its partial file. What a killed one leaves goes at the next write to that folder.
    """
    from filelock import FileLock  # imports asyncio, which a plain lookup cannot afford

    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.is_char_device() or path.is_fifo():  # such as /dev/stdout, which must not be replaced
        yield path
        return
    target = path.resolve() if path.is_symlink() else path  # the link stays, as it would for any other program
    _remove_abandoned(target.parent)
    partial = target.with_name(f"{_PARTIAL}{os.urandom(4).hex()}-{path.name}")
    with unwinding_when_stopped():
        try:
            with FileLock(_lock_of(partial)):
                yield partial
                if partial.is_file():
                    flush_to_disk(partial)
                partial.replace(target)
        except OSError as error:
            if str(error.filename) in (str(partial), str(_lock_of(partial))):
                error.filename = str(path)  # the name that the user knows
            raise
        finally:
            _discard(partial)


def _lock_of(partial: Path) -> Path:
    """Its writer holds this lock from before the partial file exists, and the system frees it if the writer dies."""
    return partial.with_name(partial.name[: len(_PARTIAL) + 8] + ".lock")


def _discard(partial: Path) -> None:
    with suppress(OSError):  # as on a read-only disk, where the first error is the one to report
        remove(partial)
        remove(_lock_of(partial))


def _remove_abandoned(folder: Path) -> None:
    from filelock import FileLock

    for partial in folder.glob(f"{_PARTIAL}{'[0-9a-f]' * 8}-*"):
        with suppress(OSError), FileLock(_lock_of(partial), timeout=0):  # fails while its writer lives
            _discard(partial)


@contextmanager
def unwinding_when_stopped() -> Iterator[None]:
    """Let SIGTERM and SIGHUP run the block's clean-up, as Ctrl+C does, before they end the process."""
    received: list[int] = []

    def unwind(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second signal must not interrupt the clean-up
            raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    unhandled = [each for each in _STOP_SIGNALS if is_main and signal.getsignal(each) is signal.SIG_DFL]
    try:
        for each in unhandled:
            signal.signal(each, unwind)
        yield
    finally:
        for each in unhandled:
            signal.signal(each, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def made_once(path: Path, make: Callable[[Path], object]) -> Path:
    """Return the file or folder `path`, calling `make` to write it if no process has yet."""
    if not path.exists():
        from filelock import FileLock

        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock")):
            if not path.exists():
                with replacing(path) as partial:
                    make(partial)
    return path
