"""`sentilemon serve`"""

import os
from typing import Annotated

import typer

from sentilemon.cli.app import BaseIriOption, EditionOption, LimitOption, app

_DEFAULT_PORT = 8000
_MOST_DEFAULT_WORKERS = 4


def _port(value: str | int) -> int:
    # For a service named sentilemon, Kubernetes sets SENTILEMON_PORT to that service's address in every pod.
    if str(value).startswith("tcp://"):
        return _DEFAULT_PORT
    if not (str(value).isdecimal() and 1 <= int(value) <= 65535):
        raise typer.BadParameter(f"{value!r} is not a number from 1 to 65535.")
    return int(value)


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(envvar="SENTILEMON_HOST", help="0.0.0.0 serves other machines too.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="SENTILEMON_PORT", parser=_port, metavar="PORT", help="The port.")
    ] = _DEFAULT_PORT,
    workers: Annotated[
        int | None, typer.Option(envvar="SENTILEMON_WORKERS", min=1, help="Processes. One for two cores, up to four.")
    ] = None,
    edition: EditionOption = None,
    base_iri: BaseIriOption = None,
    sparql_backend: Annotated[
        str | None,
        typer.Option(envvar="SENTILEMON_SPARQL_BACKEND", metavar="URL", help="A triple store that holds the dump."),
    ] = None,
    proxies: Annotated[
        int, typer.Option(envvar="SENTILEMON_PROXIES", min=0, help="How many proxies in front set X-Forwarded-For.")
    ] = 0,
    access_log: Annotated[
        bool, typer.Option("--access-log", envvar="SENTILEMON_ACCESS_LOG", help="Log each request's route and time.")
    ] = False,
    limits: LimitOption = None,
) -> None:
    """Serve the current edition: pages, the lookup API, SPARQL and dumps."""
    from ipaddress import ip_address

    from sentilemon.server import launch
    from sentilemon.server.limits import read_limits
    from sentilemon.server.runtime.site import Options

    address = launch.listening_address(host, port)
    is_private = ip_address(address).is_loopback and not proxies  # so the only client is the user
    chosen_limits = read_limits(limits or (), **({"requests_per_minute": 0} if is_private else {}))
    options = Options(
        edition, base_iri, sparql_backend, proxies, access_log, chosen_limits, launch.own_addresses(host, address, port)
    )
    # A process keeps two threads busy, one for HTTP and one for Python. More than there are cores delay each other.
    launch.serve(options, address, port, workers or min(max((os.cpu_count() or 1) // 2, 1), _MOST_DEFAULT_WORKERS))
