"""What a server process holds for the edition that it serves, and its move to a newer one."""

import logging
import threading
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from sentilemon.errors import SentilemonError
from sentilemon.exports import derived
from sentilemon.lexicon.editions import current_edition
from sentilemon.lexicon.reader import Lexicon
from sentilemon.lexicon.search import Search
from sentilemon.server.admission import Admission
from sentilemon.server.index import indexed
from sentilemon.server.limits import Limits
from sentilemon.server.sparql.cache import AnswerCache
from sentilemon.server.sparql.pool import QueryPool
from sentilemon.text.storage import ensure_vocabulary

if TYPE_CHECKING:
    from sentilemon.text.annotator import Annotator

log = logging.getLogger(__name__)
_LOOK_EVERY_SECONDS = 1


class Options(Struct, frozen=True):
    edition: str | None = None  # None follows the current edition
    base_iri: str | None = None
    sparql_backend: str | None = None
    proxies: int = 0
    access_log: bool = False
    limits: Limits = Limits()


class Site:
    def __init__(self, lexicon: Lexicon, options: Options, admission: Admission) -> None:
        self.lexicon, self.options, self.limits, self.admission = lexicon, options, options.limits, admission
        self.search = Search(lexicon)
        self.queries = QueryPool(
            self.limits, lexicon.base_iri, options.sparql_backend or partial(self.file, derived.STORE)
        )
        # Another store can change under us.
        self.answers = AnswerCache(0 if options.sparql_backend else self.limits.cache_mb)
        self._making: dict[str, threading.Lock] = {}
        self._in_background = threading.Lock()

    @cached_property
    def annotator(self) -> "Annotator":
        from sentilemon.text.annotator import Annotator

        ensure_vocabulary(self.lexicon)
        return Annotator(self.lexicon)

    def file(self, name: str) -> Path:
        """A derived file. Of the threads that need a missing one, only the first starts a process."""
        with self._making.setdefault(name, threading.Lock()):
            return derived.ensure(self.lexicon, name)

    def make_in_background(self, names: list[str]) -> None:
        """Make derived files one after the other, unless that is under way."""

        def make() -> None:
            try:
                for name in names:
                    self.file(name)
            except (SentilemonError, OSError) as error:
                log.error("%s", error)
            finally:
                self._in_background.release()

        if names and self._in_background.acquire(blocking=False):
            threading.Thread(target=make, daemon=True).start()

    def prepare(self) -> None:
        """Make what the first query would otherwise wait for, and what makes lookups faster."""
        if not self.options.sparql_backend:
            self.file(derived.STORE)
        self.lexicon = indexed(self.lexicon)


class Sites:
    """Gives each request the site to answer from. A request keeps its site, whatever becomes current meanwhile."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self._admission = Admission(options.limits)
        self._closed = threading.Event()
        self.current = self._open(options.edition)

    def _open(self, edition: str | Path | None) -> Site:
        return Site(Lexicon.open(edition, base_iri=self.options.base_iri), self.options, self._admission)

    def keep_current(self) -> None:
        """Prepare the site, then look after it and follow `build` and `editions switch`. Runs in its own thread."""
        try:
            self.current.prepare()
            ensure_vocabulary(self.current.lexicon)
        except (SentilemonError, OSError) as error:
            log.error("%s", error)
        complaint = ""
        while not self._closed.wait(_LOOK_EVERY_SECONDS):
            self.current.queries.stop_spare_workers()
            try:
                if self.options.edition is None and (folder := current_edition()) != self.current.lexicon.folder:
                    self._move_to(folder)
            except (SentilemonError, OSError) as error:
                if complaint != (complaint := str(error)):
                    log.error("Still serving %s. %s", self.current.lexicon.manifest.version, error)
                self._closed.wait(10 * _LOOK_EVERY_SECONDS)

    def _move_to(self, folder: Path) -> None:
        site = self._open(folder)
        site.prepare()
        previous, self.current = self.current, site
        previous.queries.close()
        log.info("Now serving the edition %s.", site.lexicon.manifest.version)
        ensure_vocabulary(site.lexicon)

    def close(self) -> None:
        self._closed.set()
        self.current.queries.close()
