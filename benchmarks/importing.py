"""The `import` command on a PDF of 30 pages and one of 300."""

import random
import textwrap
import zlib
from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import Row, agree, peak_megabytes, printed, run, scaling, side_by_side, versus
from benchmarks.programs import Setup

_WORDS = "a company that enters the ford halts and may not shoot until its next turn unless it has passed one test"
_CLAUSES_IN_A_COLUMN = 5


def ten_times_the_pages(setup: Setup) -> Iterator[Row]:
    commands = []
    for pages in (300, 30):
        path = setup.scratch / f"rules-{pages}.pdf"
        path.write_bytes(_pdf([_page(number) for number in range(1, pages + 1)]))
        commands.append([*setup.ours, "import", str(path), "-o", str(path.with_suffix("")), "--force"])
        report = printed(commands[-1])
        numbers = [f"{page}.{at}" for page in range(1, pages + 1) for at in range(1, 2 * _CLAUSES_IN_A_COLUMN + 1)]
        agree((report["clauses"], [note for note in report["notes"] if note["source"]]), (numbers, []), "The source")
    times = side_by_side(*(partial(run, each) for each in commands), rounds=setup.rounds(3))
    work = "A whole `import` process on a PDF of 300 pages"
    yield scaling(work, "30 pages", times[0] / times[1], peak_megabytes(commands[0]), (12, 1024), versus(*times))


def _page(number: int) -> str:
    """Two columns of numbered clauses, a ruled table, a running head and a page number."""
    dice = random.Random(number)
    lines = [(250, 760, "Hedgerow, second edition"), (300, 30, str(number))]
    for at in range(2 * _CLAUSES_IN_A_COLUMN):
        words = " ".join(dice.choices(_WORDS.split(), k=70)).capitalize()
        column, row = divmod(at, _CLAUSES_IN_A_COLUMN)
        for down, line in enumerate(textwrap.wrap(f"{number}.{at + 1} {words}.", 50)):
            lines.append((50 + 270 * column, 720 - 115 * row - 12 * down, line))
    cells = [(320 + 60 * x, 120 - 16 * y) for y in range(4) for x in range(4)]
    lines += [(x + 5, y + 4, str(dice.randint(1, 20))) for x, y in cells]
    drawn = [f"BT /R 10 Tf {x} {y} Td ({words}) Tj ET" for x, y, words in lines]
    return "\n".join(drawn + [f"{x} {y} 60 16 re S" for x, y in cells])


def _pdf(pages: list[str]) -> bytes:
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    shared = "/MediaBox [0 0 612 792] /Resources <</Font <</R <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>"
    objects = [b"<</Type /Catalog /Pages 2 0 R>>", f"<</Type /Pages /Kids [{kids}] /Count {len(pages)}>>".encode()]
    for stream in (zlib.compress(page.encode()) for page in pages):
        objects.append(f"<</Type /Page /Parent 2 0 R {shared} /Contents {len(objects) + 2} 0 R>>".encode())
        objects.append(b"<</Length %d /Filter /FlateDecode>>\nstream\n%b\nendstream" % (len(stream), stream))
    file, table, size = b"%PDF-1.4\n", b"0000000000 65535 f \n", len(objects) + 1
    for number, each in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%b\nendobj\n" % (number, each)
    end = b"trailer\n<</Size %d /Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % (size, len(file))
    return file + b"xref\n0 %d\n" % size + table + end
