"""Wordings with one meaning, which the book is read again with."""

import pytest

from rulewright.ontology.language.parser.book_parser import parse_book
from rulewright.ontology.language.parser.fixes.across_rules.rule_surgery import in_one_line
from rulewright.ontology.language.printer.book_printer import axiom_line
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries import open_files
from rulewright.queries.authoring.standard_form import formatted
from tests.ontology.language.test_advice import followed
from tests.writing import clause, refusal, says

TERMS = """
Infantry, Cavalry, Artillery, General and Skirmisher are kinds of Unit
Lancer is a kind of Cavalry
Elite, Fearless are keywords
Shaken, Routed, Pinned, Hidden, Destroyed, Moved, Fired, Wounded are states
Night, Fog are states of the game
Woods, Hill, Marsh, Town, Road, River are kinds of Terrain
Army, Weapon are kinds of Thing
Rifle, Pistol are kinds of Weapon
Cover is a modifier worth -1 to shooting
Shock is a modifier worth +2 to melee
Steady is a modifier worth +1 to morale
relation: a Unit is in a Terrain (at most one)
relation: a Unit belongs to an Army (at most one)
relation: a Unit is an enemy of a Unit (symmetric)
relation: a Unit is a friend of a Unit (symmetric)
relation: a Unit is adjacent to a Unit (symmetric)
relation: a Unit can see a Unit
relation: a Unit charges a Unit
relation: a Unit shoots at a Unit
relation: a Unit carries a Weapon
action: a Unit may move
action: a Unit may charge a Unit
action: a Unit may shoot at a Unit
action: a Unit may enter a Terrain
action: a Unit may rally
event: a Unit moves
event: a Unit rallies
event: a Unit is hit
event: a Unit tests morale
event: a Unit attacks a Unit
event: a Unit enters a Terrain
event: the turn ends
event: the turn starts
number: the strength of a Unit
number: the move of a Unit
number: the range of a Unit
number: the armour of a Unit
number: the ammo of a Unit
number: the stress of a Unit
number: the points of an Army
number: the turn
number: the distance from a Unit to a Unit (symmetric)
scale: the phase is Move Phase, Fire Phase, Rally Phase
scale: the quality of a Unit is Veteran, Regular, Green
Victorious is a state of an Army
"""
# What was written, and its standard form. The head of a rule "r" with nothing else in it is left out of that.
MEANINGS = [
    ("rule r: Units that are Shaken suffer a -1 modifier to all shooting rolls", "if a Unit is Shaken then the Unit gets r to shooting worth -1"),
    ("rule r: it is not possible for Artillery to charge", "an Artillery may not charge a Unit"),
    ("rule r: it is forbidden for Cavalry to enter a Marsh", "a Cavalry may not enter a Marsh"),
    ("rule r: Woods are impassable for Cavalry and Artillery", "if a Unit is a Cavalry or the Unit is an Artillery then the Unit may not enter a Woods"),
    ("rule r: Woods provide Cover to Units in them", "if a Unit is in a Woods then the Unit gets Cover"),
    ("rule r: a General gives Steady to all friends within 6\"", "if the distance from a Unit to a General is at most 6\" and the Unit is a friend of the General then the Unit gets Steady"),
    ("rule r: a General grants +1 to morale to friendly Units within 6\"", "if the distance from a Unit to a General is at most 6\" and the Unit is a friend of the General then the Unit gets r to morale worth 1"),
    ("rule r: a Unit whose strength is reduced to zero is Destroyed", "if the strength of a Unit is at most 0 then the Unit is Destroyed"),
    ("rule r: when a Unit is hit, it suffers one stress point", "when a Unit is hit then the stress of the Unit goes up by 1"),
    ("rule r: when a Unit is hit, place a Pinned marker on it", "when a Unit is hit then the Unit becomes Pinned"),
    ("rule r: when a Unit is hit, it is now considered Pinned", "when a Unit is hit then the Unit becomes Pinned"),
    ("rule r: when a Unit rallies, all of its stress is removed", "when a Unit rallies then the stress of the Unit becomes 0"),
    ("rule r: when a Unit rallies, its stress is cleared", "when a Unit rallies then the stress of the Unit becomes 0"),
    ("rule r: when a Unit rallies, it loses the Shaken state", "when a Unit rallies then the Unit stops being Shaken"),
    ("rule r: when a Unit rallies, it is not Shaken anymore", "when a Unit rallies then the Unit stops being Shaken"),
    ("rule r: on entering a Marsh, Cavalry become Shaken", "when a Cavalry (doer) enters a Marsh then the doer becomes Shaken"),
    ("rule r: after moving, a Unit is Moved", "when a Unit (doer) moves then the doer becomes Moved"),
    ("rule r: a Unit entering a Marsh becomes Shaken", "when a Unit (doer) enters a Marsh then the doer becomes Shaken"),
    ("rule r: each time a Unit is hit it must take a morale test", "when a Unit is hit then the Unit tests morale"),
    ("rule r: at the end of the turn, Pinned is removed from all Units", "when the turn ends then a Unit stops being Pinned"),
    ("rule r: when a Unit tests morale and rolls a 1 on a D6, it becomes Routed", "when a Unit tests morale and D6 is 1 then the Unit becomes Routed"),
    ("rule r: when a Unit tests morale, roll 2D6; if the result is lower than its stress, it becomes Shaken", "when a Unit tests morale and 2D6 is less than the stress of the Unit then the Unit becomes Shaken"),
    ("rule r: when a Unit tests morale and a roll of 2D6 is under 7, it becomes Shaken", "when a Unit tests morale and 2D6 is less than 7 then the Unit becomes Shaken"),
    ("rule r: when a Unit tests morale and it rolls under its stress on 2D6, it is Shaken", "when a Unit tests morale and 2D6 is less than the stress of the Unit then the Unit becomes Shaken"),
    ("rule r: when a Unit tests morale and D6 comes up 1, it becomes Routed", "when a Unit tests morale and D6 is 1 then the Unit becomes Routed"),
    ("rule r: when a Unit tests morale and the result of a D6 is 1 or 2, it becomes Shaken", "when a Unit tests morale and D6 is at most 2 then the Unit becomes Shaken"),
    ("rule r: when a Unit tests morale and D6 + its morale modifier is below 4, it becomes Shaken", "when a Unit tests morale and D6 + the morale total of the Unit is less than 4 then the Unit becomes Shaken"),
    ("rule r: Units on a Hill get +1 to shooting", "if a Unit is in a Hill then the Unit gets r to shooting worth 1"),
    ("rule r: Units located in Woods get Cover", "if a Unit is in a Woods then the Unit gets Cover"),
    ("rule r: Units standing in a River get -1 to melee", "if a Unit is in a River then the Unit gets r to melee worth -1"),
    ("rule r: Units occupying a Town get Cover", "if a Unit is in a Town then the Unit gets Cover"),
    ("rule r: Infantry positioned inside a Town benefit from Cover", "if an Infantry is in a Town then the Infantry gets Cover"),
    ("rule r: a Unit may only shoot at targets in line of sight", "rule r-otherwise: a Unit may not shoot at a Unit\nrule r overrides r-otherwise: if a Unit can see a Unit (other) then the Unit may shoot at the other"),
    ("rule r: a Unit needs line of sight to shoot at a Unit", "if a Unit (other) is a Unit and a Unit can not see the other then the Unit may not shoot at the other"),
    ("rule r: a Unit without ammo may not shoot", "if the ammo of a Unit is at most 0 then the Unit may not shoot at a Unit (other)"),
    ("rule r: all shooting is at -1 at Night", "if a Night is Night then a Unit gets r to shooting worth -1"),
    ("rule r: if it's Night, the range of a Unit is 6\"", "if a Night is Night then the range of a Unit is 6\""),
    ("rule r: Cavalry get Shock on the charge", "if a Cavalry charges a Unit then the Cavalry gets Shock"),
    ("rule r: Elite Units get a bonus of 1 to morale", "an Elite Unit gets r to morale worth 1"),
    ("rule r: Shaken Units get a penalty of 1 to melee", "a Shaken Unit gets r to melee worth -1"),
    ("rule r: Shaken Units suffer a penalty of two to shooting", "a Shaken Unit gets r to shooting worth -2"),
    ("rule r: Shaken Units have their melee reduced by 1", "a Shaken Unit gets r to melee worth -1"),
    ("rule r: Infantry: move 6\", range 12\"", "then the move of an Infantry is 6\" and the range of the Infantry is 12\""),
    ("rule r: Infantry may move 6\" per turn", "the move of an Infantry is 6\""),
    ("rule r: Cavalry move at 12\"", "the move of a Cavalry is 12\""),
    ("rule r: Units armed with a Rifle have a range of 24\"", "if a Unit carries a Rifle then the range of the Unit is 24\""),
    ("rule r: every Unit begins with 4 strength", "the strength of a Unit starts at 4"),
    ("rule r: every Unit begins the game with 0 stress", "the stress of a Unit starts at 0"),
    ("rule r: all Units start out Regular", "the quality of a Unit starts at Regular"),
    ("rule r: the starting strength of a Unit is 4", "the strength of a Unit starts at 4"),
    ("rule r: a Unit having at least 3 stress is Shaken", "if the stress of a Unit is at least 3 then the Unit is Shaken"),
    ("rule r: a Unit below 2 strength is Shaken", "if the strength of a Unit is less than 2 then the Unit is Shaken"),
    ("rule r: Routed Units are required to move", "a Routed Unit must move"),
    ("rule r: Pinned Units are prohibited from moving", "a Pinned Unit may not move"),
    ("rule r: Pinned Units are prevented from moving or charging", "then a Pinned Unit may not move and the Pinned Unit may not charge a Unit (other)"),
    ("rule r: Pinned prevents a Unit from moving", "a Pinned Unit may not move"),
    ("rule r: Cavalry are the only Units that may charge", "rule r-otherwise: a Unit may not charge a Unit (other)\nrule r overrides r-otherwise: a Cavalry may charge a Unit"),
    ("rule r: all Units apart from Artillery may charge", "if a Unit is not an Artillery then the Unit may charge a Unit (other)"),
    ("rule r: Units may charge, except for Artillery", "if a Unit is not an Artillery then the Unit may charge a Unit (other)"),
    ("rule r: Units (except Artillery) may charge", "if a Unit is not an Artillery then the Unit may charge a Unit (other)"),
    ("rule r: Units, excluding Artillery, may charge", "if a Unit is not an Artillery then the Unit may charge a Unit (other)"),
    ("Tank is a Unit", "Tank is a kind of Unit"),
    ("Hussar: kind of Cavalry", "Hussar is a kind of Cavalry"),
    ("Hussar extends Cavalry", "Hussar is a kind of Cavalry"),
    ("Swamp is Terrain", "Swamp is a kind of Terrain"),
    ("Bridge is a terrain type", "Bridge is a kind of Terrain"),
    ("Stunned is a Unit state", "Stunned is a state"),
    ("Rain is a game state", "Rain is a state of a Game\nGame is a kind of Thing"),
    ("Burning is a state for Towns", "Burning is a state of a Town"),
    ("Burning is a state that a Town can have", "Burning is a state of a Town"),
    ("a Unit cannot be Infantry and Cavalry at the same time", "nothing is both Infantry and Cavalry"),
    ("Flank is a modifier worth +2 melee", "Flank is a modifier worth +2 to melee"),
    ("Flank is a modifier worth +2 in melee", "Flank is a modifier worth +2 to melee"),
    ("Flank is a melee modifier worth +2", "Flank is a modifier worth +2 to melee"),
    ("relation: Unit supports Unit", "relation: a Unit supports a Unit"),
    ("relation: Units support Units", "relation: a Unit supports a Unit"),
    ("relation: a Unit tows a Unit (max one)", "relation: a Unit tows a Unit (at most one)"),
    ("action: Units may dig in", "action: a Unit may dig in"),
    ("action: a Unit digs in", "action: a Unit may dig in"),
    ("scale: Morale is Good > Fair > Poor", "scale: Morale is Good, Fair, Poor"),
    ("scale: Morale: Good, Fair, Poor", "scale: Morale is Good, Fair, Poor"),
    ("the strength of a Unit starts at 4 by default", "rule starting strength of a Unit: the strength of a Unit starts at 4"),
    ("Units start with 4 strength", "rule starting strength of a Unit: the strength of a Unit starts at 4"),
    ("the turn starts on 1", "rule starting turn: the turn starts at 1"),
    ("rule r:\n  if a Unit is Shaken\n  and is in Woods\n  then it gets Cover", "if a Unit is Shaken and the Unit is in a Woods then the Unit gets Cover"),
    ("rule r:\n  given a Unit\n  if it is Shaken\n  then it gets Cover", "if a Unit is a Unit and the Unit is Shaken then the Unit gets Cover"),
    ("rule r:\n  if a Unit is Shaken\n  if it is in Woods\n  then it gets Cover", "if a Unit is Shaken and the Unit is in a Woods then the Unit gets Cover"),
    ("rule r:\n  when a Unit is hit\n  roll a D6\n  if the roll is 5 or more\n  then it becomes Pinned", "when a Unit is hit let the roll be D6 and the roll is at least 5 then the Unit becomes Pinned"),
    ("rule r:\n  when a Unit is hit\n  and roll D6 >= 5\n  then it becomes Pinned", "when a Unit is hit and D6 is at least 5 then the Unit becomes Pinned"),
    ("rule r:\n  when a Unit (u) is hit\n  then u.strength = u.strength - 1", "when a Unit (u) is hit then the strength of the u becomes the strength of the u - 1"),
    ("rule r:\n  when a Unit (u) is hit\n  then decrement the strength of u", "when a Unit (u) is hit then the strength of the u goes down by 1"),
    ("rule r:\n  when a Unit (u) is hit\n  then increment u's stress", "when a Unit (u) is hit then the stress of the u goes up by 1"),
    ("rule r:\n  when a Unit (u) is hit\n  then set u to Shaken", "when a Unit (u) is hit then the u becomes Shaken"),
    ("rule r:\n  when a Unit (u) rallies\n  then clear Shaken on u", "when a Unit (u) rallies then the u stops being Shaken"),
    ("rule r:\n  when a Unit u is hit\n  then u becomes Shaken", "when a Unit (u) is hit then the u becomes Shaken"),
    ("rule r:\n  if a Unit A charges a Unit B\n  then A gets Shock against B", "if a Unit (one) charges a Unit (b) then the one gets Shock against the b"),
    ("rule r:\n  if the attacker charges the defender\n  and the defender is Shaken\n  then the attacker gets Shock", "if a Unit (attacker) charges a Unit (defender) and the defender is Shaken then the attacker gets Shock"),
    ("rule r:\n  if a Unit charges another Unit\n  and the second Unit is Shaken\n  then the first Unit gets Shock", "if a Unit (first) charges a Unit (second) and the second is Shaken then the first gets Shock"),
    ("rule r:\n  if a Unit charges another Unit\n  and the other Unit is Shaken\n  then the charging Unit gets Shock", "if a Unit (first) charges a Unit (second) and the second is Shaken then the first gets Shock"),
    ("rule r:\n  if a Unit shoots at another Unit\n  and the target Unit is in Woods\n  then the shooting Unit gets -1 to shooting", "if a Unit (first) shoots at a Unit (second) and the second is in a Woods then the first gets r to shooting worth -1"),
    ("rule r:\n  if a Unit charges a Unit\n  and the latter is Shaken\n  then the former gets Shock", "if a Unit (first) charges a Unit (second) and the second is Shaken then the first gets Shock"),
    ("rule r:\n  if a Unit (attacker) charges a Unit (defender)\n  and the attacking Unit is Elite\n  then the attacker gets Shock", "if a Unit (attacker) charges a Unit (defender) and the attacker is an Elite then the attacker gets Shock"),
    ("rule r:\n  if a Unit (x) is in Woods\n  and not x is Shaken\n  then x gets Cover", "if a Unit (x) is in a Woods and the x is not Shaken then the x gets Cover"),
    ("rule r:\n  if a Unit (x) is in Woods\n  and x.quality == Veteran\n  then x gets Cover", "if a Unit (x) is in a Woods and the quality of the x is Veteran then the x gets Cover"),
    ("rule r:\n  if a Unit (x) is in Woods\n  and 2 <= the strength of x <= 4\n  then x gets Cover", "if a Unit (x) is in a Woods and the strength of the x is at least 2 and the strength of the x is at most 4 then the x gets Cover"),
    ("rule r:\n  if a Unit (x) is in Woods\n  and the strength of x in 2..4\n  then x gets Cover", "if a Unit (x) is in a Woods and the strength of the x is at least 2 and the strength of the x is at most 4 then the x gets Cover"),
    ("rule r:\n  if a Unit is Shaken\n  and there isn't a General within 6\" of it\n  then it may not rally", "if a Unit is Shaken and count(a General where the distance from the General to the Unit is at most 6\" and the General is a General) is 0 then the Unit may not rally"),
    ("rule r:\n  if a Unit is Shaken\n  and it isn't the case that it is in Woods\n  then it may not rally", "if a Unit is Shaken and the Unit is not in a Woods then the Unit may not rally"),
    ("rule r:\n  if a Unit is Shaken\n  and it's in Woods\n  then it can't rally", "if a Unit is Shaken and the Unit is in a Woods then the Unit may not rally"),
    ("rule r: at end of turn, all Units stop being Moved", "when the turn ends then a Unit stops being Moved"),
    ("rule r: Units within 1\" of each other are adjacent", "if the distance from a Unit (first) to a Unit (second) is at most 1\" then the first is adjacent to the second"),
    ("rule r: Units in a Marsh fight at -1", "if a Unit is in a Marsh then the Unit gets r to melee worth -1"),
    ("rule r: range = move", "the range of a Unit is the move of the Unit"),
    ("rule r: no Artillery may ever enter a Marsh", "an Artillery may not enter a Marsh"),
    ("rule r: any Unit whose strength has fallen below 3 is Shaken", "if the strength of a Unit is less than 3 then the Unit is Shaken"),
    ("rule r: after a Unit attacks another Unit, the attacking Unit becomes Fired", "when a Unit (first) attacks a Unit (second) then the first becomes Fired"),
    ("rule r: if a Unit charges a Unit (target) and the distance between the two Units is 3\" or less then the target gets Cover", "if a Unit charges a Unit (target) and the distance from the Unit to the target is at most 3\" then the target gets Cover"),
    ("rule r: a Unit that charges another Unit gets Shock against that Unit", "if a Unit (first) charges a Unit (second) then the first gets Shock against the second"),
    ("rule r: Lancers do not get the benefit of Cover", "a Lancer does not get Cover"),
    ("rule r: if the phase is the Fire Phase then Artillery get Steady", "if the phase is Fire Phase then an Artillery gets Steady"),
    ("rule r: if a Unit charges a Unit (victim) and they are enemies then the victim is Shaken", "if a Unit (first) charges a Unit (victim) and the first is an enemy of the victim then the victim is Shaken"),
    ("rule r: when a Unit attacks another Unit, they are no longer adjacent to each other", "when a Unit (first) attacks a Unit (second) then no longer the first is adjacent to the second"),
    ("rule r: a Unit is Routed if it has no strength left or if its stress is 3 or more", "if the strength of a Unit is at most 0 or the stress of the Unit is at least 3 then the Unit is Routed"),
    ("rule r: when the turn ends then the turn += 1", "when the turn ends then the turn goes up by 1"),
    ("rule r: when the turn begins, advance the turn by 1", "when the turn starts then the turn goes up by 1"),
    ("rule r:\n  if a Unit (u1) belongs to an Army (t1)\n  and a Unit (u2) belongs to an Army (t2)\n  and t1 != t2\n  then u1 is an enemy of u2", "if a Unit (u1) belongs to an Army (t1) and a Unit (u2) belongs to an Army (t2) then the u1 is an enemy of the u2"),
    ("rule r: if a Unit (x) charges a Unit (y) and abs(the armour of x - the armour of y) > 1 then x gets Shock", "if a Unit (x) charges a Unit (y) and max(the armour of the x - the armour of the y, the armour of the y - the armour of the x) is more than 1 then the x gets Shock"),
    ("rule r: if distance(a Unit (x), a Unit (y)) <= 1 then x can see y", "if the distance from a Unit (x) to a Unit (y) is at most 1 then the x can see the y"),
    ("rule r:\n  when a Unit (u) is hit\n  let roll = 2d6\n  and roll >= 8\n  then the strength of u goes down by roll", "when a Unit (u) is hit let the roll be 2D6 and the roll is at least 8 then the strength of the u goes down by the roll"),
    ("rule r: if a Unit (x) can see a Unit (y) and the Army of x is the Army of y then x gets Steady", "if a Unit (x) can see a Unit (y) and the x belongs to an Army and the y belongs to the Army then the x gets Steady"),
    ("rule r:\n  if the stress of a Unit (w) <= 1 then the move of w is 6\n  else if the stress of w <= 3 then the move of w is 4\n  else the move of w is 0", "if a Unit (w) is a Unit unless the stress of the w is at most 1 unless the stress of the w is at most 3 then the move of the w is 0\nrule r-2 overrides r: if the stress of a Unit (w) is at most 1 then the move of the w is 6\nrule r-3 overrides r: if the stress of a Unit (w) is at most 3 unless the stress of the w is at most 1 then the move of the w is 4"),
    ("rule r: when the turn ends and a Unit (w) is Shaken and not (the stress of w >= 5) then w stops being Shaken", "when the turn ends and a Unit (w) is Shaken and the stress of the w is less than 5 then the w stops being Shaken"),
    ("rule r: if there exists a General (j) such that j is a friend of a Unit (d) then d gets Steady", "if a General (j) is a General and the j is a friend of a Unit (d) then the d gets Steady"),
    ("rule r: if a Unit (w) is not (Shaken or Routed) then w gets Steady", "if a Unit (w) is not Shaken and the w is not Routed then the w gets Steady"),
    ("rule r: when the turn ends then for each Army (t), the points of t goes up by 1", "when the turn ends and an Army (t) is an Army then the points of the t goes up by 1"),
    ("rule r: Infantry have a move of 4, Cavalry 8 and Artillery 2", "then the move of an Infantry is 4 and the move of a Cavalry is 8 and the move of an Artillery is 2"),
    ("rule r: a Unit stops being Hidden when he moves or rallies", "when a Unit moves then the Unit stops being Hidden\nrule r-2: when a Unit rallies then the Unit stops being Hidden"),
    ("rule r: The General may rally.", "a General may rally"),
    ("rule r: Units in the Town get Cover", "if a Unit is in a Town then the Unit gets Cover"),
    ("rule r: Units with more than 2 armor get Steady", "if the armour of a Unit is more than 2 then the Unit gets Steady"),
    ("rule r: a Unit that fires at a Hidden Unit gets -1 to shooting", "if a Unit shoots at a Hidden Unit (other) then the Unit gets r to shooting worth -1"),
    ("rule r: when a Unit is hit and D6 is 1, he turns Routed", "when a Unit is hit and D6 is 1 then the Unit becomes Routed"),
    ("rule r: when a Unit attacks a Unit (rival), the rival is hit if the rival has the lower armour", "when a Unit (first) attacks a Unit (rival) and the armour of the rival is less than the armour of the first then the rival is hit"),
    ("rule r: the range of a Shaken Unit is its move halved (round up)", "the range of a Shaken Unit is ceil(the move of the Shaken Unit / 2)"),
    ("rule r: when a Unit moves and is Shaken, it loses 1 strength", "when a Unit moves and the Unit is Shaken then the strength of the Unit goes down by 1"),
    ("rule r: when a Unit is hit, mark it Pinned", "when a Unit is hit then the Unit becomes Pinned"),
    ("rule r: when the turn ends, Pinned wears off", "when the turn ends then a Pinned stops being Pinned"),
    ("rule r: a unit may charge an enemy in the same woods", "if a Unit is in a Woods and a Unit (first) is in the Woods and the Unit is an enemy of the first then the first may charge the Unit"),
    ("rule r: when a unit rallies the turn goes up 1", "when a Unit rallies then the turn goes up by 1"),
    ("rule r: if the turn is 8 or more it is night", "if the turn is at least 8 then a Game is Night"),
    ("rule r: Cavalry start with 2 strength, all other Units with 1", "then the strength of a Cavalry starts at 2 and the strength of a Unit starts at 1"),
    ("strength starts at 4", "rule starting strength of a Unit: the strength of a Unit starts at 4"),
    ("the quality of a Unit is Regular by default", "rule starting quality of a Unit: the quality of a Unit starts at Regular"),
    ("a Unit's stress starts at 0", "rule starting stress of a Unit: the stress of a Unit starts at 0"),
    ("a Cavalry cannot be both a Lancer and a General", "nothing is both Lancer and General"),
    ("rule r\n  if a Unit is Shaken\n  then it gets Cover", "if a Unit is Shaken then the Unit gets Cover"),
    ("rule r:\n  if a Unit is Shaken\n  except if it is Elite\n  then it gets Cover", "if a Unit is Shaken and the Unit is not an Elite then the Unit gets Cover"),
    ("rule r: Units in Woods are considered to be in Cover", "if a Unit is in a Woods then the Unit gets Cover"),
    ("rule r: Infantry in Woods count as being Hidden", "if an Infantry is in a Woods then the Infantry is Hidden"),
    ("rule r: a Unit within Woods or a Town gains the Cover bonus", "if a Unit is in a Woods or the Unit is in a Town then the Unit gets Cover"),
    ("rule r: Cavalry receive no benefit from Cover", "a Cavalry does not get Cover"),
    ("rule r: Cavalry cannot claim Cover", "a Cavalry does not get Cover"),
    ("rule r: Shock does not apply against Infantry in Woods", "if an Infantry is in a Woods then a Unit does not get Shock against the Infantry"),
    ("rule r: Shock is lost if the Unit is Shaken", "if a Unit is Shaken then the Unit does not get Shock"),
    ("rule r: there is no Shock against Units in a Town", "if a Unit (other) is in a Town then a Unit does not get Shock against the other"),
    ("rule r: Shaken Cavalry lose their Shock bonus", "a Shaken Cavalry does not get Shock"),
    ("rule r: a Unit that is Shaken or Pinned cannot make a charge", "if a Unit is Shaken or the Unit is Pinned then the Unit may not charge a Unit (other)"),
    ("rule r: a Pinned Unit cannot perform a move", "a Pinned Unit may not move"),
    ("rule r: Artillery may not move into Woods", "an Artillery may not enter a Woods"),
    ("rule r: Artillery can only move if it is on a Road", "rule r-otherwise: an Artillery may not move\nrule r overrides r-otherwise: if an Artillery is in a Road then the Artillery may move"),
    ("rule r: a Unit can shoot an enemy within its range", "if the distance from a Unit (other) to a Unit is at most the range of the Unit and the other is an enemy of the Unit then the Unit may shoot at the other"),
    ("rule r: a Unit may not shoot at its own friends", "if a Unit (other) is a friend of a Unit then the Unit may not shoot at the other"),
    ("rule r: a Unit may not shoot at a Unit of the same Army", "if a Unit belongs to an Army and a Unit (first) belongs to the Army then the first may not shoot at the Unit"),
    ("rule r: Units belonging to different Armies are enemies", "if a Unit (one) belongs to an Army (second) and a Unit (other) belongs to an Army (third) then the one is an enemy of the other"),
    ("rule r: any two Units in the same Army are friends with each other", "if a Unit (one) belongs to an Army and a Unit (other) belongs to the Army then the one is a friend of the other"),
    ("rule r: two Units are adjacent if they are within 1\" of one another", "if the distance from a Unit (first) to a Unit (second) is at most 1\" then the first is adjacent to the second"),
    ("rule r: two Units are adjacent when the distance between them is 1\" or less", "if the distance from a Unit (first) to a Unit (second) is at most 1\" then the first is adjacent to the second"),
    ("rule r: a Unit can see anything within 6\"", "if the distance from a Unit (other) to a Unit is at most 6\" then the Unit can see the other"),
    ("rule r: Hidden Units cannot be seen", "a Unit can not see a Hidden Unit"),
    ("rule r: Hidden Units can't be seen from more than 6\" away", "if the distance from a Hidden Unit (other) to a Unit is more than 6\" then the Unit can not see the other"),
    ("rule r: a Unit is Hidden as long as it stays in Woods", "if a Unit is in a Woods then the Unit is Hidden"),
    ("rule r: a Unit remains Hidden while it is in Woods", "if a Unit is in a Woods then the Unit is Hidden"),
    ("rule r: a Unit is no longer Hidden once it moves", "when a Unit moves then the Unit stops being Hidden"),
    ("rule r: a Unit ceases to be Hidden after it moves", "when a Unit moves then the Unit stops being Hidden"),
    ("rule r: when a Unit moves into a Marsh it becomes Shaken", "when a Unit enters a Marsh then the Unit becomes Shaken"),
    ("rule r: when a Unit gets hit, it gains a stress", "when a Unit is hit then the stress of the Unit goes up by 1"),
    ("rule r: when a Unit takes a hit it loses a point of strength", "when a Unit is hit then the strength of the Unit goes down by 1"),
    ("rule r: when a Unit suffers a hit, its strength is reduced by one point", "when a Unit is hit then the strength of the Unit goes down by 1"),
    ("rule r: when a Unit is hit, its strength drops by 1 (but never below 0)", "when a Unit is hit then the strength of the Unit goes down by min(1, max(the strength of the Unit - 0, 0))"),
    ("rule r: when a Unit is hit, its quality is reduced by one level", "when a Unit is hit then the quality of the Unit moves 1 down"),
    ("rule r: when a Unit rallies, it sheds 2 stress", "when a Unit rallies then the stress of the Unit goes down by 2"),
    ("rule r: when the turn ends, the turn number increases by 1", "when the turn ends then the turn goes up by 1"),
    ("rule r: when the turn ends, increase the turn counter by one", "when the turn ends then the turn goes up by 1"),
    ("rule r: after the fourth turn it is Night", "if the turn is more than 4 then a Game is Night"),
    ("rule r: Units cannot charge during the first two turns", "if the turn is at least 1 and the turn is at most 2 then a Unit may not charge a Unit (other)"),
    ("rule r: Veteran Units get +1 to morale and Green Units get -1", "if the quality of a Unit is Veteran then the Unit gets r to morale worth 1\nrule r-part-2: if the quality of a Unit is Green then the Unit gets r to morale worth -1"),
    ("rule r: Veterans get +1 to morale; Green Units get -1 to morale", "if the quality of a Unit is Veteran then the Unit gets r to morale worth 1\nrule r-part-2: if the quality of a Unit is Green then the Unit gets r to morale worth -1"),
    ("rule r: an Army wins if it has 10 points", "if the points of an Army are 10 then the Army is Victorious"),
    ("rule r: a Unit at or below 1 strength is Shaken", "if the strength of a Unit is at most 1 then the Unit is Shaken"),
    ("rule r: Infantry and Artillery both have a move of 6\"", "then the move of an Infantry is 6\" and the move of an Artillery is 6\""),
    ("rule r: all Units have 1 armour by default", "the armour of a Unit starts at 1"),
    ("rule r: by default, a Unit has 1 armour", "the armour of a Unit starts at 1"),
    ("rule r: Units normally may not charge", "a Unit may not charge a Unit (other)"),
    ("rule r: each Unit may rally at most once per turn", "rule r-used: when a Unit (doer) rallies then the doer becomes Done With R\nrule r-ready: when the turn ends then a Done With R stops being Done With R\nrule r-spent overrides r: a Done With R Unit may not rally\na Unit may rally"),
    ("rule r: Cavalry mustn't enter Woods", "a Cavalry may not enter a Woods"),
    ("rule r: Cavalry needn't charge", "a Cavalry need not charge a Unit"),
    ("rule r: no Cavalry or Artillery may enter a Marsh", "if a Unit is a Cavalry or the Unit is an Artillery then the Unit may not enter a Marsh"),
    ("rule r: neither Cavalry nor Artillery may enter a Marsh", "if a Unit is a Cavalry or the Unit is an Artillery then the Unit may not enter a Marsh"),
    ("rule r: when a Unit is hit, roll a D6: on a 4+ it loses 1 strength", "when a Unit is hit and D6 is 4+ then the strength of the Unit goes down by 1"),
    ("rule r: when a Unit is hit, it rolls a D6 and loses 1 strength on a 4 or more", "when a Unit is hit and D6 is at least 4 then the strength of the Unit goes down by 1"),
    ("rule r: when a Unit is hit and a D6 roll exceeds its armour, it loses 1 strength", "when a Unit is hit and D6 is more than the armour of the Unit then the strength of the Unit goes down by 1"),
    ("rule r: when a Unit attacks, it must spend 1 ammo", "when a Unit attacks a Unit (other) then the ammo of the Unit goes down by 1"),
    ("rule r: when a Unit attacks, take away 1 ammo", "when a Unit attacks a Unit (other) then the ammo of the Unit goes down by 1"),
    ("rule r: when a Unit is hit, roll 1D6 and subtract its armour; if the result is 3 or more, it becomes Shaken", "when a Unit is hit and D6 - the armour of the Unit is at least 3 then the Unit becomes Shaken"),
    ("rule r: when a Unit rallies, roll a D6 and add his morale total. On a 5 or more he stops being Shaken.", "when a Unit rallies and D6 + the morale total of the Unit is at least 5 then the Unit stops being Shaken"),
    ("rule r: Cavalry move 12\", Infantry 6\"", "then the move of a Cavalry is 12\" and the move of an Infantry is 6\""),
]  # fmt: skip


