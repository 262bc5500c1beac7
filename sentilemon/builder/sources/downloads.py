"""Get a source file: from the mirror that `SENTILEMON_SOURCES` names, or else by download."""

import logging
import os
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch
import wn

from sentilemon.builder.sources.catalogue import FILES, SourceFile, Use
from sentilemon.errors import SourceError
from sentilemon.home import home, replacing
from sentilemon.lexicon.records import Source
from sentilemon.lexicon.writer import checksum

log = logging.getLogger(__name__)
_TIMEOUT_SECONDS = 60
# Only read: `wn.download` would write to the user's own wn folder, since its configuration is global.
_WN_INDEX = wn.config.index  # type: ignore[attr-defined]


class UnavailableError(SourceError):
    """A source is not here and cannot be downloaded. A corrupt one is a plain SourceError."""


def mirror() -> Path | None:
    chosen = os.environ.get("SENTILEMON_SOURCES")
    return Path(chosen).expanduser() if chosen else None


def folder() -> Path:
    return mirror() or home() / "downloads"


def local_path(file: SourceFile) -> Path:
    return folder() / file.path


def is_available(file: SourceFile) -> bool:
    """Whether `fetch` can be expected to work. If not, the user has to supply the file."""
    return local_path(file).exists() or (mirror() is None and file.address is not None)


def fetch(file: SourceFile) -> Path:
    """The file's path, once it is there and has the declared checksum."""
    path = local_path(file)
    if not path.exists():
        if mirror():
            problem = f"is not in the mirror {mirror()} that SENTILEMON_SOURCES names"
            raise UnavailableError(f"{file.path} {problem}. {by_hand(file)}")
        if file.address is None:
            raise UnavailableError(f"{file.path} cannot be downloaded automatically. {by_hand(file)}")
        _download(file, path)
    elif not is_intact(file, path):
        raise SourceError(f"{file.path} is corrupt: its SHA-256 should be {file.sha256}. {by_hand(file)}")
    return path


def is_intact(file: SourceFile, path: Path) -> bool:
    return file.sha256 is None or checksum(path) == file.sha256


def origin(file: SourceFile) -> str:
    """Where the file comes from: its URL if it has one."""
    if file.address and file.address.startswith("wn:"):
        project, _, version = file.address.removeprefix("wn:").partition(":")
        return _wordnet_urls(project)[version]
    return file.address or file.source.url or file.source.credit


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
    suffix = "".join(Path(urls[version]).suffixes[-2:])
    undeclared = SourceFile(f"wordnet/{project}-{version}{suffix}", source, Use.PUBLISH, None, address)
    return next((file for file in FILES if file.address == address), undeclared)


def _wordnet_urls(project: str) -> dict[str, str]:
    versions = _WN_INDEX[project]["versions"] if project in _WN_INDEX else {}
    return {version: listed["resource_urls"][0] for version, listed in versions.items() if listed["resource_urls"]}


def _download(file: SourceFile, path: Path) -> None:
    url, _, member = origin(file).partition("#")
    log.info("Downloading %s from %s", file.path, url)
    pooch.get_logger().setLevel(logging.WARNING)
    path.parent.mkdir(parents=True, exist_ok=True)
    downloader = pooch.HTTPDownloader(progressbar=True, timeout=_TIMEOUT_SECONDS)
    # An archive stays, because it often holds several of the files.
    archives = home() / "cache" / "archives"
    with TemporaryDirectory(dir=path.parent) as scratch, replacing(path) as partial:
        try:
            fetched = Path(pooch.retrieve(url, None, path=archives if member else scratch, downloader=downloader))
        except OSError as error:
            raise UnavailableError(f"{file.path} could not be downloaded ({error}). {by_hand(file)}") from error
        try:
            if member:
                with zipfile.ZipFile(fetched) as archive:
                    partial.write_bytes(archive.read(member))
            else:
                fetched.replace(partial)
            if not is_intact(file, partial):
                raise ValueError(f"its SHA-256 should be {file.sha256}")
        except (ValueError, KeyError, zipfile.BadZipFile, zlib.error) as error:
            fetched.unlink(missing_ok=True)
            raise SourceError(f"{file.path} arrived corrupt ({error}). {by_hand(file)}") from error
