"""Fuzz the two imports with atheris: `python fuzz/imports.py book|errata|html|word|pdf -max_total_time=120`.

Any error but InputError is a crash. So is Markdown that does not load, or loads with other clauses than were reported.
"""

import contextlib
import sys
from functools import cache
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rulewright.ontology.importer"]):
    from rulewright.queries.authoring.imports import import_book, import_errata

sys.path.insert(0, str(Path(__file__).parents[1]))

from rulewright.ontology.editions.build import read_edition
from rulewright.ontology.errors import InputError
from rulewright.ontology.language.parser.book_parser import parse_book
from rulewright.ontology.model.rulebook import Edition
from rulewright.queries import open_files
from tests.ontology.importer import making, test_errata, test_text

# Random bytes seldom spell an erratum, so most bytes pick a piece of a real one.
ERRATA = [each[0] for each in test_errata.CHANGES] + [test_errata.BOTH, "Q: May 4.1 be?\nA: No.", "111.01 (Omission)"]
PROSE = [
    test_text.CASES,
    *test_text.TRAPS,
    "Contents\n1.0 Setup .... 2\n\f3\n<!-- page 4 -->\n## 100. A\n| a | b |\n|-|-|",
]
TAGS = ["p", "h1", "h2", "ul", "ol", "li", "table", "tr", "td", "th", "b", "i", "br", "pre", "nav", "s", "div", "title"]
HTML = [*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), '<p style="position:absolute;top:9pt;left:9pt">']
WORD = [
    f"<w:p><w:pPr>{style}</w:pPr><w:r>{mark}<w:t>{words}</w:t></w:r></w:p>"
    for style in ("", '<w:pStyle w:val="Heading1"/>', '<w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>')
    for mark in ("", "<w:rPr><w:b/></w:rPr>", "<w:br/>", "<w:lastRenderedPageBreak/>")
    for words in ("", "1.1", "Roads", "# Foot move.")
]
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="1"><w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)
BOOK = open_files({"book.md": test_errata.BOOK})
# These codes blame the source. Any other means that the import wrote Markdown which does not load.
REFUSALS = {"no-text", "no-entries", "too-large", "damaged", "entities", "not-text", "unknown-format", "locked"}


@cache
def pools_of(*sources: str) -> tuple[list[str], ...]:
    lines = sorted({line + "\n" for source in sources for line in source.split("\n")})
    words = sorted({word + " " for source in sources for word in source.split()})
    marks = [*map(chr, range(9, 127)), *"“”‘’…–—•İſ²٣½\xad\u2028", "\n\n"]
    return [each + "\n\n" for each in sources], lines, words, words, marks


def spelt(data: bytes, sources: list[str]) -> str:
    """Text from pairs of bytes: a whole source, a line or a word of one, or a single character."""
    pools = pools_of(*sources)
    return "".join(
        (pool := pools[first % 5])[(first // 5 * 256 + second) % len(pool)]
        for first, second in zip(data[::2], data[1::2], strict=False)
    )


def source(target: str, data: bytes) -> tuple[str, bytes]:
    if target == "html":
        return "a.html", spelt(data, HTML + PROSE[:1]).encode()
    if target == "word":
        body = "".join(
            WORD[byte]
            if byte < len(WORD)
            else f"<w:tbl><w:tr>{f'<w:tc>{WORD[byte % 48]}</w:tc>' * (byte % 3)}</w:tr></w:tbl>"
            for byte in data
        )
        return "a.docx", damaged(making.word(body, numbering=NUMBERING), data)
    if target == "pdf":
        lines = test_text.CASES.splitlines()
        marks = zip(data[::3], data[1::3], data[2::3], strict=False)
        drawn = [making.text(x % 8 * 70, y * 3, lines[z % len(lines)], z // 16, x > 200) for x, y, z in marks]
        return "a.pdf", damaged(making.pdf(["".join(drawn[::2]), "".join(drawn[1::2])]), data)
    return "a.md" if len(data) % 2 else "a.txt", spelt(data, ERRATA + PROSE * (target == "book")).encode()


def damaged(file: bytes, data: bytes) -> bytes:
    """One file in four has a byte changed."""
    if len(data) < 4 or data[-1] % 4:
        return file
    at = int.from_bytes(data[-3:-1]) % len(file)
    return file[:at] + data[-4:-3] + file[at + 1 :]


def try_one(target: str, data: bytes) -> None:
    file = source(target, data)
    try:
        result = import_errata([file], BOOK, name="e.md") if target == "errata" else import_book([file])
    except InputError as error:
        if not {each.code for each in error.diagnostics} <= REFUSALS:
            raise
        return
    if target == "errata":
        book = parse_book({"book.md": test_errata.BOOK, "errata/e.md": result.files["e.md"]})
    else:
        book = parse_book(result.files)
        headings = sum(
            line.startswith("#") and "] " in f"{line} " for line in result.files.get("book.md", "").split("\n")
        )
        assert len(book.clauses) <= headings or "book.md" not in result.files
    assert [each.id for each in book.entries] == [each.id for each in result.entries if each.id]
    missing = {each.entry for each in read_edition(book, Edition()).changes if each.outcome == "no-target"}
    assert missing == {each.id for each in result.entries if each.status == "open"}


if __name__ == "__main__":
    chosen = sys.argv.pop(1)

    def one(data: bytes) -> None:
        try:
            try_one(chosen, data)
        except Exception:
            with contextlib.suppress(Exception):
                print(source(chosen, data))
            raise

    atheris.Setup(sys.argv, one)
    atheris.Fuzz()