def files_with(logic):
    return {"rules.md": clause(1, TERMS) + clause(2, logic)}


def standard(files):
    book = parse_book(files)
    vocabulary = Vocabulary((each.id, axiom) for each in book.clauses for axiom in each.axioms)
    own = book.clauses[-1]
    rules = [in_one_line(each, vocabulary).removeprefix("rule r: ") for each in own.rules]
    return "\n".join(rules or [axiom_line(each, vocabulary) for each in own.axioms])


@pytest.mark.parametrize(("written", "meant"), MEANINGS)
def test_it_reads_as_its_one_meaning(written, meant):
    assert standard(files_with(written)) == meant


@pytest.mark.parametrize(("written", "meant"), MEANINGS[::5])
def test_format_writes_it_in_words_that_mean_the_same(written, meant):
    files = dict(formatted(open_files(files_with(written))).files)
    assert files != files_with(written)
    assert standard(files) == meant


@pytest.mark.parametrize(
    "logic",
    [
        "rule r: when a Unit is hit, the Town loses 1 strength",
        "rule r: when a Unit is hit, the Army loses 1 point",
        'rule r: a Unit within 6" of the General gets Steady',
        "rule r: if the Cavalry is Shaken then it gets Cover",
        "rule r: when a Unit is hit, Pinned wears off",
        "rule r: when a Unit attacks a Unit, roll a D6 and add its armour. On a 5 or more the target is hit",
        "rule p: Units get Cover\nrule r: if a Unit can see a General then p does not apply to the General",
        "rule r: when a Unit is hit, it gains 1 stress for each enemy adjacent to it, plus 1 if it is Shaken",
        "relation: a Unit is on a Unit\nrule r: Units occupying a Town get Cover\naction: a Unit may occupy a Terrain",
        "rule foot-vs-horse: Units get Cover\nrule r overrides horse-vs-foot: Cavalry do not get Cover",
    ],
)
def test_words_that_could_mean_something_else_stay_a_mistake(logic):
    assert refusal(parse_book, files_with(logic)).diagnostics


