"""Get a source file: from the mirror that `SENTILEMON_SOURCES` names, or else by download."""

import hashlib
import logging
import lzma
import os
import tarfile
import zipfile
import zlib
from pathlib import Path

import httpx
import wn
import wn.project
from rich.console import Console
from rich.progress import DownloadColumn, Progress

from sentilemon.builder.sources.catalogue import FILES, SourceFile, Use
from sentilemon.errors import SourceError
from sentilemon.home import home, made_once, replacing
from sentilemon.lexicon.records import Source
from sentilemon.lexicon.writer import checksum

log = logging.getLogger(__name__)
_TIMEOUT_SECONDS = 60
_CORRUPTION = (ValueError, KeyError, zipfile.BadZipFile, zlib.error)
# Only read: `wn.download` would write to the user's own wn folder, since its configuration is global.
_WN_INDEX = wn.config.index  # type: ignore[attr-defined]


class UnavailableError(SourceError):
    """A source is not here and cannot be downloaded. One that is here but corrupt is a plain SourceError."""


def mirror() -> Path | None:
    chosen = os.environ.get("SENTILEMON_SOURCES")
    return Path(chosen).expanduser() if chosen else None


def folder() -> Path:
    return mirror() or home() / "downloads"


def local_path(file: SourceFile) -> Path:
    return folder() / file.path


def can_download(file: SourceFile) -> bool:
    return mirror() is None and file.address is not None


def is_available(file: SourceFile) -> bool:
    """Whether `fetch` can be expected to work. If not, the user has to supply the file."""
    return local_path(file).exists() or can_download(file)


def fetch(file: SourceFile) -> Path:
    """The file's path, once it is there and has the declared checksum. A wordnet has none: its reader checks it."""
    path = local_path(file)
    if not path.exists():
        if mirror():
            problem = f"is not in the mirror {mirror()} that SENTILEMON_SOURCES names"
            raise UnavailableError(f"{file.path} {problem}. {by_hand(file)}")
        if file.address is None:
            raise UnavailableError(f"{file.path} cannot be downloaded automatically. {by_hand(file)}")
        download(file)
    elif file.sha256 and (cause := fault(file, path)):
        raise corrupt(file, cause)
    return path


def fault(file: SourceFile, path: Path) -> str | None:
    """Why `path` is not the declared file, or None if it is."""
    if file.sha256:
        return None if checksum(path) == file.sha256 else f"its SHA-256 should be {file.sha256}"
    try:
        list(wn.project.iterpackages(path))
    except (wn.Error, EOFError, ValueError, lzma.LZMAError, zlib.error, tarfile.TarError):
        return "it is not a whole WN-LMF file"
    return None


def corrupt(file: SourceFile, cause: object) -> SourceError:
    return SourceError(f"{file.path} is corrupt ({cause}). {by_hand(file)}")


def _addresses(file: SourceFile) -> list[str]:
    if file.address and file.address.startswith("wn:"):
        project, _, version = file.address.removeprefix("wn:").partition(":")
        return _wordnet_urls(project)[version]
    return [file.address] if file.address else []


def origin(file: SourceFile) -> str:
    """Where the file comes from: its first URL if it has one."""
    return next(iter(_addresses(file)), file.source.url or file.source.credit)


def by_hand(file: SourceFile) -> str:
    url, _, member = origin(file).partition("#")
    return f"To supply it by hand, get {member or 'it'} from {url} and save it as {local_path(file)}."


def wordnet_file(wn_id: str) -> SourceFile | None:
    """The file of a wordnet in `wn`'s index, such as `oewn:2024`. Without a version, the newest."""
    project, _, version = wn_id.partition(":")
    urls = _wordnet_urls(project)
    version = version or next(iter(urls), "")
    if version not in urls:
        return None
    address, listed = f"wn:{project}:{version}", _WN_INDEX[project]
    source = Source(project, listed["label"] or project, f"The makers of {project}", listed["license"] or "")
    suffix = "".join(Path(urls[version][0]).suffixes[-2:])
    undeclared = SourceFile(f"wordnet/{project}-{version}{suffix}", source, Use.PUBLISH, None, address)
    return next((file for file in FILES if file.address == address), undeclared)


def _wordnet_urls(project: str) -> dict[str, list[str]]:
    versions = _WN_INDEX[project]["versions"] if project in _WN_INDEX else {}
    return {version: listed["resource_urls"] for version, listed in versions.items() if listed["resource_urls"]}


def download(file: SourceFile) -> None:
    """Try each address in turn. Only a sound file is kept, or replaces the one that is there."""
    path = local_path(file)
    path.parent.mkdir(parents=True, exist_ok=True)
    problems = []
    for address in _addresses(file):
        log.info("Downloading %s from %s", file.path, address.partition("#")[0])
        try:
            with replacing(path) as partial:
                _retrieve(file, address, partial)
            return
        except httpx.HTTPError as error:
            problems.append(f"could not be downloaded ({error})")
        except _CORRUPTION as error:
            problems.append(f"arrived corrupt ({error})")
    raise UnavailableError(f"{file.path} {', and then '.join(problems)}. {by_hand(file)}")


def _retrieve(file: SourceFile, address: str, path: Path) -> None:
    url, _, member = address.partition("#")
    # A sound archive stays, because it often holds several of the files.
    archive = home() / "cache" / "archives" / f"{hashlib.sha256(url.encode()).hexdigest()[:16]}.zip"
    try:
        if member:
            with zipfile.ZipFile(made_once(archive, lambda partial: _save(url, partial))) as members:
                path.write_bytes(members.read(member))
        else:
            _save(url, path)
        if cause := fault(file, path):
            raise ValueError(cause)
    except _CORRUPTION:
        archive.unlink(missing_ok=True)
        raise


def _save(url: str, path: Path) -> None:
    with httpx.stream("GET", url, follow_redirects=True, timeout=_TIMEOUT_SECONDS) as response:
        if not response.is_success:
            raise httpx.HTTPError(f"{response.status_code} {response.reason_phrase} from {response.url}")
        bar = Progress(*Progress.get_default_columns(), DownloadColumn(), console=Console(stderr=True))
        with bar, path.open("wb") as out:
            task = bar.add_task("", total=int(response.headers.get("Content-Length", 0)) or None)
            for chunk in response.iter_bytes():
                out.write(chunk)
                bar.update(task, completed=response.num_bytes_downloaded)
