"""The `sentilemon` command. Each command imports what it needs when it runs, so that all of them start quickly."""

import pkgutil
import sys
from importlib import import_module

from sentilemon.cli.app import app
from sentilemon.errors import SentilemonError, log_to_terminal, missing_module_hint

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
        hint = missing_module_hint(error.name or "")
        if hint is None:
            raise
        sys.exit(f"Error: this command needs {error.name}. {hint}")
