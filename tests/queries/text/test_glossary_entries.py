from rulewright.queries.text.glossary_entries import glossary
from tests.queries.text.books import prose_book, saltmarsh


def by_name(book):
    return {term.name: term for term in glossary(book)}


def test_declared_terms_are_put_in_plain_words():
    terms = by_name(saltmarsh())
    horse = terms["Horse"]
    assert (horse.meaning, horse.aliases, horse.parents) == (
        "A kind of Unit. It is never a Foot.",
        ("riders",),
        ("Unit",),
    )
    assert (horse.declared_in, horse.used_in) == (("1",), ("2", "5"))
    assert terms["Routed"].meaning == "A state that a Unit can be in. It also counts as Shaken."
    assert terms["Impetus"].values == ("+2 to melee",)
    assert terms["Dread"].values == ("to melee: value not given",)
    assert "Only one Ground Bonus counts" in terms["Ground Bonus"].meaning
    assert terms["is in"].meaning == "How two things stand: a Unit is in a piece of Terrain. Only one at a time."


def test_the_glossary_is_that_of_the_edition():
    terms = by_name(saltmarsh())
    assert terms["Ridge"].aliases == ("Dune",)
    assert {"Dune", "Sluice"}.isdisjoint(terms)
    assert terms["Creek"].meaning.endswith("No clause of this edition declares it.")
    assert "Ridge" not in by_name(saltmarsh("none"))


def test_a_book_with_no_logic_has_the_terms_that_its_prose_defines():
    listed = (
        "**Picket Line (PL):** The row of hexes nearest the enemy.\n\nNote: none of this binds the umpire.\n\n"
        "Forage — what a column eats in a day.\n\n**Depot.** Where forage is kept.\n\n"
        "| Term | Meaning |\n|---|---|\n| Stack | All the units in one hex |"
    )
    running = 'Weather: roll a die. A unit with no forage is called *Starving*. "Adjacent" means in the next hex.'
    terms = by_name(prose_book(("1", "Definitions", listed), ("2", "Supply", running)))
    assert list(terms) == ["Adjacent", "Depot", "Forage", "Picket Line", "Stack", "Starving"]
    assert (terms["Picket Line"].aliases, terms["Picket Line"].wording) == (
        ("PL",),
        "The row of hexes nearest the enemy.",
    )
    assert (terms["Forage"].declared_in, terms["Forage"].used_in) == (("1",), ("2",))
    assert terms["Starving"].wording == "A unit with no forage is called Starving."
