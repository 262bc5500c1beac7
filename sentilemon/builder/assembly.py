"""Assemble an edition from a wordnet, the user's labels, the published labels and the package's own data."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from sentilemon.builder import crossing, labelcolumns, layers, published, sources
from sentilemon.builder.downloads import UnavailableError, fetch
from sentilemon.builder.layers import Layer
from sentilemon.builder.licences import Licence, Terms, edition_licence, is_url, parse_licence
from sentilemon.builder.wordnet import WordNet, load_wordnet
from sentilemon.lexicon import shipped
from sentilemon.lexicon.draft import Draft
from sentilemon.lexicon.editions import publish
from sentilemon.lexicon.manifest import DEFAULT_BASE_IRI, WORDNET_31_SYNSETS, Imprint
from sentilemon.lexicon.model import Attribute, Evidence, Word
from sentilemon.lexicon.reader import checked_base_iri
from sentilemon.lexicon.records import Record, Source

log = logging.getLogger(__name__)
_OFFLINE_HINT = "Without internet, try `sentilemon build --wordnet /usr/share/wordnet` or `--wordnet none`."


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """What to build. The defaults give the full edition."""

    labels: Sequence[Path] = ()
    language: str = "en"  # of the rows in `labels` that name none
    wordnet: str | None = None
    title: str | None = None
    base_iri: str = DEFAULT_BASE_IRI
    licence: str | None = None
    credit: str | None = None
    published: bool | None = None  # None: yes, unless `wordnet` is given and they cannot be had
    shipped: bool = True
    decisions: bool = True
    scores: bool = True


class BuildReport(Struct):
    folder: Path
    without_senses: list[Word]  # labelled words that the wordnet lacks
    uncrossed_labels: dict[str, bool]  # the keys of labelled senses that the wordnet lacks, and whether they shift
    uncrossed_predictions: int  # scores of such senses, and nearest synsets
    contradictions: list[str]  # between label files


def build(recipe: Recipe = Recipe()) -> BuildReport:
    """Write an edition and make it current. Whatever fails, nothing has changed."""
    title = labelcolumns.text(recipe.title or "") or "Sentilemon"
    publisher = labelcolumns.text(recipe.credit or "") or "The publisher of this edition"
    base_iri = checked_base_iri(recipe.base_iri)
    wanted = parse_licence(recipe.licence) if recipe.licence else None
    files = list(layers.file_layers(recipe.labels, labelcolumns.language(recipe.language), publisher))
    labels = [layers.decision_layer(publisher), *files] if recipe.decisions else files
    scores = list(layers.own_score_layers(publisher)) if recipe.scores else []

    with_published = _has_published(recipe)
    is_english = any(word.language == "en" for word in _words(labels + scores))
    needs_wordnet = is_english or with_published or recipe.shipped
    wordnet = load_wordnet(recipe.wordnet if needs_wordnet else recipe.wordnet or "none")
    records_31 = _records_31(wordnet, with_published) if with_published or recipe.shipped else []
    # With no wordnet, the senses are those of the starter edition.
    has_starter_senses = recipe.shipped and not wordnet.headwords
    vocabulary = [record.word for record in records_31] if has_starter_senses else wordnet.vocabulary()

    model_labels = [layers.shipped_label_layer()] if recipe.shipped else []
    known = [*vocabulary, *_words(labels + model_labels)]
    human_labels = layers.published_layers(records_31, known) if with_published else []
    shipped_scores = layers.shipped_score_layers(records_31) if recipe.shipped else []
    stack = [layer for layer in (*labels, *human_labels, *model_labels, *scores, *shipped_scores) if layer.records]

    if has_starter_senses:
        inventory = records_31
    else:
        words = {*(vocabulary if recipe.shipped else ()), *wordnet.spellings(_words(stack))}
        oewn_ids = crossing.oewn_ids(wordnet) if with_published and crossing.is_wordnet_31(wordnet) else {}
        inventory = list(wordnet.records(sorted(words), oewn_ids))
    credited = [*(layer.source for layer in stack), *_sense_sources(wordnet, inventory, recipe.shipped)]
    licence = edition_licence([Terms(each.title, each.licence) for each in credited if each.licence], wanted)
    imprint = Imprint(
        kind="full" if with_published and recipe.shipped and not recipe.title else "custom",
        title=title,
        base_iri=base_iri,
        licence=licence.url,
        synset_links=WORDNET_31_SYNSETS if has_starter_senses else crossing.synset_links(wordnet),
        sources=tuple(_with_licence(source, licence) for source in credited),
    )

    draft = Draft(inventory)
    uncrossed_labels, uncrossed_predictions = _fill(draft, stack, _nearest_synsets(stack, records_31, inventory))
    languages = {record.language for record in inventory}
    labelled = dict.fromkeys(word for word in _words(labels + human_labels[:1]) if word.language in languages)
    return BuildReport(
        publish(draft, imprint),
        [word for word in labelled if not draft.matches(word)],
        uncrossed_labels,
        uncrossed_predictions,
        list(layers.contradictions(files)),
    )


def _words(stack: Iterable[Layer]) -> Iterator[Word]:
    return (record.word for layer in stack for record in layer.records)


def _has_published(recipe: Recipe) -> bool:
    """Fetch the published labels if they are wanted. A user who brings a wordnet may have no internet."""
    if recipe.published is False:
        return False
    try:
        for file in published.FILES:
            fetch(file)
    except UnavailableError as error:
        if recipe.published:
            raise
        if recipe.wordnet is None:
            raise UnavailableError(f"{error}\n{_OFFLINE_HINT}") from error
        log.warning("%s\nThis edition will lack the published human labels. --no-published skips the attempt.", error)
        return False
    return True


def _records_31(wordnet: WordNet, may_download: bool) -> list[Record]:
    """WordNet 3.1's words and senses with the shipped scores, ready to cross to `wordnet`."""
    records = shipped.shifter_scores()
    if not may_download or not wordnet.headwords or crossing.is_wordnet_31(wordnet):
        return records
    try:
        if wordnet.id in crossing.ILI_MAPS:
            crossing.add_ilis(wordnet, crossing.read_ili_map(crossing.ILI_MAPS[wordnet.id]))
        return crossing.with_ilis(records, crossing.read_ili_map(sources.ILI_MAP_31))
    except UnavailableError as error:
        log.warning("%s\nLabels will cross by sense key alone.", error)
        return records


