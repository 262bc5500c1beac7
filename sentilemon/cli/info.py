"""`sentilemon info`"""

import msgspec

from sentilemon.cli.app import EditionOption, JsonOption, app
from sentilemon.cli.output import print_table
from sentilemon.lexicon.manifest import STARTER_NOTICE
from sentilemon.lexicon.reader import Lexicon


@app.command()
def info(as_json: JsonOption = False, edition: EditionOption = None) -> None:
    """Show what the edition holds, where it lies, and whom it credits."""
    lexicon = Lexicon.open(edition)
    manifest = lexicon.manifest
    notice = STARTER_NOTICE if manifest.kind == "starter" else None
    if as_json:
        extra = {"version": manifest.version, "folder": str(lexicon.folder), "notice": notice}
        print(msgspec.json.encode(msgspec.structs.asdict(manifest) | extra).decode())
        return
    print(f"{manifest.title}, edition {manifest.version}, in {lexicon.folder}")
    base_iri = manifest.base_iri + ("" if manifest.has_own_base_iri else " (or the address at which it is served)")
    print(f"Base IRI: {base_iri}\nLicence: {manifest.licence}\n")
    counts = {**manifest.counts, **{f"entries in {language}": n for language, n in manifest.languages.items()}}
    print_table(["holds", "count"], ((name.replace("_", " "), f"{count:,}") for name, count in counts.items()))
    print_table(["source", "licence", "credit"], ((each.id, each.licence, each.credit) for each in manifest.sources))
    if notice:
        print(notice)
