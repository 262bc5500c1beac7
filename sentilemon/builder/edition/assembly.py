"""Assemble an edition from a wordnet, the user's labels, the published labels and the package's own data."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from sentilemon.builder import published
from sentilemon.builder.edition import alignment, layers
from sentilemon.builder.edition.inventory import Inventory
from sentilemon.builder.edition.layers import FileReport, Layer
from sentilemon.builder.labels import columns
from sentilemon.builder.labels.decisions import DECISIONS
from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.downloads import UnavailableError, fetch
from sentilemon.builder.sources.licences import Terms, edition_licence, parse_licence
from sentilemon.builder.wordnet import load_wordnet
from sentilemon.errors import EditionError, InputError
from sentilemon.lexicon import shipped
from sentilemon.lexicon.draft import Draft
from sentilemon.lexicon.editions import current_edition, editions_folder, publish
from sentilemon.lexicon.manifest import DEFAULT_BASE_IRI, Imprint, read_manifest
from sentilemon.lexicon.model import NONE, Attribute, Word
from sentilemon.lexicon.reader import checked_base_iri

log = logging.getLogger(__name__)
_OFFLINE_HINT = "Without internet, try `sentilemon build --wordnet /usr/share/wordnet` or `--wordnet none`."


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """What to build. The defaults give the full edition."""

    labels: Sequence[Path] = ()
    language: str = "en"  # of the rows in `labels` that name none
    encoding: str | None = None  # of the text files in `labels`
    wordnet: str | None = None
    title: str | None = None
    base_iri: str | None = None  # None: the default, unless the current edition has its own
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
    uncrossed_model_labels: int  # the same, of the package's labels
    contradictions: list[str]  # between label files
    label_files: list[FileReport]


def build(recipe: Recipe = Recipe()) -> BuildReport:
    """Write an edition and make it current. If anything fails, nothing has changed."""
    # What the user gave is checked first, so that a mistake is reported before the slow steps.
    title = columns.text(recipe.title or "") or "Sentilemon"
    publisher = columns.text(recipe.credit or "") or "The publisher of this edition"
    base_iri = checked_base_iri(recipe.base_iri) if recipe.base_iri else _default_base_iri()
    wanted = parse_licence(recipe.licence) if recipe.licence else None
    files = list(layers.file_layers(recipe.labels, columns.language(recipe.language), recipe.encoding, publisher))
    labels = [layers.decision_layer(publisher), *files] if recipe.decisions else files
    scores = list(layers.own_score_layers(publisher)) if recipe.scores else []
    if files and recipe.published is False and not recipe.shipped and not _has_english(files):
        labels, scores = (list(map(layers.without_english, each)) for each in (labels, scores))

    inventory = _inventory(recipe, labels + scores)
    stack, reports = _stack(labels, scores, inventory)
    records = inventory.records(_words(stack))
    credited = [*dict.fromkeys(layer.source for layer in stack), *inventory.credits(records)]
    licence = edition_licence([Terms(each.title, each.licence) for each in credited if each.licence], wanted)
    imprint = Imprint(
        kind="full" if inventory.with_published and inventory.with_shipped and not recipe.title else "custom",
        title=title,
        base_iri=base_iri,
        licence=licence.url,
        synset_links=inventory.synset_links,
        sources=tuple(replace(each, licence=each.licence or licence.name) for each in credited),
    )

    has_nearest = any(record.value(Attribute.NEAREST_SYNSET) for layer in stack for record in layer.records)
    draft = Draft(records)
    uncrossed = _fill(draft, stack, alignment.synset_map(inventory.records_31, records) if has_nearest else {})
    typed = set(_words(labels))  # the words of spellings have a report of their own
    labelled = [word for word in _words(layer for layer in stack if layer.file) if word in typed]
    labelled += _words(layer for layer in stack if layer.source.id in (DECISIONS.id, catalogue.SCHULDER_LEMMAS.id))
    languages = {word.language for word in inventory.vocabulary}
    lacking = [word for word in dict.fromkeys(labelled) if word.language in languages and not draft.matches(word)]
    contradictions = list(layers.contradictions(layer for layer in stack if layer.file))
    return BuildReport(publish(draft, imprint), lacking, *uncrossed, contradictions, reports)


def _default_base_iri() -> str:
    """A server follows the current edition, so a forgotten --base-iri would break every link to it."""
    if not (editions_folder() / "current").exists():  # the starter edition, which need not be written for this
        return DEFAULT_BASE_IRI
    try:
        own = read_manifest(current_edition()).base_iri
    except EditionError:  # a build is how a damaged or deleted edition is replaced
        return DEFAULT_BASE_IRI
    if own != DEFAULT_BASE_IRI:
        raise InputError(
            f"The current edition's IRIs start with {own}, and this build would change them all. "
            f"Add `--base-iri {own}` to keep them, or `--base-iri {DEFAULT_BASE_IRI}` to drop them."
        )
    return own


def _words(stack: Iterable[Layer]) -> Iterator[Word]:
    return (record.word for layer in stack for record in layer.records)


def _has_english(stack: Sequence[Layer]) -> bool:
    spelled = (each.record.word for layer in stack if layer.file for each in layer.file.spellings)
    return any(word.language == "en" for word in chain(_words(stack), spelled))


def _inventory(recipe: Recipe, own: Sequence[Layer]) -> Inventory:
    with_published = _has_published(recipe)
    has_english = with_published or recipe.shipped or _has_english(own)
    spec = "none" if recipe.wordnet is None and not has_english else recipe.wordnet
    return Inventory(load_wordnet(spec), recipe.shipped, with_published)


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


def _stack(
    own_labels: list[Layer], own_scores: list[Layer], inventory: Inventory
) -> tuple[list[Layer], list[FileReport]]:
    """The layers that have records, in order of precedence, and a report on each label file."""
    model_labelled, predicted = [], []
    if inventory.with_shipped:
        model_labelled = [Layer(shipped.LABELS, inventory.shipped_labels())]
        predicted = [
            Layer(shipped.VIEW_MODEL, shipped.view_scores()),
            Layer(shipped.SHIFTER_MODEL, inventory.records_31),
            Layer(shipped.REVIEW_MODEL, shipped.weights()),
        ]
    known = {*inventory.vocabulary, *_words(model_labelled)}
    labels = [layers.with_adverbs(layer, known) for layer in own_labels]
    labels += layers.published_layers(inventory.records_31) if inventory.with_published else []
    stack, reports = layers.with_spellings([*labels, *model_labelled, *own_scores, *predicted], inventory)
    if inventory.with_published:
        # Only now is it known how many readings each of Hu and Liu's spellings has.
        lemmas = (layer for layer in stack[: len(labels)] if layer.source != catalogue.SCHULDER_SENSES)
        human, doubtful = layers.polarity_layers(known.union(_words(lemmas)))
        stack = [*stack[: len(labels)], human, *stack[len(labels) :], doubtful]
    return [layer for layer in stack if layer.records], reports


def _fill(draft: Draft, stack: Iterable[Layer], synsets: dict[str, str]) -> tuple[dict[str, bool], int, int]:
    """Add the layers. Returns what found no place: labels, and how many predictions and labels of the package."""
    labels: dict[str, bool] = {}
    counts: Counter[bool] = Counter()
    for source, records, _ in stack:
        is_packages = source == shipped.LABELS
        unplaced = set(draft.add(list(alignment.with_nearest_synsets(records, synsets))))
        for record in records:
            nearest = record.value(Attribute.NEAREST_SYNSET)
            counts[is_packages] += nearest not in (None, NONE) and nearest not in synsets
            for sense in record.senses:
                if sense.key in unplaced and sense.assertions:
                    if is_packages or not sense.assertions[0].is_label:
                        counts[is_packages] += 1
                    else:
                        labels[sense.key] = labels.get(sense.key, False) or sense.assertions[0].value is True
    return labels, counts[False], counts[True]
