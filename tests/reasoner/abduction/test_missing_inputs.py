from rulewright.queries import ask, open_files


def test_a_number_that_an_individual_cannot_have_is_not_missing():
    rules = """## [1] Pace
```rules
Woods is a kind of Terrain
number: the size of a Unit
number: the pace of a Unit
relation: a Unit is near a Thing
rule pace:
  if a Unit (first) is near a Thing (second)
  then the pace of the first is the size of the second
```
"""
    book = open_files({"rules.md": rules})
    given = ["Blue is near Ashby", "Blue is near Red", "Ashby is a Woods", "Red is a Unit"]
    [answer] = ask(book, "the pace of Blue", given, quick=True)
    assert answer.missing == ("the size of Red",)
