"""The editions in `SENTILEMON_HOME`, and which of them is current."""

import hashlib
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from sentilemon.errors import EditionError
from sentilemon.home import PACKAGE_DATA, home, made_once, remove, replacing, unwinding_when_stopped
from sentilemon.lexicon.manifest import FORMAT_VERSION, Imprint, Manifest, read_manifest
from sentilemon.version import __version__

if TYPE_CHECKING:
    from sentilemon.lexicon.draft import Draft

log = logging.getLogger(__name__)


def editions_folder() -> Path:
    return home() / "editions"


def _pointer() -> Path:
    return editions_folder() / "current"


def current_edition() -> Path:
    """The edition last built or chosen, or else the starter edition."""
    try:
        return editions_folder() / _pointer().read_text(encoding="utf-8").strip()
    except FileNotFoundError:
        return starter_edition()


def make_current(folder: Path) -> None:
    if read_manifest(folder).kind == "starter":
        _pointer().unlink(missing_ok=True)  # so that an upgrade brings its own starter edition
        return
    editions_folder().mkdir(parents=True, exist_ok=True)
    with replacing(_pointer()) as partial:
        name = folder.name if folder.parent == editions_folder() else str(folder.absolute())
        partial.write_text(name + "\n", encoding="utf-8")


def find_edition(name: str | Path) -> Path:
    """An edition by its folder or its name. `current` and `starter` are names too, and `full` while there is one."""
    if name == "current":
        if not (folder := current_edition()).exists():
            raise EditionError(
                f"The current edition, {folder}, is gone. `sentilemon build` makes a new one, and "
                "`sentilemon editions switch starter` goes back to the starter edition."
            )
        return folder
    if name == "starter":
        return starter_edition()
    for folder in (Path(name), editions_folder() / name):
        if folder.is_dir():
            return folder.absolute()
    # A starter edition's folder is named before its content is known, so the name on its pages differs.
    stored = readable_editions(stored_editions())
    found = [folder for folder, manifest in stored.items() if name in (manifest.version, manifest.kind)]
    if len(found) == 1:
        return found[0]
    if found:
        raise EditionError(f"{name!r} could be {' or '.join(folder.name for folder in found)}. Name one of them.")
    raise EditionError(f"There is no edition {str(name)!r}. Give a folder, or a name that `sentilemon editions` lists.")


def stored_editions() -> set[Path]:
    return set(editions_folder().glob("[!.]*/"))


def readable_editions(folders: set[Path]) -> dict[Path, Manifest]:
    """The manifest of each folder, the oldest first. A damaged one is left out, with a warning."""
    manifests = {}
    for folder in sorted(folders):
        try:
            manifests[folder] = read_manifest(folder)
        except EditionError as error:
            log.warning("%s", error)
    return dict(sorted(manifests.items(), key=lambda each: each[1].created))


def publish(draft: "Draft", imprint: Imprint) -> Path:
    """Write an edition and make it current. A kill at any point leaves the previous one current and whole."""
    from filelock import FileLock

    from sentilemon.lexicon.writer import write_edition

    editions_folder().mkdir(parents=True, exist_ok=True)
    partial = editions_folder() / ".building"
    with FileLock(editions_folder() / ".building.lock"), unwinding_when_stopped():
        remove(partial)
        try:
            manifest = write_edition(partial, draft, imprint)
            folder = editions_folder() / manifest.version
            if not folder.exists():
                partial.rename(folder)
            else:  # the same content again, which mends a damaged copy and keeps its derived files
                for file in sorted(partial.iterdir()):
                    file.replace(folder / file.name)
        finally:
            remove(partial)
        make_current(folder)
    return folder


@contextmanager
def _locked(folder: Path, *, exclusive: bool) -> Iterator[None]:
    """The lock is on the folder itself, so it needs no write access, and ends with its process."""
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if exclusive else fcntl.LOCK_SH)
        except BlockingIOError:
            raise EditionError(f"A server is using the edition in {folder}. Stop it first.") from None
        except OSError as error:
            log.debug("This file system cannot lock %s: %s", folder, error)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def in_use(folder: Path) -> Iterator[None]:
    """Keep `remove_edition` from deleting an edition for as long as the block lasts."""
    with _locked(folder, exclusive=False):
        yield


def remove_edition(name: str | Path) -> Path:
    """Delete an edition of `SENTILEMON_HOME` that is neither current nor in use, and return its folder."""
    folder = find_edition(name).resolve()
    if folder.parent != editions_folder().resolve():
        raise EditionError(f"{folder} is not in {editions_folder()}, so it is left alone.")
    if folder == current_edition().resolve():
        raise EditionError("That is the current edition. Choose another with `sentilemon editions switch` first.")
    with _locked(folder, exclusive=True):
        remove(folder)
    return folder


def starter_edition() -> Path:
    """The edition of the package's own data, written on first use."""
    return made_once(editions_folder() / _starter_folder_name(), _write_starter)


@cache  # a server asks for the current edition every second
def _starter_folder_name() -> str:
    """Changes with the data, and with the release, whose rules may make other entries of the same data."""
    data = hashlib.sha256(f"{FORMAT_VERSION} {__version__}".encode())
    for path in sorted([*PACKAGE_DATA.glob("labels/*.csv"), *PACKAGE_DATA.glob("scores/*")]):
        data.update(path.read_bytes())
    return f"starter-{data.hexdigest()[:12]}"


def _write_starter(folder: Path) -> None:
    from sentilemon.lexicon import shipped
    from sentilemon.lexicon.draft import Draft
    from sentilemon.lexicon.writer import write_edition

    log.info("Writing the starter edition. This happens once.")
    scores = shipped.shifter_scores()
    draft = Draft(scores)
    for records in (shipped.labels(scores), shipped.view_scores(), scores, shipped.weights()):
        draft.add(records)
    sources = (shipped.LABELS, shipped.SHIFTER_MODEL, shipped.VIEW_MODEL, shipped.REVIEW_MODEL, shipped.WORDNET)
    write_edition(folder, draft, Imprint(kind="starter", sources=sources))
