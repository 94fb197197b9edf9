"""Starts the app with the given command, and has a browser get a ruling from it."""

import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.ui.app import driving

with driving.served(program=[sys.argv[1]]) as address, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=driving.find_browser(), args=driving.BROWSER_FLAGS)
    visitor = driving.Visitor(browser, address)
    page = visitor.open("ruling", book="wor", given=["knights assaults billmen", "billmen defends farm"])
    expect(page.get_by_text("p46").first).to_be_visible(timeout=60_000)
    if visitor.outside:
        sys.exit(f"the app asked for {visitor.outside}")
