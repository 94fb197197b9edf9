"""Text that a PDF holds and a reader may never see: white or clear on the bare page, or under a white box."""

from collections.abc import Iterator
from ctypes import c_int, c_uint
from itertools import groupby
from typing import TypeAlias

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]

_Box: TypeAlias = tuple[float, float, float, float]
_MOST_OBJECTS = 20_000
_MOST_BOXES = 200


def unseen_text(page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> Iterator[str]:
    """PDFium gives a gradient as white, so this is a doubt and no proof, and any small box counts as a background."""
    objects = list(page.get_objects(textpage=text))[:_MOST_OBJECTS]
    texts = [(at, each) for at, each in enumerate(objects) if each.type == raw.FPDF_PAGEOBJ_TEXT]
    backing: list[_Box] = []
    covers: list[tuple[int, _Box]] = []
    for at, each in enumerate(objects):
        if each.type in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING):
            backing.append(_box(each))
        elif each.type == raw.FPDF_PAGEOBJ_PATH and _is_filled(each):
            box, white = _box(each), _is_white(each)
            if not white or (box[2] - box[0]) * (box[3] - box[1]) < 0.3 * page.get_width() * page.get_height():
                backing.append(box)
                if white and not raw.FPDFPageObj_HasTransparency(each) and raw.FPDFPath_CountSegments(each) <= 5:
                    covers.append((at, box))

    def is_unseen(numbered: tuple[int, pdfium.PdfObject]) -> bool:
        at, each = numbered
        mode = raw.FPDFTextObj_GetTextRenderMode(each)
        pale = mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (mode == raw.FPDF_TEXTRENDERMODE_FILL and _is_white(each))
        if not (pale or covers):
            return False
        own = _box(each)
        if any(later > at and _holds(box, own) for later, box in covers[:_MOST_BOXES]):
            return True
        return pale and len(backing) <= _MOST_BOXES and not any(_meets(box, own) for box in backing)

    for unseen, run in groupby(texts, is_unseen):
        if unseen:
            yield "".join(each.extract() for _, each in list(run)[:_MOST_BOXES])


def _box(each: pdfium.PdfObject) -> _Box:
    box: _Box = each.get_bounds()
    while (each := each.container) is not None:
        box = each.get_matrix().on_rect(*box)
    return box


def _is_filled(path: pdfium.PdfObject) -> bool:
    fill = c_int()
    raw.FPDFPath_GetDrawMode(path, fill, c_int())
    return bool(fill.value)


def _is_white(each: pdfium.PdfObject) -> bool:
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint()
    known = raw.FPDFPageObj_GetFillColor(each, red, green, blue, alpha)
    return bool(known) and (alpha.value <= 8 or min(red.value, green.value, blue.value) >= 250)


def _holds(outer: _Box, inner: _Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def _meets(one: _Box, other: _Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
