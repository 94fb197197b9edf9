"""PDF files: the place, size and weight of each letter, and the tables that have ruled lines."""

import io
import logging
import re
import zlib
from collections.abc import Iterable, Sequence
from itertools import groupby
from statistics import median
from typing import Any

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError, PDFPasswordIncorrect
from pdfplumber.page import Page

from rulewright.ontology import limits
from rulewright.ontology.errors import InputError, Place, refuse
from rulewright.ontology.importer import inline_markup
from rulewright.ontology.importer.blocks import Document, Note, Progress, too_large
from rulewright.ontology.importer.inline_markup import Run
from rulewright.ontology.importer.readers.columns import Piece
from rulewright.ontology.importer.readers.page_layout import add_pages

_Letter = dict[str, Any]
_MOST_RULED_LINES = 600
_OCR = "run it through an OCR program such as OCRmyPDF, and import the result"

# pdfminer logs every oddity of a file that it goes on to read well.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())
logging.getLogger("pdfplumber").addHandler(logging.NullHandler())


def read_pdf(data: bytes, name: str, progress: Progress, *, errata: bool = False) -> Document:
    _check_unpacked_size(data, name)
    document = Document()
    pages: list[list[Piece]] = []
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            if len(pdf.pages) > limits.IMPORTED_PAGES:
                raise too_large(f"{limits.IMPORTED_PAGES:,} pages", name)
            title = pdf.metadata.get("Title")
            if isinstance(title, str) and not re.search(r"\.\w{3,4}$|^untitled|^\(|^Microsoft", title, re.IGNORECASE):
                document.title = title
            for page in pdf.pages:
                progress(f"Reading {name}", len(pages), len(pdf.pages))
                pages.append(_read_page(page, name, document))
                page.close()
    except InputError:
        raise
    except Exception as error:  # A damaged file makes pdfminer raise nearly any of Python's own errors.
        if any(isinstance(each, PDFPasswordIncorrect | PDFEncryptionError) for each in (error, *error.args)):
            raise refuse("locked", "this PDF needs a password", Place(name), "save a copy without one") from None
        raise refuse("damaged", "this PDF is damaged and cannot be read", Place(name), "save it again") from None
    blank = [str(at) for at, page in enumerate(pages, 1) if not page]
    if len(blank) == len(pages):
        raise refuse("no-text", "this PDF has no text in it: it looks like a scan", Place(name), _OCR)
    if blank:
        message = f"no text on page {', '.join(blank)} of the file; if that is a scan, {_OCR}"
        document.notes.append(Note("no-text", message, Place(name)))
    add_pages(document, pages, name, errata=errata)
    return document


def _check_unpacked_size(data: bytes, name: str) -> None:
    """pdfminer unpacks a stream whole, so measure the streams first. It never unpacks a picture."""
    room = limits.UNPACKED_BYTES
    for found in re.finditer(rb"(?<!end)stream\r?\n", data):
        head = data[max(0, found.start() - 600) : found.start()].rpartition(b" obj")[2]
        if re.search(rb"/Subtype\s*/Image", head):
            continue
        packed: bytes | memoryview = memoryview(data)[found.end() :]
        for _ in range(min(head.count(b"/Fl"), limits.NESTING)):
            unpacker, parts, size = zlib.decompressobj(), [], 0
            try:
                for at in range(0, len(packed), 4096):
                    parts.append(unpacker.decompress(packed[at : at + 4096]))
                    size += len(parts[-1])
                    if size > min(room, limits.MARKUP_BYTES):
                        raise too_large(f"{limits.MARKUP_BYTES >> 20} MB, unpacked,", name)
                    if unpacker.eof:
                        break
            except zlib.error:
                pass
            room -= size
            packed = b"".join(parts)


def _read_page(page: Page, name: str, document: Document) -> list[Piece]:
    letters = list({(c["text"], round(c["x0"]), round(c["top"])): c for c in page.chars}.values())
    unmapped = sum(c["text"].startswith("(cid:") for c in letters)
    if unmapped:
        message = f"{unmapped} letters on page {page.page_number} of the file have no known meaning, and show as �"
        document.notes.append(Note("unreadable", message, Place(name)))
    upright = [c for c in letters if c["upright"] and abs(c["matrix"][1]) <= 0.2 * abs(c["matrix"][0])]
    kept = set(map(id, upright))
    sideways = "".join(c["text"] for c in letters if id(c) not in kept)
    document.leave_out("sideways", "text that is printed sideways", Place(name), inline_markup.clean(sideways))
    tables = []
    if upright and 4 <= len(page.edges) <= _MOST_RULED_LINES:
        for found in page.find_tables():
            cells = [[[c for c in upright if box and _within(c, box)] for box in row.cells] for row in found.rows]
            filled = [[cell for cell in row if cell] for row in cells]
            if sum(len(row) > 1 for row in filled) > 1 and all(len(cell) < 600 for row in cells for cell in row):
                text = inline_markup.table([[_cell_text(cell) for cell in row] for row in cells])
                tables.append(Piece((), found.bbox[0], found.bbox[2], found.bbox[1], 10, text))
                taken = {id(c) for row in cells for cell in row for c in cell}
                upright = [c for c in upright if id(c) not in taken]
    return [piece for piece in _pieces(upright) if piece.words] + tables


def _within(letter: _Letter, box: Sequence[float]) -> bool:
    across, down = (letter["x0"] + letter["x1"]) / 2, (letter["top"] + letter["bottom"]) / 2
    return bool(box[0] <= across < box[2] and box[1] <= down < box[3])


def _cell_text(letters: Iterable[_Letter]) -> str:
    return " ".join(inline_markup.from_runs(piece.runs) for piece in _pieces(letters))


def _pieces(letters: Iterable[_Letter]) -> list[Piece]:
    """Letters in the order that they were drawn, joined while each follows the last closely."""
    groups: list[list[_Letter]] = []
    spaced = False
    for letter in letters:
        if not letter["text"].strip():
            spaced = True
            continue
        last = groups[-1][-1] if groups else None
        size = max(letter["size"], last["size"], 1) if last else 1
        gap = (letter["x0"] - last["x1"]) / size if last else 0
        if last and -0.6 < gap < 0.95 and abs(letter["bottom"] - last["bottom"]) < 0.55 * size:
            if gap > 0.17 or (spaced and gap > 0.03):
                groups[-1].append({**last, "text": " "})
            groups[-1].append(letter)
        else:
            groups.append([letter])
        spaced = False
    return [_piece(group) for group in groups]


def _piece(letters: Sequence[_Letter]) -> Piece:
    runs = []
    for font, same in groupby(letters, key=lambda letter: str(letter["fontname"]).lower()):
        text = inline_markup.clean(re.sub(r"\(cid:\d+\)", "\ufffd", "".join(letter["text"] for letter in same)))
        runs.append(
            Run(text, bool(re.search("bold|black|heavy|demi|cmbx", font)), bool(re.search("ital|obli|-it$", font)))
        )
    size = max(1.0, median(letter["size"] for letter in letters))
    bottom = median(letter["bottom"] for letter in letters)
    return Piece(tuple(runs), letters[0]["x0"], letters[-1]["x1"], bottom - size, size)
