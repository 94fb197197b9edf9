"""The phrases by which a player may name each of a book's terms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.vocabulary import Vocabulary
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.sentences import Word, words_of
from rulewright.queries.everyday.sketch import is_an_object
from rulewright.queries.everyday.symbols import SLIGHT, Symbol, names_troops, symbols_in, symbols_of
from rulewright.queries.retrieval.thesaurus import thesaurus
from rulewright.queries.retrieval.words import stem, stems

SYNONYM, _SHORTENED = 0.1, 0.05


class Sense(NamedTuple):
    """One meaning of a phrase.

    A `quality` is a kind's name without its noun, as "steep" is, and an `opposite` is one with un- before it.
    A `state` is a state's name used as a verb, and a `lack` is what a state that ends in -less goes without. A `role`
    is a rule's label for a thing, and a `tail` is the words that follow a pattern's second thing. A `measure` is a
    number between two things used as a verb, as in "is 7 inches from", and its `tail` is the numeral. "Against"
    waits for the `opponent` of whoever gets a modifier, as a verb would.

    `form` is the verb form that the phrase's first word must have. A phrase that has lost its last preposition takes
    no object. A word that is `narrower` than its kind can describe a unit, but cannot be denied or asked about.
    """

    sort: Literal[
        "kind", "quality", "opposite", "level", "state", "lack", "role", "game state",
        "modifier", "relation", "action", "event", "tail", "measure", "opponent",
    ]  # fmt: skip
    term: str
    tail: str = ""
    form: str = ""
    takes_object: bool = True
    narrower: bool = False
    cost: float = 0.0
    denied: bool = False


class Phrases:
    """`prefixes` are the beginnings of all phrases. `repeated` has the state, such as Already Moved, of each verb."""

    def __init__(self, vocabulary: Vocabulary, names: Mapping[tuple[str, str], list[str]]) -> None:
        self._vocabulary, self._names = vocabulary, names
        self.senses: dict[tuple[Symbol, ...], list[Sense]] = defaultdict(list)
        self.prefixes: set[tuple[Symbol, ...]] = set()
        self.repeated: dict[str, str] = {}
        for (sort, term), spellings in names.items():
            for name in spellings:
                self._add_term(sort, term, name)
        for scale, levels in vocabulary.scales.items():
            for level in levels:
                self.add(words_of(level), Sense("level", level, scale))

    def _add_term(self, sort: str, term: str, name: str) -> None:
        if term == a.MODIFIER:
            return
        if sort == "modifier" or (sort == "kind" and self._vocabulary.is_family(term)):
            self.add(words_of(name), Sense("modifier", term, cost=_SHORTENED))
        elif sort == "kind" and term in self._vocabulary.game_states:
            self.add(words_of(name), Sense("game state", term))
        elif sort == "kind" and (words := words_of(name)):
            # "My men" are no Platoon, if that is a thing to which units belong.
            is_a_body = "#unit" in symbols_of(name) and is_an_object(self._vocabulary, term)
            self.add(words, Sense("kind", term, form=words[0].form), synonyms=not is_a_body)
            if words[0].form != "base" and names_troops(name):
                # Those who are Mounted are cavalry.
                self.add(words, Sense("kind", term, form="base"))
            # If a Slope is also called a Hill, a Steep Slope is a steep hill.
            for other in self._names.get(("kind", words[-1].typed), ())[1:] if len(words) > 1 else ():
                self.add((*words[:-1], *words_of(other)), Sense("kind", term, cost=SYNONYM))
            if len(words) > 1 and any(words[-1].typed == each for each in self._vocabulary.ancestors[term]):
                self.add(words[:-1], Sense("quality", term, cost=SYNONYM))
            if len(words) == 2 and term in self._vocabulary.words.abilities:
                # Thermal Sights are "thermals".
                self.add(words[:1], Sense("kind", term, cost=SYNONYM * 2), synonyms=False)
            for denied in (f"non {name}", f"un{name}"):
                self.add(words_of(denied), Sense("opposite", term, cost=SYNONYM * 2), synonyms=False)
            if len(words) == 1 and words[0].form == "ing":
                doers = {f"{name[:-3]}er", f"{name[:-3].removesuffix('y')}ier"}
                for doer in sorted(doers):
                    self.add(words_of(doer), Sense("kind", term, form="doer", cost=SYNONYM), synonyms=False)
            is_state = term in self._vocabulary.states and ("kind", term) not in self._vocabulary.details
            if is_state and words[0].form != "base":
                # Not every word for going means Travelling.
                is_of_going = len(words) == 1 and "#move" in symbols_of(name)
                self.add(words, Sense("state", term, cost=SYNONYM * 2), synonyms=not is_of_going or name == term)
            if is_state and len(words) > 1 and words[0].plain in ("in", "on"):
                self._add_condition(term, words)
            if is_state and name.endswith("less"):
                self.add(words_of(name.removesuffix("less")), Sense("lack", term))
            if is_state and len(words) == 2 and words[0].plain == "already":
                self.repeated[words[1].stem] = term
        elif sort in ("relation", "action", "event") and name.startswith("_"):
            self._add_verb(sort, term, name)  # type: ignore[arg-type]

    def _add_condition(self, state: str, words: tuple[Word, ...]) -> None:
        """Troops that are not In Command are out of command. Those In Square, as one of several ways, are a square."""
        self.add((*words_of("out of"), *words[1:]), Sense("opposite", state, cost=_SHORTENED))
        if any(self._vocabulary.exclusion(state, each) for each in self._vocabulary.states):
            self.add(words[1:], Sense("kind", state, form="base", cost=SYNONYM), synonyms=False)

    def _add_verb(self, sort: Literal["relation", "action", "event"], term: str, name: str) -> None:
        kinds = self._vocabulary.signatures[sort, term].kinds
        things = kinds[:1] if sort == "event" and kinds[1:] == (a.NUMBER,) else kinds
        is_with_a_tool = (
            len(kinds) == 3
            and sort != "relation"
            and is_an_object(self._vocabulary, kinds[1] if kinds[1] in self._vocabulary.parents else a.UNIT)
        )
        if (len(kinds) > 2 and not is_with_a_tool) or not all(kind in self._vocabulary.parents for kind in things):
            return
        if is_with_a_tool:
            # One who may "fire a Weapon at a Unit" fires the one, or fires at the other.
            verb, _, rest = name[1:].partition("_")
            for phrase in (verb, verb + rest.partition("_")[0]):
                self.add(words_of(phrase), Sense(sort, term, cost=_SHORTENED))
            return
        head, _, tail = (words_of(part) for part in name[1:].partition("_"))
        helped = len(head) > 1 and head[0].plain in f.BE | f.HAVE | {"can"}
        head = head[helped:]
        if not head:
            return
        key = " ".join(word.stem for word in tail)
        sense = Sense(sort, term, key, "past" if helped and head[0].form == "past" else "")
        self.add(head, sense)
        if head[0].plain in ("a", "an"):
            self.add((*words_of("an" if head[0].plain == "a" else "a"), *head[1:]), sense)
        self._add_short_forms(sense, head, kinds)
        if sort == "relation":
            self._add_places(sense, head, helped)
        if tail:
            self._add_tail(sense, head, tail, a.NUMBER in kinds)

    def _add_short_forms(self, sense: Sense, head: tuple[Word, ...], kinds: tuple[str, ...]) -> None:
        sort = sense.sort
        # To move is not yet to move into anything.
        says_enough = len(head) > 1 and head[-2].plain not in f.QUALIFIERS | {"move", "go", "run", "runs"}
        if says_enough and len(kinds) > 1 and head[-1].plain in f.PREPOSITIONS:
            self.add(head[:-1], sense._replace(takes_object=False, cost=_SHORTENED))
        weighty = [word for word in head if word.plain not in SLIGHT | f.LIGHT_VERBS]
        if sort != "relation" and len(kinds) == 1 and len(weighty) == 2 and weighty[1].plain not in f.PARTICLES:
            # To "roll for morale" is to make a "morale roll", and to "take a morale test" is to "test morale".
            for one, other in (weighty, weighty[::-1]):
                for joint in ("", "for", "to"):
                    self.add((one, *words_of(joint), other), sense._replace(cost=_SHORTENED))
        patterns = {tuple(stems(each)) for _, each in self._vocabulary.signatures}
        is_the_only = sum(each[:1] == (head[0].stem,) for each in patterns) == 1
        is_the_only = is_the_only and head[0] in weighty and (head[0].plain,) not in f.GETS
        if len(head) == 2 and head[1].plain in ("at", "on") and "#shoot" in symbols_of(head[0].plain):
            self.add(words_of("shoot"), sense._replace(cost=SYNONYM * 2), synonyms=False)
        if sort == "action" and len(head) > 2 and head[1].plain in f.ARTICLES and is_the_only:
            # To "declare a charge on" somebody is just to declare, if nothing else is declared.
            for phrase in (head[:1], *((head[0], *words_of(each)) for each in ("against", "on"))):
                self.add(phrase, sense._replace(takes_object=len(phrase) > 1, cost=SYNONYM))
        if sort == "event" and len(head) == 3 and (head[0].stem, head[1].plain) == ("fail", "to"):
            # To fail to do something is to fail the test for it.
            for order in ((head[2], *words_of("test")), (*words_of("test to"), head[2])):
                self.add((head[0], *order), sense._replace(cost=_SHORTENED))
        if sort == "event" and len(head) > 1 and head[0].stem == "test" and head[-1].typed.istitle():
            # One who "tests Panic" gets that result.
            gotten = ((*words_of(each), *head[1:]) for each in ("get", "got", "roll", "came up", "came out"))
            for phrase in (*gotten, (*head[1:], *words_of("result"))):
                self.add(phrase, sense._replace(cost=_SHORTENED))

    def _add_places(self, sense: Sense, head: tuple[Word, ...], helped: bool) -> None:
        if [word.plain for word in head if word.plain != "the"][:2] == ["in", "same"]:
            for opening in ("", "from", "of"):
                self.add((*words_of(opening), *head[2:-1]), sense._replace(takes_object=False, cost=_SHORTENED))
            body, alone = [word for word in head[2:-1] if word.plain != "same"], sense._replace(takes_object=False)
            for opening in ("from", "of"):
                # A unit "from my brigade" is in the same one as mine, and one "from a different brigade" is not.
                self.add((*words_of(opening), *body), alone._replace(cost=SYNONYM))
                for other in ("different", "another"):
                    self.add((*words_of(f"{opening} {other}"), *body), alone._replace(cost=SYNONYM, denied=True))
        if len(head) == 2 and head[0].stem == "move" and head[1].plain in f.PARTICLES:
            self.add(head[1:], sense._replace(cost=SYNONYM))
        if helped and [word.plain for word in head] in (["in"], ["on"]):
            for place in ("along", "down", *["inside", "from"] * (head[0].plain == "in")):
                self.add(words_of(place), sense._replace(cost=SYNONYM * 2), synonyms=False)
            is_held = any(
                "#defend" in symbols_of(each.pattern) and a.TERRAIN in map(self._vocabulary.root, each.kinds)
                for each in self._vocabulary.of_sort("relation")
            )
            for verb in () if is_held else ("holding", "defending"):
                self.add(words_of(verb), sense._replace(cost=SYNONYM * 2, form="ing"), synonyms=False)
            alike = "on" if head[0].plain == "in" else "in"
            if ("relation", f"_ is {alike} _") not in self._vocabulary.signatures:
                self.add(words_of(alike), sense._replace(cost=SYNONYM * 2), synonyms=False)
            for place in ("outside", "outside of", "from outside") if head[0].plain == "in" else ():
                self.add(words_of(place), sense._replace(cost=SYNONYM, denied=True), synonyms=False)
        if self._vocabulary.signatures["relation", sense.term].symmetric and sense.form and head[-1].plain == "with":
            # To be stacked with something is to be in a stack.
            for place in ("in", "of", "out of", "from"):
                self.add((*words_of(place), *head[:-1]), sense._replace(form="", takes_object=False, cost=SYNONYM))

    def _add_tail(self, sense: Sense, head: tuple[Word, ...], tail: tuple[Word, ...], is_a_roll: bool) -> None:
        key = sense.tail
        if len(head) == 1 and "#attack" in symbols_of(head[0].plain):
            # To catch somebody in the flank is to attack them there.
            self.add(words_of("catch"), sense._replace(cost=SYNONYM * 2))
        self.add(tail, Sense("tail", key))
        if is_a_roll and len(tail) > 1:
            for preposition in ("on", "for"):
                self.add((*words_of(preposition), *tail[1:], *words_of("test")), Sense("tail", key))
        if len(tail) > 1 and tail[0].plain in f.PREPOSITIONS:
            for preposition in ("in", "on", "from", *["for"] * is_a_roll):
                self.add((*words_of(preposition), *tail[1:]), Sense("tail", key))

    def add(self, words: Sequence[Word], sense: Sense, synonyms: bool = True) -> None:
        words = [word for n, word in enumerate(words) if not n or word.plain not in f.ARTICLES]
        arcs = symbols_in(words[:8], loosely=False)

        def spellings(at: int) -> Iterator[tuple[Symbol, ...]]:
            if at == len(words):
                yield ()
            for end, symbol, steps in arcs[at] if at < len(arcs) else ():
                is_hidden = words[at].stem in map(stem, thesaurus().hidden.get(symbol[1:], ()))
                is_hidden = is_hidden or _is_one_of_several(words[at:end], symbol[1:])
                # To target somebody has nothing to do with a target number.
                is_hidden = is_hidden or (symbol == "#target" and sense.sort in ("relation", "action", "event"))
                if not steps and (symbol[0] != "#" or (synonyms and not is_hidden)):
                    yield from ((symbol, *rest) for rest in spellings(end))

        for phrase in filter(None, spellings(0)):
            self.senses[phrase].append(sense)
            self.prefixes.update(phrase[:length] for length in range(1, len(phrase) + 1))


def _is_one_of_several(words: Sequence[Word], concept: str) -> bool:
    """A book's Grenadiers are not its riflemen, though the thesaurus lists both as foot."""
    is_mixed = concept in thesaurus().collections["mixed"]
    return is_mixed and [word.stem for word in words] != stems(thesaurus().labels[concept][0])
