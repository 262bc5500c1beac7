"""Measure the annotator on running text: shifted phrases, reviews, multiword expressions and opinion holders."""

import logging
from pathlib import Path

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.catalogue import SourceFile
from sentilemon.builder.sources.downloads import fetch, is_available, local_path
from sentilemon.builder.sources.reviews import LABELLED_FILES
from sentilemon.builder.sources.sampling import Part
from sentilemon.errors import InputError
from sentilemon.evaluation.annotation import goldfiles, holders, matching, parseme, phrasefile, phrases, reviews
from sentilemon.evaluation.annotation.annotators import Annotators
from sentilemon.evaluation.reports import Report
from sentilemon.evaluation.views import unseen_views

log = logging.getLogger(__name__)


def evaluate_phrases(annotators: Annotators, part: Part) -> Report:
    report = Report(notes=list(annotators.notes))
    log.info("Measuring shifted phrases.")
    phrases.evaluate(phrasefile.published_phrases(part), part, annotators, report)
    if not annotators.quick:
        phrases.reproduce_article(phrasefile.read_phrase_file(fetch(catalogue.SHIFTED_PHRASES), "utf-8"), report)
    if _is_supplied("Reviews and common verbs", report, *LABELLED_FILES):
        log.info("Measuring reviews.")
        reviews.evaluate_scores(reviews.labelled_reviews(part), part, annotators, report)
        reviews.evaluate_flips(reviews.verb_uses(part), part, annotators, report)
    return report


def evaluate_own_phrases(annotators: Annotators, gold: Path, encoding: str | None = None) -> Report:
    labelled_phrases, labelled_reviews = goldfiles.read_polarity_labels(gold, encoding)
    report = Report(notes=list(annotators.notes))
    if labelled_phrases:
        phrases.evaluate(labelled_phrases, gold.name, annotators, report)
    else:
        reviews.evaluate_scores(labelled_reviews, gold.name, annotators, report)
    return report


def evaluate_holders(annotators: Annotators, part: Part) -> Report:
    report = Report(notes=list(annotators.notes))
    finder = matching.Finder(annotators.lexicon)
    if _is_supplied("MAGPIE's sentences", report, catalogue.MAGPIE_SENTENCES):
        log.info("Measuring holders and the matcher on MAGPIE.")
        uses = holders.idiom_uses(part)
        splits = [] if annotators.quick else unseen_views()
        holders.evaluate(holders.holder_sentences(uses), part, annotators, splits, report)
        report.notes.append("The holders of MAGPIE's sentences are model-labelled; no person has checked them.")
        matching.evaluate_magpie(uses.values(), part, finder, annotators.default, report)
    log.info("Measuring holders and the matcher on PARSEME.")
    sentences = parseme.published_sentences(part)
    matching.evaluate_parseme(sentences, part, finder, report)
    parseme.evaluate_subjects(sentences, part, annotators, report)
    return report


def evaluate_own_holders(annotators: Annotators, gold: Path, encoding: str | None = None) -> Report:
    report = Report(notes=list(annotators.notes))
    if gold.suffix.lower() != ".cupt":
        holders.evaluate(
            goldfiles.read_holder_labels(gold, annotators.lexicon, encoding), gold.name, annotators, [], report
        )
    elif sentences := list(parseme.read_cupt(gold)):
        matching.evaluate_parseme(sentences, gold.name, matching.Finder(annotators.lexicon), report)
        parseme.evaluate_subjects(sentences, gold.name, annotators, report)
    else:
        raise InputError(f"{gold} has no sentences.")
    return report


def _is_supplied(what: str, report: Report, *files: SourceFile) -> bool:
    """Some sources cannot be downloaded. The experiments that need them are left out, with a note."""
    if missing := [str(local_path(file)) for file in files if not is_available(file)]:
        report.notes.append(f"{what} are left out. They need {', '.join(missing)}; see `sentilemon sources`.")
    return not missing
