"""The `sentilemon` command. Each command imports what it needs when it runs, so that all of them start quickly."""

import pkgutil
import sys
from importlib import import_module

from sentilemon.cli.app import app
from sentilemon.errors import SentilemonError
from sentilemon.messages import log_to_terminal

_EXTRAS = {
    "train": (
        "conllu",
        "dask",
        "distributed",
        "gensim",
        "joblib",
        "matplotlib",
        "nltk",
        "numpy",
        "scipy",
        "sklearn",
        "smart_open",
        "yaml",
    ),
    "encoder": ("sentence_transformers", "torch", "transformers"),
    "spacy": ("spacy",),
}

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")  # its commands register themselves


def main() -> None:
    log_to_terminal()
    try:
        app(prog_name="sentilemon")
    except SentilemonError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.strerror or error}" + (f": {error.filename}" if error.filename else ""))
    except ModuleNotFoundError as error:
        extra = next((extra for extra, modules in _EXTRAS.items() if error.name in modules), None)
        if extra is None:
            raise
        sys.exit(f'Error: this command needs {error.name}. In the project\'s folder, run: pip install ".[{extra}]"')
