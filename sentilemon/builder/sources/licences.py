"""Which licence an edition may have, given the terms of the sources whose content it holds."""

import logging
import re
from collections.abc import Sequence
from typing import NamedTuple

from sentilemon.errors import InputError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.manifest import DEFAULT_LICENCE

log = logging.getLogger(__name__)


class Licence(NamedTuple):
    name: str
    url: str
    asks_credit: bool = True
    share_alike: bool = False
    non_commercial: bool = False
    allows_adapting: bool = True  # an edition adapts its sources
    version: str = ""


class Terms(NamedTuple):
    """What a source says about its licence: a name or a URL."""

    source: str
    stated: str


_COMMONS = "https://creativecommons.org"
_CREATIVE_COMMONS = re.compile(
    r"(?:cc|creativecommons\.org-licenses)-(by(?:-nc)?(?:-sa|-nd)?)(?:-(\d\.\d))?"
    # What may follow adds no condition: a country's port, or a page about the licence.
    r"(?:-(?:(?!nc|nd|sa)[a-z]{2}|international|unported|generic|licen[cs]e|(?:legalcode|deed)\D*))*"
)
_OTHERS = {
    r"cc0(-1\.0)?|public-domain|.*publicdomain-zero-1\.0": Licence(
        "CC0 1.0", f"{_COMMONS}/publicdomain/zero/1.0/", asks_credit=False
    ),
    r"wordnet(-licen[cs]e)?|wordnet\.princeton\.edu.*": Licence(shipped.WORDNET.licence, str(shipped.WORDNET.url)),
    r"(opensource\.org-licenses?-)?mit": Licence("MIT", "https://opensource.org/license/mit"),
    r"(opensource\.org-licenses?-)?apache(-2\.0)?|apache\.org-licenses-license-2\.0": Licence(
        "Apache 2.0", "https://www.apache.org/licenses/LICENSE-2.0"
    ),
    r"(odc-|opendatacommons\.org-licenses-)by(-1.0)?": Licence(
        "ODC-By 1.0", "https://opendatacommons.org/licenses/by/1-0/"
    ),
    r"(opendatacommons\.org-licenses-)?odbl(-1.0)?": Licence(
        "ODbL 1.0", "https://opendatacommons.org/licenses/odbl/1-0/", share_alike=True
    ),
    r"gpl(-?v?3(\.0)?(-only|-or-later)?)?|gnu\.org-licenses-gpl-3\.0.*": Licence(
        "GPL 3.0", "https://www.gnu.org/licenses/gpl-3.0.html", share_alike=True
    ),
}
_FORBIDDING = re.compile("research|proprietary|all rights reserved", re.IGNORECASE)
_URL = re.compile(r"https?://[\w.-]+(:\d+)?(/([\w.~!$&'()*+,;=:@/?-]|%[0-9A-Fa-f]{2})*)?(#[\w.-]*)?", re.ASCII)


def is_url(text: str) -> bool:
    """Whether `text` can be linked to, in RDF and in a page."""
    return bool(_URL.fullmatch(text))


def known_licence(name_or_url: str) -> Licence | None:
    key = re.sub(r"[\s/_-]+", "-", re.sub(r"^https?://(www\.)?", "", name_or_url.strip().lower())).strip("-")
    if found := _CREATIVE_COMMONS.fullmatch(key):
        kind, version = found[1], found[2] or "4.0"
        return Licence(
            f"CC {kind.upper()} {version}",
            f"{_COMMONS}/licenses/{kind}/{version}/",
            share_alike="sa" in kind,
            non_commercial="nc" in kind,
            allows_adapting="nd" not in kind,
            version=version,
        )
    return next((licence for pattern, licence in _OTHERS.items() if re.fullmatch(pattern, key)), None)


def parse_licence(name_or_url: str) -> Licence:
    if licence := known_licence(name_or_url):
        return licence
    if is_url(name_or_url):
        return Licence(name_or_url, name_or_url)
    raise InputError(f"{name_or_url!r} is not a known licence. Give a name such as CC-BY-SA-4.0 or CC0, or a URL.")


def edition_licence(sources: Sequence[Terms], wanted: Licence | None) -> Licence:
    """`wanted`, or else the most open licence from CC BY 4.0 up. Raises InputError if a source forbids it."""
    terms = [(each, _conditions(each, wanted)) for each in sources]
    usual = map(parse_licence, (DEFAULT_LICENCE, "CC BY-SA", "CC BY-NC", "CC BY-NC-SA"))
    candidates = [wanted] if wanted else [*usual, *(licence for _, licence in terms)]
    for candidate in candidates:
        if not any(_broken_condition(licence, candidate) for _, licence in terms):
            return candidate
    broken = [
        f"  {each.source} ({each.stated}) {condition}."
        for each, licence in terms
        if (condition := _broken_condition(licence, candidates[0]))
    ]
    if wanted:
        refusal, fix = f"The edition cannot be licensed under {wanted.name}:", "Drop --licence, or leave a source out."
    else:
        refusal, fix = "No licence suits all sources of the edition:", "Leave a source out."
    raise InputError("\n".join([refusal, *broken, fix]))


def _conditions(terms: Terms, wanted: Licence | None) -> Licence:
    """What a source is taken to demand. The publisher has to check terms that are not known here."""
    if licence := known_licence(terms.stated):
        return licence
    if not is_url(terms.stated) and _FORBIDDING.search(terms.stated):
        return Licence(terms.stated, "", allows_adapting=False)
    unknown = f"The terms of {terms.source} ({terms.stated}) cannot be checked."
    if wanted:
        log.warning("%s Make sure that they allow %s.", unknown, wanted.name)
        return wanted._replace(allows_adapting=True)
    if is_url(terms.stated):
        return Licence(terms.stated, terms.stated, share_alike=True)
    raise InputError(f"{unknown} Read them, and give --licence one that they allow.")


def _broken_condition(source: Licence, edition: Licence) -> str | None:
    """The condition of `source` that `edition` breaks."""
    if not source.allows_adapting:
        return "may not be published in adapted form"
    is_same = edition.name.removesuffix(edition.version) == source.name.removesuffix(source.version)
    if source.share_alike and not (is_same and edition.version >= source.version):
        return "must be shared under the same licence"
    if source.non_commercial and not edition.non_commercial:
        return "forbids commercial use"
    if source.asks_credit and not edition.asks_credit:
        return "must be credited by everyone who reuses it"
    return None
