"""Fuzzes the readers of books, situations and questions. Anything but an InputError is a fault.

    pip install atheris
    python fuzz/language.py book -max_total_time=300      # or: situation, question

Random bytes seldom make a sentence, so the input picks edits to real ones: words are swapped, dropped and repeated.
"""

import contextlib
import os
import re
import sys
from pathlib import Path

import atheris

os.environ["RULEWRIGHT_CACHE"] = os.devnull
with atheris.instrument_imports(include=["rulewright"]):
    from rulewright.queries import InputError, ask, open_files, ruling
    from rulewright.queries.rulings.worked_examples import worked_examples

PAGES = "".join(
    path.read_text(encoding="utf-8") for path in sorted((Path(__file__).parent.parent / "docs").glob("*.md"))
)
TEXTS = re.findall(r"(?ms)^````markdown book\n(.*?)^````$", PAGES)
EXAMPLES = [
    (opened, each) for opened in (open_files({"r.md": text}) for text in TEXTS) for each in worked_examples(opened)
]
WORDS = sorted(
    {*re.findall(r"\w+|\S", "".join(TEXTS)), "\n", "0", "known", "unknown", "½", '"', "_", "…", "derived", "detail"}
)
SHEET = '---\ndate: 1981-04-01\n---\n## [A] A\n```rules\nrenames Shaken to Unsteady\nrenumbers [1] as [9]\n```\n## [B] B\n```rules\nreplaces "1" with "2" in [9]\n```\n'  # noqa: E501


def edited(data: atheris.FuzzedDataProvider, text: str) -> str:
    parts = re.findall(r"\w+|\s+|\S", text) or [""]
    for _ in range(data.ConsumeIntInRange(0, 4)):
        at, how = data.ConsumeIntInRange(0, len(parts) - 1), data.ConsumeIntInRange(0, 5)
        word = data.PickValueInList(WORDS)
        parts[at] = (
            "",
            word,
            f"{parts[at]} {word} ",
            data.PickValueInList(parts),
            parts[at] * 2,
            data.ConsumeUnicodeNoSurrogates(3),
        )[how]
    return "".join(parts)


def book(data: atheris.FuzzedDataProvider) -> None:
    opened = open_files({"r.md": edited(data, data.PickValueInList(TEXTS)), "errata/a.md": edited(data, SHEET)})
    for example in worked_examples(opened):
        ruling(opened, example.situation)
        ask(opened, [each.question for each in example.expectations[:1]], example.situation)


def situation(data: atheris.FuzzedDataProvider) -> None:
    opened, example = data.PickValueInList(EXAMPLES)
    given = edited(data, "\n".join(example.situation))
    ruling(opened, given)
    ask(opened, data.PickValueInList(list(example.expectations)).question, given)


def question(data: atheris.FuzzedDataProvider) -> None:
    opened, example = data.PickValueInList(EXAMPLES)
    ask(opened, edited(data, data.PickValueInList(list(example.expectations)).question), example.situation)


def main() -> None:
    target = {"book": book, "situation": situation, "question": question}[sys.argv.pop(1)]

    def one(data: bytes) -> None:
        with contextlib.suppress(InputError):
            target(atheris.FuzzedDataProvider(data))

    atheris.Setup(sys.argv, one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