@pytest.mark.parametrize(
    ("logic", "meant"),
    [
        ("relation: a Unit is on a Terrain\nrule r: if a Unit is on a Hill and its armour == 1 then it is Hidden", "is on a Hill"),
        ("number: the armor of a Unit\nrule r: when a Unit (u) is hit then the armor of u -= 1", "the armor of"),
        ("number: the starting strength of a Unit\nrule r: the starting strength of a Unit is abs(3 - 1)", "starting strength"),
    ],
)  # fmt: skip
def test_the_books_own_words_are_kept_while_others_in_the_rule_are_paraphrased(logic, meant):
    assert meant in standard(files_with(logic))


def test_a_mistake_beside_a_paraphrase_shows_the_written_line_and_its_fix_mends_it():
    files = files_with("rule r:\n  when a Unit (u) is hit  # p. 4\n  then u.strength -= 1 and u becomes Shakn.")
    [mistake] = refusal(parse_book, files).diagnostics
    assert mistake.source == "  then u.strength -= 1 and u becomes Shakn."
    assert mistake.source[slice(*mistake.span)] == "Shakn"
    mended = open_files(followed(files, mistake))
    assert says(mended, "the strength of x", "the strength of x is 3", "then x is hit") == "2"


@pytest.mark.parametrize(
    ("logic", "question", "table", "value"),
    [
        ("rule r: Cavalry start with 2 strength, all other Units with 1", "the strength of x", "x is Cavalry", "2"),
        ("rule r: Cavalry start with 2 strength, all other Units with 1", "the strength of x", "x is Infantry", "1"),
        ("rule r: when a Unit is hit, its stress goes up by 10 times its armour, plus 100 if it is Elite", "the stress of x", "x is Elite;the armour of x is 2;the stress of x is 0;then x is hit", "120"),
        ("rule r: on game turns 1-3 Units get Cover", "x gets Cover", "x is a Unit;the turn is 3", "yes"),
        ("rule r: an Elite Unit adds 1 to her shooting", "the shooting total of x", "x is Elite", "1"),
        ("rule r: a Unit gets a penalty to melee equal to (its stress - 1)", "the melee total of x", "the stress of x is 3", "-2"),
        ("rule high-up: Units get Cover\nrule r overrides High Up: Cavalry do not get Cover", "x gets Cover", "x is Cavalry", "no"),
        ("rule p: Units get Cover\nrule q: Cavalry do not get Cover\nrule r: Generals do not get Cover\nq and r override p", "x gets Cover", "x is a General", "no"),
        ("rule p: Units get Cover\nrule r: if a Unit is Shaken then rule p does not apply to it", "x gets Cover", "x is Shaken", "silent"),
    ],
)  # fmt: skip
def test_the_book_rules_as_the_line_meant(logic, question, table, value):
    assert says(open_files(files_with(logic)), question, *table.split(";")) == value


