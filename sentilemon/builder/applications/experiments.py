"""What `evaluate phrases` and `evaluate holders` run."""

import logging
from pathlib import Path

from sentilemon.builder.applications import (
    goldfiles,
    holders,
    idiomfiles,
    matching,
    parseme,
    phrasefile,
    phrases,
    reviewfiles,
    reviews,
    subjects,
)
from sentilemon.builder.applications.contenders import Contenders
from sentilemon.builder.applications.parts import Part
from sentilemon.builder.results import Report
from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.catalogue import SourceFile
from sentilemon.builder.sources.downloads import fetch, is_available, local_path
from sentilemon.builder.views.evaluation.experiments import unseen_views
from sentilemon.errors import InputError

log = logging.getLogger(__name__)


def evaluate_phrases(contenders: Contenders, part: Part) -> Report:
    report = Report(notes=list(contenders.notes))
    log.info("Measuring shifted phrases.")
    phrases.evaluate(phrasefile.published_phrases(part), part, contenders, report)
    if not contenders.quick:
        phrases.reproduce_article(phrasefile.read_phrase_file(fetch(catalogue.SHIFTED_PHRASES)), report)
    if _is_supplied("Reviews and common verbs", report, *reviewfiles.LABELLED_FILES):
        log.info("Measuring reviews.")
        reviews.evaluate_scores(reviewfiles.labelled_reviews(part), part, contenders, report)
        reviews.evaluate_flips(reviewfiles.verb_uses(part), part, contenders, report)
    return report


def evaluate_own_phrases(contenders: Contenders, gold: Path) -> Report:
    labelled_phrases, labelled_reviews = goldfiles.read_polarity_labels(gold)
    report = Report(notes=list(contenders.notes))
    if labelled_phrases:
        phrases.evaluate(labelled_phrases, gold.name, contenders, report)
    else:
        reviews.evaluate_scores(labelled_reviews, gold.name, contenders, report)
    return report


def evaluate_holders(contenders: Contenders, part: Part) -> Report:
    report = Report(notes=list(contenders.notes))
    finder = matching.Finder(contenders.lexicon)
    if _is_supplied("MAGPIE's sentences", report, catalogue.MAGPIE_SENTENCES):
        log.info("Measuring holders and the matcher on MAGPIE.")
        uses = idiomfiles.idiom_uses(part)
        splits = [] if contenders.quick else unseen_views()
        holders.evaluate(idiomfiles.holder_sentences(uses), part, contenders, splits, report)
        report.notes.append("The holders of MAGPIE's sentences are model-labelled; no person has checked them.")
        matching.evaluate_magpie(uses.values(), part, finder, contenders.default, report)
    log.info("Measuring holders and the matcher on PARSEME.")
    sentences = parseme.published_sentences(part)
    matching.evaluate_parseme(sentences, part, finder, report)
    subjects.evaluate(sentences, part, contenders, report)
    return report


def evaluate_own_holders(contenders: Contenders, gold: Path) -> Report:
    report = Report(notes=list(contenders.notes))
    if gold.suffix.lower() != ".cupt":
        holders.evaluate(goldfiles.read_holder_labels(gold, contenders.lexicon), gold.name, contenders, [], report)
    elif sentences := list(parseme.read_cupt(gold)):
        matching.evaluate_parseme(sentences, gold.name, matching.Finder(contenders.lexicon), report)
        subjects.evaluate(sentences, gold.name, contenders, report)
    else:
        raise InputError(f"{gold} has no sentences.")
    return report


def _is_supplied(what: str, report: Report, *files: SourceFile) -> bool:
    """Some sources cannot be downloaded. The experiments that need them are left out, with a note."""
    if missing := [str(local_path(file)) for file in files if not is_available(file)]:
        report.notes.append(f"{what} are left out. They need {', '.join(missing)}; see `sentilemon sources`.")
    return not missing
