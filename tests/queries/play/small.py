"""A small book with a conflict, gaps, a scale and an event."""

from functools import cache

from rulewright.queries import open_files

RULES = """
## [1] Terms
```rules
Infantry is a kind of Unit
Cavalry is a kind of Unit
nothing is both Infantry and Cavalry
Steady is a state
Shaken is a state
Routed is a kind of Shaken
nothing is both Steady and Shaken
Woods is a kind of Terrain
Shock is a modifier to melee
Cover is a modifier worth -1 to shooting
relation: a Unit is in a Terrain (at most one)
relation: a Unit holds a Terrain
relation: a Unit charges a Unit
relation: a Unit is beside a Unit (symmetric)
scale: Drill is Good, Poor
number: the drill of a Unit (on the Drill scale)
number: the strength of a Unit
number: the power of a Unit
number: the distance from a Unit to a Unit (symmetric)
number: the reach
action: a Unit may shoot at a Unit
event: a Unit is hit
```
## [2] Charging
Units may close with the enemy. A charge brings Shock.
```rules
rule shock: a Cavalry gets Shock
rule power: the power of a Unit is the strength of the Unit * 2
rule holding:
  if a Unit holds a Terrain
  then the Unit is in the Terrain
rule shooting:
  if the distance from a Unit (one) to a Unit (other) is at most the reach
  then the one may shoot at the other
rule hit:
  when a Unit is hit
  then the Unit becomes Shaken
  and the strength of the Unit goes down by 1
```
```example
title: Now
lancers is Cavalry
does lancers get Shock? yes
```
```example
title: Then
errata: none
lancers is Cavalry
does lancers get Shock? yes
then lancers is hit
is lancers Shaken? yes
```
## [3] Woods
```rules
rule woods overrides shock:
  if a Unit (attacker) charges a Unit (defender)
  and the defender is in a Woods
  then the attacker does not get Shock
```
## [4] Nerves
```rules
rule nerves: a Shaken Unit does not get Shock
```
"""
ERRATA = """---
title: Spring
date: 1981-04-01
---
## [E1] Woods
```rules
removes [3]
```
"""
LATER = """---
title: Autumn
date: 1981-10-01
---
## [H1] Cover
```rules
assumed
rule cover:
  if a Unit is in a Woods
  then the Unit gets Cover
```
"""


@cache
def small(errata="none"):
    return open_files({"rules.md": RULES, "errata/spring.md": ERRATA, "errata/autumn.md": LATER}, errata=errata)
