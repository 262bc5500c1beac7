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

    problems, described = [], []
    for file in FILES:
        path = downloads.local_path(file)
        status = "present" if path.exists() else "downloadable" if downloads.can_download(file) else "supply by hand"
        if fault := path.exists() and downloads.fault(file, path):
            status = "corrupt"
        if download and status != "present" and downloads.can_download(file):
            try:
                downloads.download(file)
                status = "present"
            except SourceError as error:
                problems.append(str(error))
        elif fault:
            problems.append(str(downloads.corrupt(file, fault)))
        elif download and file.address and not path.exists():
            problems.append(f"{file.path} is not in the mirror. {downloads.by_hand(file)}")
        described.append(_describe(file, status))
    if as_json:
        print(json.dumps(described))
    else:
        print_table(_SHOWN, ([each[name] for name in _SHOWN] for each in described), f"In {downloads.folder()}")
    if problems:
        raise SourceError("\n".join(problems))


def _describe(file: "SourceFile", status: str) -> dict[str, str | None]:
    from sentilemon.builder.sources import downloads

    return {
        "file": file.path,
        "status": status,
        "use": file.use,
        "title": file.source.title,
        "licence": file.source.licence,
        "credit": file.source.credit,
        "origin": downloads.origin(file),
        "sha256": file.sha256,
        "path": str(downloads.local_path(file)),
    }