def _nearest_synsets(stack: Sequence[Layer], records_31: Sequence[Record], inventory: list[Record]) -> dict[str, str]:
    if not any(record.value(Attribute.NEAREST_SYNSET) for layer in stack for record in layer.records):
        return {}
    return crossing.synset_map(records_31 or shipped.shifter_scores(), inventory)


def _fill(draft: Draft, stack: Iterable[Layer], synsets: dict[str, str]) -> tuple[dict[str, bool], int]:
    """Add the layers. Returns the labels that found no place, and the number of such predictions."""
    labels: dict[str, bool] = {}
    predictions = 0
    for _, records in stack:
        unplaced = set(draft.add(crossing.with_nearest_synsets(records, synsets)))
        for record in records:
            nearest = record.value(Attribute.NEAREST_SYNSET)
            predictions += nearest is not None and nearest not in synsets
            for sense in record.senses:
                if sense.key in unplaced and sense.assertions:
                    if sense.assertions[0].evidence is Evidence.PREDICTED:
                        predictions += 1
                    else:
                        labels[sense.key] = bool(sense.assertions[0].value)
    return labels, predictions


def _sense_sources(wordnet: WordNet, inventory: Sequence[Record], with_shipped: bool) -> Iterator[Source]:
    """Who is credited for the edition's words and senses."""
    senses = [sense for record in inventory for sense in record.senses]
    is_31 = crossing.is_wordnet_31(wordnet)
    if with_shipped or (senses and is_31):  # the shipped scores list its words
        yield shipped.WORDNET
    if any(sense.oewn for sense in senses) or (senses and wordnet.id == "oewn:2025"):
        yield sources.OEWN
    elif senses and wordnet.headwords and not is_31:
        credit = wordnet.credit or f"The makers of {wordnet.label}"
        url = wordnet.url if is_url(wordnet.url or "") else None
        yield Source("other-wordnet", wordnet.label, credit, wordnet.licence, url)
    if any(sense.ili for sense in senses):
        yield sources.CILI


def _with_licence(source: Source, licence: Licence) -> Source:
    return source if source.licence else replace(source, licence=licence.name)
