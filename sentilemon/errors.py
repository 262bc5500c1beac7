"""What Sentilemon tells its user: errors, progress and install hints. A message names the cause and the fix."""

import logging
import sys
from pathlib import Path

_EXTRAS = {
    "spacy": "spacy",
    "train": "conllu dask distributed gensim joblib matplotlib numpy scipy sklearn smart_open snowballstemmer yaml",
    "encoder": "sentence_transformers torch transformers",
}


class SentilemonError(Exception):
    """The base of every expected failure."""


class InputError(SentilemonError, ValueError):
    """A file, term or option that the user gave cannot be used."""


class EditionError(SentilemonError):
    """An edition is missing, damaged or too new."""


class SourceError(SentilemonError):
    """A source or a pretrained model cannot be had."""


def log_to_terminal() -> None:
    """Send progress and notes to standard error, so that standard output holds results alone."""
    log = logging.getLogger("sentilemon")
    log.handlers = [logging.StreamHandler()]
    log.setLevel(logging.INFO)
    log.propagate = False


def missing_module_hint(module: str) -> str | None:
    """How to get an optional module, or why it cannot be had here. None if no extra brings it."""
    module = module.partition(".")[0]
    if module == "gensim" and sys.version_info >= (3, 14):
        return "word2vec needs gensim, which has no build for Python 3.14 or later. Use Python 3.11 to 3.13 for it."
    return next((install_hint(extra) for extra, modules in _EXTRAS.items() if module in modules.split()), None)


def install_hint(extra: str) -> str:
    """A sentence with the command that adds an extra to this installation, whether pip, pipx or uv made it."""
    import platform
    import shlex

    if extra == "encoder" and (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        return "The encoders need a newer PyTorch than Intel Macs can install."
    if Path(sys.prefix, "pipx_metadata.json").exists():
        command = ["pipx", "install", "--force"]
    elif Path(sys.prefix, "uv-receipt.toml").exists():
        command = ["uv", "tool", "install", "--force"]
    elif _install_record("INSTALLER").strip() == "uv":
        command = ["uv", "pip", "install", "--python", sys.executable]
    else:
        command = [sys.executable, "-m", "pip", "install"]
    # Never the bare name, under which a package index may hold another project.
    if requirement := _original_requirement(extra):
        return f"To add the extra `{extra}`, run: {shlex.join(command + requirement)}"
    return f"To add the extra `{extra}`, run in a clone of Sentilemon: {shlex.join([*command, f'.[{extra}]'])}"


def _install_record(name: str) -> str:
    from importlib import metadata

    try:
        return metadata.distribution("sentilemon").read_text(name) or ""
    except metadata.PackageNotFoundError:
        return ""


def _original_requirement(extra: str) -> list[str]:
    """The arguments that name the folder, file or URL that Sentilemon was installed from, if it is still there."""
    import json
    from urllib.parse import unquote, urlsplit

    origin = json.loads(_install_record("direct_url.json") or "{}")  # PEP 610
    url = origin.get("url")
    if not url:
        return []
    if vcs := origin.get("vcs_info"):
        return [f"sentilemon[{extra}] @ {vcs['vcs']}+{url}@{vcs['commit_id']}"]
    if not url.startswith("file:"):
        return [f"sentilemon[{extra}] @ {url}"]
    path = Path(unquote(urlsplit(url).path))
    editable = ["--editable"] if origin.get("dir_info", {}).get("editable") else []
    return [*editable, f"{path}[{extra}]"] if path.exists() else []
