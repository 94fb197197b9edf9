"""Small books for the tests of `check` and `interactions`."""

from rulewright.queries import open_files

TERMS = """
Infantry is a kind of Unit
Cavalry is a kind of Unit
Woods is a kind of Terrain
relation: a Unit is in a Terrain
"""


def clause(heading, logic="", text="", level=2):
    return f"{'#' * level} {heading}\n{text}\n" + (f"```rules\n{logic}\n```\n" if logic else "")


def book(*clauses, entries=(), errata="all"):
    files = {"rules.md": clause("[1] Words", TERMS) + "".join(clauses)}
    return open_files(files | ({"errata/sheet.md": "".join(entries)} if entries else {}), errata=errata)
