"""A small book that uses every part of the language, and ways to edit its export as a person would."""

from functools import cache

import pyoxigraph

from rulewright.ontology.editions.build import read_edition
from rulewright.ontology.language.parser.book_parser import parse_book
from rulewright.ontology.model.book import Book
from rulewright.ontology.model.rulebook import Edition
from rulewright.ontology.owl.mapping.write_graph import write_graph
from rulewright.ontology.owl.rdf.graph import PREFIXES, Graph
from rulewright.ontology.owl.rdf.serialization import Syntax, parse_graph, serialize_graph

RULES = """---
title: Fenland
author: A model
---
Before the rules.
## [1] Terms
```rules
Foot is a kind of Unit
Horse is a kind of Unit
Shooter is a kind of Unit
Lancer is a kind of Horse
Dragoon is a kind of Horse, Shooter
Camel is a kind of Unit
Banner is a kind of Thing
nothing is both Foot and Horse
Horse is also called riders
Shaken is a state
Routed is a kind of Shaken
Exempt is a state
Exempt is derived
Fen is a kind of Terrain
Hill is a kind of Terrain
Shelter is a kind of Modifier
Reeds is a Shelter worth -1 to shooting, x2/3 to melee
only the best Shelter counts
Impetus is a modifier worth +2 to melee
Help is a modifier to melee
relation: a Unit is in a Terrain (at most one)
relation: a Unit charges a Unit
relation: a Unit is beside a Unit (symmetric)
number: the strength of a Unit
number: the distance from a Unit to a Unit (symmetric)
number: the hour
scale: Nerve is Bold, Steady, Timid
number: the nerve of a Unit (on the Nerve scale)
action: a Unit may enter a Terrain
action: a Unit may rally
event: a Unit rolls a number to rally (does rally)
event: a Unit flees
impossible: a Camel is in a Fen
```
## [2] Charging
Horse that charge have "Impetus" & <<more>>.
```rules
page 4
rule impetus:
  if a Horse (attacker) charges a Unit (defender)
  then the attacker gets Impetus against the defender
rule mire overrides impetus:
  if a Unit (attacker) charges a Unit (defender)
  and the defender is in a Fen or a Hill
  unless the attacker is Exempt
  then the attacker does not get Impetus against the defender
doubtful whether a Camel may enter a Hill: the text is silent.
```
```example
title: Into the fen
knights is a Horse
knights charges eels
does knights get Impetus? yes
```
### [2.1] Help
| Range | Bonus |
|---|---|
| up to 2 | 2 |
| over 2 | 1/2 |

```rules
assumed
table: Reach
rule help:
  if a Unit (friend) is beside a Unit (fighter)
  and the nerve of the friend is better than Timid
  and count(a Unit (other) where the other is beside the fighter) is at most max(1, the hour / 2)
  then the fighter gets Help worth the Bonus in Reach for the distance from the friend to the fighter
rule worn:
  if the shooting total of a Unit is at least 9
  then the Unit is Exempt
rule fresh:
  if a Unit (friend) is Routed
  then reeds does not apply at all
```
## [3] Ground
```rules
Ford is a kind of Fen
rule reeds:
  if a Unit is in a Fen
  then the Unit gets Reeds
rule heavy: a Horse may not enter a Fen
```
## [4] Flight
```rules
rule rally:
  when a Routed Unit rolls a number (roll) to rally
  and the roll is less than 3
  then the Unit flees
rule flight:
  when a Unit flees
  then the strength of the Unit goes down by 1
accept dead-rule worn (3fa2c1): kept for the scenarios
```
"""

ERRATA = """---
title: First errata
date: 1990-05-01
---
## [E1] Firmer ground
```rules
replaces [3]
Dyke is a kind of Hill
Camel is a kind of Horse
rule reeds:
  if a Foot is in a Fen
  then the Foot gets Reeds
rule light: a Horse may enter a Fen
```
## [E2] Names
```rules
renames Hill to Knoll
renames charges to attacks
rule climb: a Foot may enter a Knoll
```
## [E3] Wording
```rules
replaces "that charge" with "which charge" in [2]
```
"""
FILES = {"rules.md": RULES, "errata/first.md": ERRATA}
HEADER = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items()) + (
    "@prefix book: <urn:rulewright:book:fenland#> .\n@prefix : <http://example.org/zoo#> .\n"
)


@cache
def fenland() -> Book:
    return parse_book(FILES, folder="/home/someone/games")


@cache
def exported(errata: str = "all", syntax: Syntax = "turtle") -> bytes:
    book = fenland()
    return serialize_graph(write_graph(book, read_edition(book, Edition(errata))), syntax)


def edited_turtle(add: str = "", delete: str = "", errata: str = "all") -> bytes:
    """The export with the Turtle of `add` put in, and what matches the SPARQL pattern `delete` taken out."""
    data = exported(errata)
    if delete:
        store = pyoxigraph.Store()
        store.load(data, pyoxigraph.RdfFormat.TURTLE)
        size = len(store)
        store.update(f"DELETE WHERE {{ {delete} }}", prefixes=PREFIXES | {"book": "urn:rulewright:book:fenland#"})
        assert len(store) < size, "the edit matches nothing"
        data = store.dump(format=pyoxigraph.RdfFormat.N_TRIPLES, from_graph=pyoxigraph.DefaultGraph())
    return data + (HEADER + add).encode()


def edited(add: str = "", delete: str = "", errata: str = "all") -> Graph:
    return parse_graph(edited_turtle(add, delete, errata), "fenland.ttl")


def foreign(turtle: str) -> Graph:
    return parse_graph((HEADER + turtle).encode(), "zoo.ttl")
