import sys
from typing import Annotated

import typer

from rulewright.queries import Diagnostic, InputError, Roster, roster
from rulewright.queries.armies.rosters import together
from rulewright.queries.play.printings import entry_choices
from rulewright.ui.app.settings import Hosting
from rulewright.ui.console import options
from rulewright.ui.console.terminal import say, say_json


def command(
    book: Annotated[
        str | None, typer.Argument(metavar="[BOOK]", help="The book to open first. The bundled ones are offered too.")
    ] = None,
    port: Annotated[
        int | None, typer.Option("--port", metavar="N", min=1, max=65535, help="By default, the first free from 8501.")
    ] = None,
    host: Annotated[
        bool, typer.Option("--host", help="Let phones on this network join, and print a QR code for them.")
    ] = False,
    rosters: options.Rosters = None,
    errata: options.Errata = "all",
    as_of: options.AsOf = None,
    house: options.With = None,
    without: options.Without = None,
    as_json: options.Json = False,
) -> None:
    """Start the app, and print its address. Only this machine can reach it, unless you give --host.

    Example: rulewright ui wor --host
    """
    from rulewright.ui.app import server

    armies: tuple[Roster, ...] = ()
    if book is not None:
        opened = options.opened(book, errata, as_of, house, without, lenient=True)
        armies = tuple(together(map(roster, rosters or ()), opened))
        if as_of:
            errata = ",".join(each.id for each in entry_choices(opened) if each.id in opened.rulebook.entries) or "none"
    elif rosters:
        raise InputError(Diagnostic("no-book", "an army list needs its book", hint="name one: rulewright ui BOOK …"))
    elif errata != "all" or as_of or house or without:
        raise InputError(Diagnostic("no-book", "an edition needs its book", hint="name one: rulewright ui BOOK …"))
    port = server.free_port(server.EVERYWHERE if host else server.LOOPBACK, port)
    others = [f"http://{address}:{port}" for address in server.network_addresses()] if host else None
    chosen = Hosting(book, errata, tuple(house or ()), tuple(without or ()), host, armies)
    server.serve(chosen, port, lambda: _announce(f"http://localhost:{port}", others, as_json))


def _announce(here: str, others: list[str] | None, as_json: bool) -> None:
    if as_json:
        say_json({"address": here, "network": others or []})
    else:
        say(f"Rulewright is at {here}\nOpen that address in a browser. Ctrl+C stops it.")
        if others is not None:
            _invite(others)
    sys.stdout.flush()


def _invite(addresses: list[str]) -> None:
    import segno

    if not addresses:
        say("This machine is on no network, so no phone can join. Connect it, and start again.")
        return
    say(f"Anyone on this network can join at {' or '.join(addresses)}")
    blocks = (sys.stdout.encoding or "").casefold().startswith("utf")
    segno.make_qr(addresses[0]).terminal(compact=blocks, border=2)
