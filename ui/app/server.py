"""Starting Streamlit so that it listens only where it was told to, and calls nobody."""

import ipaddress
import os
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ifaddr

from rulewright.queries import Diagnostic, InputError
from rulewright.ui.app import settings
from rulewright.ui.app.workers import limits

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_USUAL_PORTS = range(8501, 8521)
_OPTIONS = {
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,
    "server.baseUrlPath": "",
    "server.enableCORS": True,
    "server.enableStaticServing": False,
    "server.enableXsrfProtection": True,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": limits.UPLOAD_BYTES // limits.MB,
    "server.showEmailPrompt": False,
    # styles/shell.css repeats the two backgrounds, for the bar that stays in sight.
    "theme.light.backgroundColor": "#ffffff",
    "theme.dark.backgroundColor": "#161618",
    "theme.light.primaryColor": "#1f5c99",
    "theme.dark.primaryColor": "#3b7fc4",
}


def network_addresses() -> list[str]:
    """This machine's own IPv4 addresses but loopback, those of a home network first."""
    found = {ipaddress.IPv4Address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4}
    usable = [str(each) for each in sorted(found) if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))


def free_port(address: str, wanted: int | None) -> int:
    """The port that was asked for, or else the first free one of the usual."""
    for port in _USUAL_PORTS if wanted is None else [wanted]:
        with socket.socket() as trial:
            # On Windows this option would let a port be bound twice; elsewhere it only ignores closed connections.
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
            try:
                trial.bind((address, port))
            except PermissionError:
                cause = "is not open to this user"
            except OSError:
                cause = "is taken by another program"
            else:
                return port
    raise InputError(Diagnostic("port-taken", f"port {port} {cause}", hint="choose another with --port"))


def options(port: int, shared: bool) -> dict[str, Any]:
    """Only the machine's own names are answered, so a web page cannot reach the app through a name of its own."""
    name = socket.gethostname().casefold()
    hosts = ["localhost", LOOPBACK, *([*network_addresses(), name, f"{name}.local"] if shared else [])]
    address = EVERYWHERE if shared else LOOPBACK
    return _OPTIONS | {"server.address": address, "server.port": port, "server.allowedHosts": hosts}


def serve(chosen: settings.Hosting, port: int, announce: Callable[[], None]) -> None:
    """Run the app until it is interrupted. `announce` is called just before it listens."""
    _ignore_other_settings()
    from streamlit import net_util
    from streamlit.runtime.state import query_params
    from streamlit.web import bootstrap

    from rulewright.ui.app.workers.calls import pool
    from rulewright.ui.app.workers.pool import Lane

    settings.current = chosen
    pool.start(Lane.VERDICT, Lane.PAGE)
    # To judge a foreign origin, Streamlit would ask the internet for this machine's address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    # Links that were made before packing have a parameter for each line. Streamlit would drop them all past 1,000.
    vars(query_params)["CLIENT_STATE_QUERY_STRING_MAX_FIELDS"] = query_params.CLIENT_STATE_QUERY_STRING_MAX_LENGTH
    flags = options(port, chosen.shared)
    bootstrap.load_config_options(flags)
    announce()
    bootstrap.run(str(Path(__file__).with_name("main.py")), False, [], flags)


def _ignore_other_settings() -> None:
    """Streamlit would read settings and secrets from the environment, the home folder and the current folder, which
    may be a stranger's book. They can name addresses to fetch and origins to let in.
    """
    for name in [each for each in os.environ if each.upper().startswith("STREAMLIT_")]:
        del os.environ[name]
    from streamlit import config

    config.get_config_files = lambda file_name: []
