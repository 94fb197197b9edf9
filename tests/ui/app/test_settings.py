"""The server takes no Streamlit settings but its own."""

import http.server
import threading

import pytest

from tests.ui.app import driving


@pytest.fixture
def stranger():
    """The address of another server on this machine, and the paths that it is asked for."""
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_settings_in_folders_and_variables_are_ignored(browser, stranger, tmp_path, monkeypatch):
    address, asked = stranger
    settings = {
        "book": f'[theme]\nbase = "{address}/theme.toml"\nfont = "Odd:{address}/font.css"\n',
        "home": f'[server]\nsslCertFile = "absent.pem"\ncorsAllowedOrigins = ["{address}"]\n',
    }
    for folder, text in settings.items():
        (tmp_path / folder / ".streamlit").mkdir(parents=True)
        (tmp_path / folder / ".streamlit" / "config.toml").write_text(text)
    monkeypatch.chdir(tmp_path / "book")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("STREAMLIT_SERVER_SSL_KEY_FILE", "absent.key")
    monkeypatch.setenv("STREAMLIT_THEME_HEADING_FONT", f"Odd:{address}/heading.css")
    with driving.served() as app:
        visitor = driving.Visitor(browser, app)
        visitor.open()
        visitor.context.close()
    assert (asked, visitor.outside) == ([], [])
