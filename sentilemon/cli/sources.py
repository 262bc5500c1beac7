"""`sentilemon sources`"""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from sentilemon.cli.app import JsonOption, app
from sentilemon.cli.output import print_table
from sentilemon.errors import SourceError

if TYPE_CHECKING:
    from sentilemon.builder.sources.catalogue import SourceFile

_SHOWN = ("file", "status", "use", "licence", "credit")


@app.command()
def sources(
    download: Annotated[bool, typer.Option("--download", help="First download all that can be downloaded.")] = False,
    as_json: JsonOption = False,
) -> None:
    """List the source files with their terms, and check those that are here against their checksums."""
    from sentilemon.builder.sources import downloads
    from sentilemon.builder.sources.catalogue import FILES

    problems = []
    for file in FILES:
        try:
            if downloads.local_path(file).exists() or (download and file.address):
                downloads.fetch(file)
        except SourceError as error:
            problems.append(str(error))
    described = [_describe(file) for file in FILES]
    if as_json:
        print(json.dumps(described))
    else:
        print_table(_SHOWN, ([each[name] for name in _SHOWN] for each in described), f"In {downloads.folder()}")
    if problems:
        raise SourceError("\n".join(problems))


def _describe(file: "SourceFile") -> dict[str, str | None]:
    from sentilemon.builder.sources import downloads

    path = downloads.local_path(file)
    if path.exists():
        status = "present" if downloads.is_intact(file, path) else "corrupt"
    else:
        status = "downloadable" if downloads.is_available(file) else "supply by hand"
    return {
        "file": file.path,
        "status": status,
        "use": file.use,
        "title": file.source.title,
        "licence": file.source.licence,
        "credit": file.source.credit,
        "origin": downloads.origin(file),
        "sha256": file.sha256,
        "path": str(path),
    }
