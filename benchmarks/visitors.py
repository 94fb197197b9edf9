"""Eight visitors ask at once, each in a browser of their own: how long until the last of them sees a verdict?

`python -m benchmarks.visitors [COMMAND…]` times one command alone, by default this checkout's.
The browsers share the machine with the server, so their own work is part of every figure.
"""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from playwright.async_api import Browser, Page, async_playwright

VISITORS = 8
_PATIENCE_MS = 300_000
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
# The page itself notes when the verdict arrives, so that no time is lost in asking it.
_WATCH = """() => { window.verdict = new Promise(arrived => {
    const watcher = new MutationObserver(() => {
        const word = document.querySelector('.verdict .word');
        if (word) { watcher.disconnect(); arrived([Date.now() / 1000, word.textContent]); }
    });
    watcher.observe(document.body, {childList: true, subtree: true});
}) }"""


@dataclass(frozen=True)
class Table:
    book: str
    question: str
    given: tuple[str, ...]


@dataclass(frozen=True)
class Rush:
    """From the moment that all ask: the seconds to the last verdict, and to the last page that is whole."""

    last_verdict: float
    last_page: float
    verdicts: tuple[str, ...]


def club_tables(folder: Path) -> list[Table]:
    """A table's first line is `# Ask: QUESTION`."""
    tables = []
    for path in sorted(folder.glob("*-club.txt")):
        first, *given = path.read_text(encoding="utf-8").strip().splitlines()
        tables.append(Table(path.name.removesuffix("-club.txt"), first.removeprefix("# Ask:").strip(), tuple(given)))
    return tables


def eight_visitors(command: Sequence[str], tables: Sequence[Table], rounds: int = 1) -> Rush:
    """Start `command ui` with an empty cache, and give the median of `rounds`. Compare `verdicts` between commands.

    Each visitor has their table on show and their question typed. Then all press Enter. No two visitors or rounds
    have the same link, so none is served an answer that was kept from another.
    """
    with _served(command) as address:
        rushes = asyncio.run(_rushes(address, tables, rounds))
    return Rush(median(r.last_verdict for r in rushes), median(r.last_page for r in rushes), rushes[0].verdicts)


async def _rushes(address: str, tables: Sequence[Table], rounds: int) -> list[Rush]:
    path = next(filter(None, map(shutil.which, _BROWSERS)), None)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        return [await _rush(browser, address, tables, each) for each in range(rounds)]


async def _rush(browser: Browser, address: str, tables: Sequence[Table], round_: int) -> Rush:
    pages = [await _seated(browser, address, tables[n % len(tables)], f"{round_}.{n}") for n in range(VISITORS)]
    start = time.time()
    await asyncio.gather(*(page.keyboard.press("Enter") for page in pages))
    waits = asyncio.gather(*(page.evaluate("window.verdict") for page in pages))
    arrivals = await asyncio.wait_for(waits, _PATIENCE_MS / 1000)
    await asyncio.gather(*map(_settled, pages))
    whole = time.time() - start
    for page in pages:
        await page.context.close()
    return Rush(max(at for at, _ in arrivals) - start, whole, tuple(word for _, word in arrivals))


async def _seated(browser: Browser, address: str, table: Table, visitor: str) -> Page:
    page = await browser.new_page(viewport={"width": 390, "height": 844})
    page.set_default_timeout(_PATIENCE_MS)
    await page.goto(f"{address}/?{urlencode({'book': table.book, 'given': [f'# {visitor}', *table.given]}, True)}")
    await page.locator(".st-key-summary").wait_for()
    await _settled(page)
    await page.locator(".st-key-question input").fill(table.question)
    await page.evaluate(_WATCH)
    return page


async def _settled(page: Page) -> None:
    await page.locator("[data-test-script-state=notRunning]").wait_for()


@contextmanager
def _served(command: Sequence[str]) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"RULEWRIGHT_CACHE": cache}
        arguments = [*command, "ui", "--port", str(port)]
        with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, env=environment) as server:
            try:
                while not _answers(port):
                    if server.poll() is not None:
                        raise subprocess.CalledProcessError(server.returncode, arguments)
                    time.sleep(0.1)
                yield f"http://127.0.0.1:{port}"
            finally:
                server.kill()


def _answers(port: int) -> bool:
    with socket.socket() as trial:
        return trial.connect_ex(("127.0.0.1", port)) == 0


if __name__ == "__main__":
    own = [str(Path(sys.executable).with_name("rulewright"))]
    print(eight_visitors(sys.argv[1:] or own, club_tables(Path(__file__).with_name("cases"))))