@pytest.mark.parametrize(
    ("rule", "wrong"),
    [
        ("when a Unit loses a strength, it tests morale", "event: a Unit loses"),
        ("if a Unit charges a General then it gets -1 to melee against them", "the Unit gets -1 to melee against the Unit"),
        ("Generals and Units occupying a Town are always Hidden and not Pinned", "General or a Unit"),
        ("all Units save perhaps Artillery may charge", "May Charge"),
    ],
)  # fmt: skip
def test_no_fix_is_offered_that_loses_the_meaning(rule, wrong):
    for mistake in refusal(parse_book, files_with(f"rule r: {rule}")).diagnostics:
        assert wrong not in " ".join((mistake.corrected, *mistake.readings, *mistake.declarations))


@pytest.mark.parametrize(
    "logic",
    [
        "rule r\n  if a Unit is Shaken\n  then it gets Cover\n  and it gets Covr",
        "rule r\n  if a Unit is Shaken\n  then it gets Cover\nrule q: Units get Covr",
        "rule r:\n  if a Unit (x) can see a Unit (y)\n  and x != y\n  except if y is Elite\n  then x gets Cover\nrule q: Units get Covr",
        "strength starts at 4\nrule q: Units get Covr",
    ],
)
def test_a_paraphrased_rule_is_left_out_whole_with_its_clause(logic):
    book = open_files(files_with(logic), lenient=True)
    [gap] = book.left_out
    assert (book.rulebook.rules, len(gap.mistakes), gap.knock_on) == ({}, 1, ())
