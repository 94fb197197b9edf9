"""Stamps stand in users' books, so one that a release printed must match for ever."""

from rulewright.queries import check, open_files

BOOK = """
## [1] Cover
```rules
Cavalry is a kind of Unit
Woods is a kind of Terrain
Shaken is a state
Cover is a modifier worth +1 to melee
relation: a Unit is in a Terrain
relation: a Unit faces a Unit
number: the size of a Unit
rule trees:
  if a Unit (hider) is in a Woods
  and the size of the hider is at most count(a Unit (foe) where the foe faces the hider) + 2
  unless a Cavalry (rider) faces the hider and the rider is not Shaken
  then the hider gets Cover
rule panic:
  if a Unit is Shaken or the Unit is a Cavalry
  then the Unit does not get Cover
```
"""
# As `rulewright check` printed it at commit 3074bbb.
KEPT = "## [2] Kept\n```rules\naccept contradiction panic, trees (645aa9): we dice for it\n```\n"


def findings(text):
    return {(each.kind, each.accepted) for each in check(open_files({"rules.md": text + KEPT}), bound=2).findings}


def test_a_released_stamp_matches_rules_with_variables_and_inner_bodies():
    assert findings(BOOK) == {("contradiction", "we dice for it")}


def test_it_lapses_when_the_unless_changes():
    changed = BOOK.replace("the rider is not Shaken", "the rider is Shaken")
    assert findings(changed) == {("contradiction", None), ("lapsed-acceptance", None)}
