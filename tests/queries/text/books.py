"""A small book on which every kind of entry has been at work."""

from rulewright.queries import open_files

RULES = """---
title: Saltmarsh
author: A model
licence: CC-BY-SA-4.0
covers: Fighting on the coast
---
Start with [2].
## [1] Terms
```rules
Foot is a kind of Unit
Horse is a kind of Unit
nothing is both Foot and Horse
Horse is also called riders
Shaken is a state
Routed is a kind of Shaken
Dune is a kind of Terrain
Ground Bonus is a kind of Modifier
Height is a Ground Bonus worth +1 to melee
only the best Ground Bonus counts
Impetus is a modifier worth +2 to melee
Dread is a modifier to melee
relation: a Unit is in a Terrain (at most one)
relation: a Unit charges a Unit
action: a Unit may enter a Terrain
event: a Unit flees
```
## [2] Charging
Horse that charge have *Impetus*; but see [3.1], [4], [5] and [9.9]. Write `[5]` on the counter.
```rules
page 7
rule impetus:
  if a Horse (attacker) charges a Unit (defender)
  then the attacker gets Impetus
rule dread:
  if a Horse (attacker) charges a Unit (defender)
  then the defender gets Dread
```
```example
title: A plain charge
knights is a Horse
knights charges levy
does knights get Impetus? yes
```
## [3] Creeks
```rules
Creek is a kind of Terrain
Sluice is a kind of Creek
rule no-wading: a Horse may not enter a Creek
```
### [3.1] Mud
Mud in a creek breaks up a charge.
```rules
rule mud overrides impetus:
  if a Unit (attacker) charges a Unit (defender)
  and the defender is in a Creek
  then the attacker does not get Impetus
```
## [4] Dunes
Troops on a dune stand higher.
```rules
page 9
rule height:
  if a Unit is in a Dune
  then the Unit gets Height
```
## [5] Flight
A unit that flees is routed after two turns.
```rules
rule flight:
  when a Unit flees
  then the Unit becomes Routed
rule bold overrides no-wading: a Routed Horse may enter a Creek
```
"""
SPRING = """---
title: Spring errata
date: 1990-04-01
---
## [S1]
Foot on a dune stand higher.
```rules
replaces [4]
rule height:
  if a Foot is in a Dune
  then the Foot gets Height
```
```example
levy is a Foot
levy is in a Dune
does levy get Height? yes; cites [S1]
```
```example
errata: none
knights is a Horse
knights is in a Dune
does knights get Height? yes
```
## [S2] No creeks
```rules
removes [3]
```
## [S3] A slip
```rules
renumbers [5] as [6]
```
## [S4] Flank charges
A charge in the flank counts too, as does one from [S1].
```rules
clarifies [2]
```
"""
AUTUMN = """---
title: Autumn errata
date: 1990-10-01
---
## [A1] Names
```rules
renames Dune to Ridge
```
## [A2] Sooner
```rules
replaces "after two turns" with "at once" in [6]
```
"""
FILES = {"rules.md": RULES, "errata/spring.md": SPRING, "errata/autumn.md": AUTUMN}
LIVE = (
    '<script>document.title = "run"</script> <img src="picture.png" onerror="document.title = 1"> '
    "![a map](picture.png) [tap](javascript:document.title=2) <javascript:document.title=3> [home](https://example.org/)"
)


def saltmarsh(errata="all"):
    return open_files(FILES, errata=errata)


def prose_book(*clauses):
    """Each clause is a number, a title and a text."""
    return open_files({"rules.md": "".join(f"## [{number}] {title}\n{text}\n\n" for number, title, text in clauses)})


def lively():
    """A book with markup wherever text can stand."""
    tag = "<img src=picture.png>"
    rules = (
        f"---\ntitle: '</title>{tag}'\nauthor: '{tag}'\n---\n{LIVE}\n\n## [1\"x] {tag}\n{LIVE}\n\n"
        f"[far]: javascript:void\n\n"
        f'| {tag} | B |\n|---|---|\n| 1 | 2 |\n\n```rules\npage "{tag}"\n"{tag}" is a modifier\ntable: Chart\n'
        f'rule r: a Unit gets "{tag}"\ndoubtful: {tag}\n```\n'
    )
    sheet = f"---\ntitle: '{tag}'\n---\n## [E1] {tag}\n{LIVE}\n```rules\nclarifies [1\"x]\n```\n"
    return open_files({"rules.md": rules, "errata/sheet.md": sheet})


def write_book(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return str(folder)
