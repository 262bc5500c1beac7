"""Measure Sentilemon beside its peers, on the current edition, which has to be the full one."""

import argparse
import random
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

from benchmarks import annotation, commands, endurance, library, limits, serving, sparql
from benchmarks.questions import Questions
from sentilemon import Lexicon
from sentilemon.exports import derived
from sentilemon.server.runtime.index import indexed
from sentilemon.text.storage import ensure_vocabulary

PARTS = {
    "stores": serving.against_stores,
    "sparql": sparql.written_queries,
    "rdflib-endpoint": serving.against_rdflib_endpoint,
    "wn": library.lookups,
    "turtle": library.turtle_dump,
    "vader": annotation.beside_vader,
    "first-use": commands.first_use,
    "commands": commands.commands,
    "routes": commands.routes,
    "growth": commands.growth,
    "limits": limits.past_each,
    "runaways": endurance.runaways,
    "soak": endurance.soak,
}

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="draws the words and constants")
parser.add_argument("--keep", type=Path, metavar="DIR", help="keeps Virtuoso's store there for the next run")
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()}")
lexicon = Lexicon.open()
if lexicon.manifest.kind != "full":
    sys.exit("The benchmarks need the full edition. Run `sentilemon build` first.")
derived.ensure(lexicon, derived.STORE)
indexed(lexicon)
ensure_vocabulary(lexicon)
print(f"Edition {lexicon.manifest.version}, seed {options.seed}")
with nullcontext(options.keep) if options.keep else tempfile.TemporaryDirectory() as scratch:
    (folder := Path(scratch, lexicon.manifest.version).absolute()).mkdir(parents=True, exist_ok=True)
    questions = Questions(lexicon, options.seed)
    for name in options.parts or PARTS:
        print(f"\n# {name}", flush=True)
        PARTS[name](lexicon, questions, folder)
