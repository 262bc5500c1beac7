"""Run one slow call in a process of its own, which leaves a server's threads and memory alone."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable

from sentilemon.errors import EditionError, SentilemonError


def run_in_subprocess(what: str, make: Callable[[], object]) -> None:
    """Wait while `make`, which has to be picklable, writes `what`. The process ends if this one does."""
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stderr=pipe, process_group=0) as process:
        assert process.stdin and process.stderr
        pickle.dump(make, process.stdin)
        process.stdin.flush()
        last_line = process.stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
        if process.wait():
            raise EditionError(f"Cannot make {what}: {last_line or 'the process was killed'}")


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the parent's end of the pipe closes
    os._exit(1)


if __name__ == "__main__":
    try:
        task = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_exit_with_parent, daemon=True).start()
        task()
    except (SentilemonError, OSError) as error:
        sys.exit(str(error))
