"""The edition that a server process holds, how it looks from each address, and the move to a newer one."""

import logging
import re
import threading
from contextlib import ExitStack, suppress
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from msgspec import Struct
from pyoxigraph import NamedNode

from sentilemon.errors import EditionError, SentilemonError
from sentilemon.exports import derived
from sentilemon.lexicon.editions import current_edition, in_use
from sentilemon.lexicon.manifest import DEFAULT_BASE_IRI
from sentilemon.lexicon.reader import Lexicon
from sentilemon.lexicon.search import Search
from sentilemon.server.limits import Admission, Limits
from sentilemon.server.runtime.index import indexed
from sentilemon.server.sparql.pool import QueryPool
from sentilemon.server.sparql.results import AnswerCache
from sentilemon.text.storage import ensure_vocabulary

if TYPE_CHECKING:
    from sentilemon.text.annotator import Annotator

log = logging.getLogger(__name__)

_POLL_SECONDS = 1
_RETRY_SECONDS = 10
_SITES_KEPT = 64
_ADDRESS = re.compile(r"https?://([\w.-]{1,253}|\[[\da-f:.]{2,45}\])(:\d{1,5})?/", re.ASCII)


class Options(Struct, frozen=True):
    edition: str | None = None  # None follows the current edition
    base_iri: str | None = None
    sparql_backend: str | None = None
    proxies: int = 0
    access_log: bool = False
    limits: Limits = Limits()
    own_addresses: tuple[str, ...] = (DEFAULT_BASE_IRI,)  # as --host and --port give them, the main one first


def root_address(scheme: str, host: str | None) -> str | None:
    """The URL of the root at a Host header, or None if the header names no host."""
    address = f"{scheme}://{host or ''}/".lower()
    if _ADDRESS.fullmatch(address):
        with suppress(ValueError):
            NamedNode(address)  # refuses a malformed IPv6 address
            return address.replace(":443/" if address.startswith("https") else ":80/", "/")
    return None


class Site:
    """The served edition as a client sees it. An edition without a base IRI of its own takes the client's address."""

    def __init__(self, edition: "ServedEdition", address: str) -> None:
        self.edition, self.address, self.limits = edition, address, edition.options.limits
        self.lexicon = edition.lexicon if edition.has_own_base_iri else edition.lexicon.with_base_iri(address)
        self.search = Search(self.lexicon)
        self.prefix = unquote(urlsplit(self.lexicon.base_iri).path.rstrip("/"))

    @property
    def dump_lexicon(self) -> Lexicon:
        """Dumps take disk space, so they are made for the server's own addresses, and for no other Host header."""
        own = self.edition.options.own_addresses
        return (
            self.lexicon if self.edition.has_own_base_iri or self.address in own else self.lexicon.with_base_iri(own[0])
        )


class ServedEdition:
    """What all addresses share: the store, its workers and cache, the lookup index and the annotator."""

    def __init__(self, lexicon: Lexicon, options: Options, admission: Admission) -> None:
        self.lexicon, self.options, self.admission = lexicon, options, admission
        self.has_own_base_iri = bool(options.base_iri) or lexicon.manifest.has_own_base_iri
        self.near_spellings = Search(lexicon).near_spellings
        source = options.sparql_backend or partial(self.file, derived.STORE)
        self.queries = QueryPool(options.limits, lexicon.base_iri, source)
        self.answers = AnswerCache(0 if options.sparql_backend else options.limits.cache_mb)  # a backend can change
        self.site_at = lru_cache(_SITES_KEPT)(self._site_at)
        self.failure: str | None = None  # why `prepare` last failed
        self._making: dict[str, threading.Lock] = {}
        self._in_background = threading.Lock()
        self._held = ExitStack()
        self._held.enter_context(in_use(lexicon.folder))

    def _site_at(self, scheme: str, host: str | None) -> Site:
        return Site(self, root_address(scheme, host) or self.options.own_addresses[0])

    @cached_property
    def annotator(self) -> "Annotator":
        from sentilemon.text.annotator import Annotator

        ensure_vocabulary(self.lexicon)
        return Annotator(self.lexicon)

    def file(self, name: str, lexicon: Lexicon | None = None) -> Path:
        """A derived file. Of the threads that need a missing one, only the first starts a process."""
        with self._making.setdefault(name, threading.Lock()):
            return derived.ensure(self.lexicon if lexicon is None else lexicon, name)

    def make_in_background(self, names: list[str], lexicon: Lexicon) -> None:
        """Make derived files one after the other, unless that is under way."""

        def make() -> None:
            try:
                for name in names:
                    self.file(name, lexicon)
            except SentilemonError as error:
                log.error("%s", error)
            finally:
                self._in_background.release()

        if names and self._in_background.acquire(blocking=False):
            threading.Thread(target=make, daemon=True).start()

    def prepare(self) -> None:
        """Make what the first query and the first annotation would wait for, and the index that speeds lookups up."""
        try:
            if not self.options.sparql_backend:
                self.file(derived.STORE)
            ensure_vocabulary(self.lexicon)
        except (SentilemonError, OSError) as error:
            self.failure = str(error)
            raise
        self.failure = None
        try:
            self.lexicon = indexed(self.lexicon)
            self.site_at.cache_clear()
        except (SentilemonError, OSError) as error:
            log.warning("Lookups are slower without their index: %s", error)

    def check(self) -> None:
        """Raise an `EditionError` if lookups, SPARQL or annotation cannot be answered."""
        self.lexicon.check()
        if failure := self.failure or self.queries.failure:
            raise EditionError(failure)

    def close(self) -> None:
        self.queries.close()
        self._held.close()


class Editions:
    """Holds the edition to serve. A request keeps the one that it started with, whatever becomes current meanwhile."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self._admission = Admission(options.limits)
        self._closed = threading.Event()
        self.current = self._open(options.edition)

    def _open(self, edition: str | Path | None) -> ServedEdition:
        return ServedEdition(Lexicon.open(edition, base_iri=self.options.base_iri), self.options, self._admission)

    def maintain(self) -> None:
        """Prepare the edition, stop spare workers, and follow `build` and `editions switch`. Runs in its own thread."""
        is_prepared, last_error, pause = False, "", 0
        while not self._closed.wait(pause):
            self.current.queries.stop_spare_workers()
            try:
                if self.options.edition is None and (folder := current_edition()) != self.current.lexicon.folder:
                    self._move_to(folder)
                elif not is_prepared:
                    self.current.prepare()
                is_prepared, pause = True, _POLL_SECONDS
            except (SentilemonError, OSError) as error:
                if str(error) != last_error:
                    log.error("Still serving %s. %s", self.current.lexicon.manifest.version, error)
                last_error, pause = str(error), _RETRY_SECONDS

    def _move_to(self, folder: Path) -> None:
        edition = self._open(folder)
        try:
            edition.prepare()
            edition, self.current = self.current, edition
        finally:
            edition.close()  # the previous one, or the new one if it cannot be served
        log.info("Now serving the edition %s.", self.current.lexicon.manifest.version)

    def close(self) -> None:
        self._closed.set()
        self.current.close()
