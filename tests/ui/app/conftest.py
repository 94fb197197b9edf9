from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from rulewright.ui.app import settings
from tests.ui.app import driving

AWKWARD_BOOK = Path(__file__).with_name("awkward")


@pytest.fixture(autouse=True)
def own_drafts(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("RULEWRIGHT_DRAFTS", str(tmp_path_factory.mktemp("drafts")))


@pytest.fixture
def host(monkeypatch):
    """For AppTest: `host(book=path, shared=True)` stands for the command's arguments."""

    def choose(book=None, **chosen):
        monkeypatch.setattr(settings, "current", settings.Hosting(book and str(book), **chosen))

    return choose


@pytest.fixture(scope="session")
def browser():
    path = driving.find_browser()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=driving.BROWSER_FLAGS)


@pytest.fixture(scope="session")
def server(browser):
    """One server for all: the bundled books, and as `book=local` one whose text is full of markup."""
    with driving.served(AWKWARD_BOOK) as address:
        yield address


@pytest.fixture
def visitor(browser, server):
    """A phone. The test fails if it asks for anything that is not on the server."""
    phone = driving.Visitor(browser, server)
    yield phone
    phone.context.close()
    assert phone.outside == []
