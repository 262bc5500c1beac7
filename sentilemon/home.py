"""Where Sentilemon keeps its files, and how it writes them safely."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from sentilemon.errors import InputError

PACKAGE_DATA = Path(__file__).parent / "data"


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
    """Yield a free name beside `path`. What is written there becomes `path` once it is whole."""
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.is_char_device() or path.is_fifo():  # such as /dev/stdout, which must not be replaced
        yield path
        return
    target = path.resolve() if path.is_symlink() else path  # the link stays, as it would for any other program
    partial = target.with_name(f".partial-{os.urandom(4).hex()}-{path.name}")
    try:
        yield partial
        if partial.is_file():
            flush_to_disk(partial)
        partial.replace(target)
    finally:
        remove(partial)


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def made_once(path: Path, make: Callable[[Path], object]) -> Path:
    """Return the file or folder `path`, calling `make` to write it if no process has yet."""
    if not path.exists():
        from filelock import FileLock  # imports asyncio, which a plain lookup cannot afford

        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock")):
            if not path.exists():
                for abandoned in path.parent.glob(f".partial-????????-{path.name}"):
                    remove(abandoned)
                with replacing(path) as partial:
                    make(partial)
    return path
