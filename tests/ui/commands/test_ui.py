import json
import socket

import pytest

from rulewright.ui.app import server
from rulewright.ui.cli import main


@pytest.fixture
def started(monkeypatch):
    """What the server would have been started with."""
    calls = []

    def serve(chosen, port, announce):
        announce()
        calls.append((chosen, server.options(port, chosen.shared)))

    monkeypatch.setattr(server, "serve", serve)
    monkeypatch.setattr(server, "network_addresses", lambda: ["192.0.2.7"])
    return calls


def run(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(["ui", *arguments])
    return ended.value.code


def test_by_default_only_this_machine_can_connect(started, capsys):
    assert run() == 0
    [(chosen, options)] = started
    assert (chosen.shared, options["server.address"]) == (False, "127.0.0.1")
    assert options["server.allowedHosts"] == ["localhost", "127.0.0.1"]
    assert f"http://localhost:{options['server.port']}" in capsys.readouterr().out


def test_host_prints_the_address_and_a_qr_code(started, capsys):
    assert run("wor", "--host") == 0
    [(chosen, options)] = started
    assert chosen.shared
    assert "192.0.2.7" in options["server.allowedHosts"]
    printed = capsys.readouterr().out
    assert f"http://192.0.2.7:{options['server.port']}" in printed
    assert "█" in printed


def test_a_date_becomes_the_usual_edition(started, capsys):
    assert run("wor", "--as-of", "1900-01-01", "--json") == 0
    assert started[0][0].errata == "none"
    assert json.loads(capsys.readouterr().out)["network"] == []


def test_a_port_that_is_taken_is_named(started, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert run("--port", str(port)) == 2
    assert f"port {port} is taken" in capsys.readouterr().err
    assert not started


@pytest.mark.parametrize("arguments", [["no-such-book"], ["--errata", "none"]])
def test_a_bad_book_starts_nothing(started, arguments):
    assert run(*arguments) == 2
    assert not started
