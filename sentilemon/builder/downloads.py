"""Get a source file: from the mirror that `SENTILEMON_SOURCES` names, or else by download."""

import logging
import os
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch
import wn

from sentilemon.builder.sources import SourceFile
from sentilemon.errors import SourceError
from sentilemon.home import home, replacing
from sentilemon.lexicon.writer import checksum

log = logging.getLogger(__name__)
_TIMEOUT_SECONDS = 60


def mirror() -> Path | None:
    chosen = os.environ.get("SENTILEMON_SOURCES")
    return Path(chosen).expanduser() if chosen else None


def local_path(file: SourceFile) -> Path:
    return (mirror() or home() / "downloads") / file.path


def is_available(file: SourceFile) -> bool:
    """Whether `fetch` can be expected to work. If not, the user has to supply the file."""
    return local_path(file).exists() or (mirror() is None and file.address is not None)


def fetch(file: SourceFile) -> Path:
    """The file's path, once it is there and has the declared checksum."""
    path = local_path(file)
    if not path.exists():
        if mirror():
            raise _failure(file, f"is not in the mirror {mirror()} that SENTILEMON_SOURCES names")
        if file.address is None:
            raise _failure(file, "cannot be downloaded automatically")
        _download(file, path)
    elif not _is_intact(file, path):
        raise _failure(file, f"is corrupt: its SHA-256 should be {file.sha256}")
    return path


def _is_intact(file: SourceFile, path: Path) -> bool:
    return file.sha256 is None or checksum(path) == file.sha256


def _address(file: SourceFile) -> str | None:
    if not (file.address or "").startswith("wn:"):
        return file.address
    # Only read: `wn.download` would write to the user's own wn folder, since its configuration is global.
    project, _, version = str(file.address).removeprefix("wn:").partition(":")
    versions = wn.config.index.get(project, {}).get("versions", {})
    urls = versions.get(version or next(iter(versions), ""), {}).get("resource_urls")
    if not urls:
        raise SourceError(f"`wn` knows no wordnet {project}:{version}. `python -m wn projects` lists its ids.")
    return str(urls[0])


def _download(file: SourceFile, path: Path) -> None:
    url, _, member = str(_address(file)).partition("#")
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
            raise _failure(file, f"could not be downloaded ({error})") from error
        try:
            if member:
                with zipfile.ZipFile(fetched) as archive:
                    partial.write_bytes(archive.read(member))
            else:
                fetched.replace(partial)
            if not _is_intact(file, partial):
                raise ValueError(f"its SHA-256 should be {file.sha256}")
        except (ValueError, KeyError, zipfile.BadZipFile) as error:
            fetched.unlink(missing_ok=True)
            raise _failure(file, f"arrived corrupt ({error})") from error


def _failure(file: SourceFile, problem: str) -> SourceError:
    origin = _address(file) or file.source.url or file.source.credit
    return SourceError(
        f"{file.path} {problem}. To supply it by hand, get it from {origin} and save it as {local_path(file)}."
    )
