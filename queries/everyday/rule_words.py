"""The player's words, set against one conclusion of a rule: whether they are all its own, and whether they pick it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cached_property

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Rule
from rulewright.ontology.model.traversal import free_things, terms_of, walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.accounting import is_usual_measure
from rulewright.queries.everyday.hearing import Hearing, has_word
from rulewright.queries.everyday.parties import merges_troops_with_what_they_have
from rulewright.queries.everyday.phrases import Sense
from rulewright.queries.everyday.quantities import SIGNS, is_measure
from rulewright.queries.everyday.sentences import words_of
from rulewright.queries.everyday.sketch import term_of
from rulewright.queries.everyday.slot_filling import rules_granting
from rulewright.queries.everyday.symbols import label_symbols, symbols_of
from rulewright.queries.everyday.voice import is_suffered
from rulewright.queries.retrieval.thesaurus import thesaurus
from rulewright.reasoner.engine.eval_expressions import COMPARISONS

_MARKING = ("kind", "level", "game state")
_FRAMING = (
    f.OPENERS | f.DETERMINERS - f.QUALIFIERS | f.PRONOUNS | f.LIGHT_PREPOSITIONS | f.STOPS | f.RELATIVES | f.SOMETHING
    | {",", "be", "being", "from", "with", "if", "when", "while", "get", "gets", "got", "guy", "what"}
)  # fmt: skip
_ASKING = frozenset({"need", "needs", "needed", "add", "adds", "give", "gives", "cost", "worth", "take", "use"})
_PLACING = frozenset({"in", "on", "from", "behind", "inside"})
# These turn nothing round, so the clause's own use of one is the player's too.
_SAFE_QUALIFIERS = frozenset({"each", "every", "per", "loser", "winner", "first", "behind", "lose", "loses", "extra"})
_SENTENCE_END = re.compile(r"(?<=[.;!?])\s+(?=\D)|\n(?=[-*\n])")
_EXCEPTION = re.compile(r"(?i)\b(?:except|unless|but|other than|not|never|ignor\w+|cannot)\b.*?(?=,(?! or)|$)", re.S)


class RuleWords:
    """With a `figure`, the clause's sentences about its other figures do not count."""

    def __init__(self, hearing: Hearing, rule: Rule, conclusion: s.Conclusion, figure: Fraction | None = None) -> None:
        self._hearing, self._rule, self._conclusion, self._figure = hearing, rule, conclusion, figure
        self._vocabulary = hearing.vocabulary
        self._clause = hearing.rulebook.every_clause[hearing.rulebook.clause_of[rule.name]]
        self._present = tuple(each for each in rule.conditions if not isinstance(each, s.Absent))
        self._own = self._terms((rule.things, rule.trigger, self._present, rule.conclusions))
        self._own |= {*getattr(self._vocabulary.modifiers.get(term_of(conclusion)), "families", ())}

    def are_all_its_own(self, framing: Collection[str]) -> bool:
        hearing = self._hearing
        covered = {*hearing.utterance.spent, *self._denials(), *self._a_distance_that_fits()}
        for at, word in enumerate(hearing.words):
            ends = [end for end, sense in hearing.links[at] if self._is_its_own(sense)]
            ends += hearing.utterance.phrases_at(at, f.FILLERS)
            covered.update(n for end in ends for n in range(at, end))
            # A rule on those in a wood is more often about shooting at them than from there.
            is_from = word.plain in ("from", "out") and "#shoot" in hearing.symbols_at(range(at)[-1:])
            if is_from and word.stem not in self._prose and at + 1 not in covered:
                return False
            if at not in covered and not (word.plain in _FRAMING or word.plain in framing or self._is_an_echo(at)):
                return False
        return not self._mistakes_a_party()

    @cached_property
    def untold(self) -> set[str]:
        """What sets the rule's case apart, and the player has not named. Of several that will do, one is enough."""
        implied = self._vocabulary.signatures["event", self._rule.trigger.event].kinds if self._rule.trigger else ()
        plain = tuple(self.chosen(each) if isinstance(each, s.AnyOf) else each for each in self._present)
        return {each for each in self._marks((self._rule.things, plain)) - {*implied} if not self._is_told(each)}

    @property
    def name_its_troops(self) -> bool:
        """Whether the player names the sorts of troops that the rule is for, and any state of the game."""
        vocabulary = self._vocabulary
        grounds = {each for each in self.untold if each in vocabulary.parents and not vocabulary.is_unit([each])}
        return not self.untold - vocabulary.states - grounds and self.untold.isdisjoint(vocabulary.game_states)

    @property
    def pick_it(self) -> bool:
        """Whether the player calls the rule by its name or its title, or else tells of all of its case but the troops.

        Troops that it does not name need not be those that the rule is for.
        """
        hearing, links = self._hearing, self._hearing.links
        strangers = (at for at in range(len(links)) if any(self._is_a_stranger(it) for _, it in links[at]))
        if not (self.name_its_troops or all(at in self.strong for at in strangers)):
            return False
        called = symbols_of(f"{self._clause.title} . {self._rule.name} . {term_of(self._conclusion)}")
        called |= symbols_of(term_of(self._rule.trigger))
        troops = {
            each for each in self.untold - self._vocabulary.states if each in self._vocabulary.descendants[a.UNIT]
        }
        others = self.untold - troops
        is_told = (
            not self.untold
            or isinstance(self._conclusion, s.Compare)
            or self._marks((self._rule.things, self._present)) > self.untold
        )
        return any(hearing.symbols_at([at]) & called for at in self._particular) or (is_told and not others)

    @cached_property
    def strong(self) -> set[int]:
        """The words that set the rule apart by its own terms, its name or its title, and not just by its prose."""
        hearing = self._hearing
        own = self._names | symbols_of(f"{self._clause.title} . {self._rule.name}")
        linked = (
            range(at, end)
            for at, links in enumerate(hearing.links)
            for end, sense in links
            if self._is_its_own(sense) and not self._is_general(sense) and self._sets_it_apart(sense)
        )
        # A lancer is no dragoon, though the thesaurus lists the two together.
        own -= {f"#{each}" for each in thesaurus().collections["mixed"]}
        found = {at for at in range(len(hearing.words)) if has_word(hearing.symbols_at([at]), own)}
        return found.union(*linked) & self._particular

    @property
    def fit_another_modifier(self) -> bool:
        """Whether they do not name its modifier, and tell of all that another to the same purpose needs."""
        hearing, own = self._hearing, term_of(self._conclusion)
        senses = [sense for links in hearing.links for _, sense in links]
        if any(sense.sort == "modifier" and sense.term == own for sense in senses):
            return False
        told = {each for it in senses for each in self._vocabulary.ancestors.get(it.term, {it.term})}
        others = (it for it in self._alike if it.name not in hearing.beaten_by(self._rule.name))
        others = (it for it in others if hearing.rulebook.clause_of[it.name] != self._clause.id)
        present = (
            (it.things, tuple(each for each in it.conditions if not isinstance(each, s.Absent))) for it in others
        )
        needs = (
            self._marks(each) | {it.relation for it in walk(each) if isinstance(it, s.Related)} for each in present
        )
        return any(each and each <= told for each in needs)

    @cached_property
    def _alike(self) -> list[Rule]:
        """The rules that give a modifier to the same purpose."""
        modifiers = (name for name, info in self._vocabulary.modifiers.items() if {*info.purposes} & {*self._purposes})
        return [rule for name in modifiers for rule in rules_granting(self._hearing.linker, name)]

    @property
    def tell_of_it(self) -> bool:
        """Whether they say anything that sets it apart: "what is the bonus to hit?" does not."""
        return bool(self.strong) or any(self._hearing.symbols_at([at]) & self._prose for at in self._particular)

    @property
    def name_its_title(self) -> bool:
        title = symbols_of(self._clause.title)
        return any(self._hearing.symbols_at([at]) & title for at in self._particular)

    @cached_property
    def _particular(self) -> set[int]:
        """Not those that could be said of any rule on the point, such as the number's name or a modifier's purpose."""
        hearing = self._hearing
        general = symbols_of(" . ".join(self._purposes)) | {*SIGNS, "#distance", "#test", "#unit", "#enemy", "target"}
        if isinstance(self._conclusion, s.Compare | s.Adjust):
            general |= symbols_of(term_of(self._conclusion))
        words = (at for at, it in enumerate(hearing.words) if it.plain not in f.CLOSED | _FRAMING | _ASKING)
        return {
            at for at in words if at not in hearing.utterance.spent and general.isdisjoint(hearing.symbols_at([at]))
        }

    @cached_property
    def sentences(self) -> list[str]:
        """Those that could be about this conclusion, each without its exceptions."""
        prose = "\n".join(line for line in self._clause.text.splitlines() if not line.startswith("|"))
        if self._figure is None:
            return [prose]
        found = [_EXCEPTION.sub("", each) or each for each in _SENTENCE_END.split(prose)]
        figures = [{word.plain.lstrip("+-") for word in words_of(each) if word.is_number} for each in found]
        own = str(abs(self._figure))
        is_stated = any(own in each for each in figures)
        return [it for it, each in zip(found, figures, strict=True) if own in each or not (each and is_stated)]

    @cached_property
    def _names(self) -> set[str]:
        labels = [label for term in self._own for label in self._hearing.labels(term)]
        return {symbol for label in (*labels, *map(label_symbols, self._purposes)) for word in label for symbol in word}

    @cached_property
    def _purposes(self) -> list[str]:
        if not isinstance(self._conclusion, s.Gets):
            return []
        info = self._vocabulary.modifiers.get(self._conclusion.modifier)
        return list(
            filter(None, info.purposes if info and not self._conclusion.purpose else [self._conclusion.purpose])
        )

    @cached_property
    def _prose(self) -> frozenset[str]:
        return symbols_of(
            " . ".join((self._clause.title, self._rule.name, *self.sentences)).replace("each", "each per")
        )

    def _terms(self, nodes: object) -> set[str]:
        found = {name for node in walk(nodes) for _, name in terms_of(node, self._vocabulary)}
        return found | {node.name for node in walk(nodes) if isinstance(node, s.Level)}

    def _is_an_echo(self, at: int) -> bool:
        word, symbols = self._hearing.words[at], self._hearing.symbols_at([at])
        if any(sense.sort in (*_MARKING, "opposite") for _, sense in self._hearing.links[at]):
            # A kind's name may also be a word of the rule's event or number, or of what its modifier is to.
            number = term_of(self._conclusion) * isinstance(self._conclusion, s.Compare | s.Adjust)
            names = (*self._purposes, term_of(self._rule.trigger), number)
            return any(word.stem in each for name in names for each in label_symbols(name))
        if word.is_number or word.plain in f.QUALIFIERS - _SAFE_QUALIFIERS:
            return False
        others = set(self._vocabulary.purposes).difference(self._purposes) if self._purposes else set()
        is_anothers = any(word.stem in each for it in others for each in label_symbols(it)[-1:])
        if is_anothers and not any(symbols & each for it in self._purposes for each in label_symbols(it)):
            # In a clause that gives +1 to one thing and -1 to another, the word says which is meant.
            siblings = (each.purpose for each in self._rule.conclusions if isinstance(each, s.Gets))
            if "#shoot" not in symbols or any(word.stem in symbols_of(each) for each in siblings if each):
                return False
        return has_word(symbols, self._names) or not symbols.isdisjoint(self._prose) or "#unit" in symbols

    def _a_distance_that_fits(self) -> Iterator[int]:
        """The words of "18 inches away", if a modifier's rule tests a distance, and this one meets the test."""
        words, apart = self._hearing.words, self._hearing.linker.habits.distance
        tests = [each for each in self._present if isinstance(each, s.Compare) and term_of(each) == apart]
        for at in (at for at, word in enumerate(words) if word.plain.isdecimal() and is_measure(words, at + 1)):
            fits = (
                isinstance(it.right, s.Constant) and COMPARISONS[it.operator](Fraction(words[at].plain), it.right.value)
                for it in tests
            )
            if tests and all(fits) and isinstance(self._conclusion, s.Gets) and is_usual_measure(self._hearing, at + 1):
                yield from range(at, at + 2 + any(word.plain == "away" for word in words[at + 2 : at + 3]))

    def _denials(self) -> Iterator[int]:
        """The words of "with no mask", if the rule is for those without one."""
        hearing = self._hearing
        absent = self._terms(tuple(each for each in self._rule.conditions if isinstance(each, s.Absent)))
        for at, word in enumerate(hearing.words):
            start = at + 1 + any(it.plain in f.ARTICLES for it in hearing.words[at + 1 : at + 2])
            denied = hearing.links[start : start + 1] if word.plain in ("no", "not", "without") else []
            for end, sense in (link for links in denied for link in links):
                yield from range(at, end) if sense.term in absent and sense.sort != "opposite" else ()
            for end, sense in hearing.links[at]:
                yield from range(at, end) if sense.sort == "opposite" and sense.term in absent else ()

    def _is_its_own(self, sense: Sense) -> bool:
        """Troops of a narrower kind than the rule's will do, if no other rule on the point tells them apart."""
        if sense.sort != "kind" or sense.term in self._own:
            return sense.term in self._own and sense.sort != "opposite" and not sense.denied
        vocabulary, linker, outcome = self._vocabulary, self._hearing.linker, term_of(self._conclusion)
        above = vocabulary.ancestors[sense.term]
        if self._is_general(sense):
            return True
        if sense.term in vocabulary.states or above.isdisjoint(self._own):
            return False
        behind = linker.slice_of(linker.habits.adjusted[outcome]) if outcome in linker.habits.adjusted else {outcome}
        others = [rule for term in behind for rule in linker.rules_on(term)]
        others += self._alike
        others += [self._hearing.rulebook.rules[name] for name in self._winners]
        tested = self._terms((*others, self._rule.conditions))
        return not any(each in tested and not self._hearing.is_general(s.Is("", each)) for each in above - self._own)

    def _is_a_stranger(self, sense: Sense) -> bool:
        is_troops = sense.sort == "kind" and self._vocabulary.is_unit([sense.term])
        return is_troops and (sense.narrower if self._is_general(sense) else not self._sets_it_apart(sense))

    def _sets_it_apart(self, sense: Sense) -> bool:
        marks = self._marks((self._rule.things, self._present))
        return sense.term in self._own or not marks.isdisjoint(self._vocabulary.ancestors.get(sense.term, ()))

    def _is_general(self, sense: Sense) -> bool:
        return sense.sort == "kind" and self._hearing.is_general(s.Is("", sense.term))

    @property
    def _winners(self) -> list[str]:
        rulebook = self._hearing.rulebook
        return [name for name in rulebook.overridden_by if self._rule.name in self._hearing.beaten_by(name)]

    def _is_told(self, mark: str) -> bool:
        hearing = self._hearing
        told = (sense.term for links in hearing.links for _, sense in links if sense.sort in (*_MARKING, "state"))
        is_linked = any(mark == each or mark in self._vocabulary.ancestors.get(each, ()) for each in told)
        return is_linked or hearing.is_named(mark, {word.stem for word in hearing.words})

    def chosen(self, choice: s.AnyOf) -> s.Body:
        """The way to meet it of which the player leaves least untold."""
        return min(choice.scopes, key=lambda scope: sum(not self._is_told(each) for each in self._marks(scope)))

    def _marks(self, nodes: object) -> set[str]:
        return {mark for _, mark in self._marked(nodes)}

    def _marked(self, nodes: object) -> Iterator[tuple[str, str]]:
        """Each thing's kinds, states and levels, such as its quality."""
        for node in walk(nodes):
            if isinstance(node, s.Compare) and isinstance(node.right, s.Level) and free_things(node):
                yield free_things(node)[0], node.right.name
            elif isinstance(node, s.Variable | s.Is):
                thing, kinds = (node.thing, (node.kind,)) if isinstance(node, s.Is) else (node.name, node.kinds)
                yield from ((thing, each) for each in kinds if not self._hearing.is_general(s.Is("", each)))

    def _mistakes_a_party(self) -> bool:
        """The bonus of a square against horse is not that of horse against a square."""
        hearing, words, conclusion = self._hearing, self._hearing.words, self._conclusion
        if any(self._turns_a_deed_round(at) for at in range(len(words))):
            return True
        if not isinstance(conclusion, s.Gets | s.Acts | s.Compare):
            return False
        if merges_troops_with_what_they_have(hearing) and not isinstance(conclusion, s.Acts):
            return True
        target = next((at for at in range(len(words)) if self._opens_a_target(at)), len(words))
        is_incoming = any("incoming" in each for each in self._purposes)
        is_personal = any(word.plain in f.SPEAKER | f.MINE for word in words[: hearing.utterance.start])
        for at, sense in ((at, sense) for at, links in enumerate(hearing.links) for _, sense in links):
            above = self._vocabulary.ancestors.get(sense.term, {sense.term})
            sides = {side for mark in above for side in self._is_the_owners.get(mark, ())}
            is_of_the_target = at > target or self._is_before_target(at)
            if sense.sort not in _MARKING:
                is_wrong = False
            elif is_incoming:
                is_wrong = sides == {True} and not is_of_the_target and "#shoot" in hearing.symbols_at(range(at))
            else:
                is_troops = sense.sort == "level" or self._vocabulary.is_unit([sense.term] * (sense.sort == "kind"))
                is_placed = any(word.plain in _PLACING for word in words[max(at - 2, 0) : at])
                is_the_speakers = not is_of_the_target and (is_troops or is_personal or is_placed)
                is_wrong = (sides == {True} and at > target) or (sides == {False} and is_the_speakers)
            if is_wrong:
                return True
        return False

    def _turns_a_deed_round(self, at: int) -> bool:
        """What one gets for charging is not what one gets when charged, or against a charge."""
        hearing, owner = self._hearing, free_things(self._conclusion)[:1]
        terms = {sense.term for _, sense in hearing.links[at] if not sense.term.startswith("_ is ")}
        deeds = [each for each in (self._rule.trigger, *self._present) if each and term_of(each) in terms]
        mutual = {each.pattern for each in self._vocabulary.of_sort("relation") if each.symmetric}
        deeds = [each for each in deeds if term_of(each) not in mutual and {*owner} & {*free_things(each)}]
        if not deeds or any("incoming" in each for each in self._purposes):
            return False
        words = hearing.words
        is_anothers = any(word.plain == "against" for word in words[max(at - 2, 0) : at])
        is_undergone = (
            is_anothers or is_suffered(words, at) or any(word.plain == "by" for word in words[at + 1 : at + 2])
        )
        is_theirs = any(free_things(each)[:1] == owner for each in deeds)
        # What a deed does to somebody else is asked of as "how many wounds does a shot cause?".
        return is_theirs if is_undergone else not is_theirs and isinstance(self._conclusion, s.Gets)

    @cached_property
    def _is_the_owners(self) -> dict[str, set[bool]]:
        """For each mark, whether it is of those that the conclusion is about, or of somebody else."""
        nodes, owner = (self._rule.things, self._present), free_things(self._conclusion)[:1]
        units = {it.name for it in walk(nodes) if isinstance(it, s.Variable) and self._vocabulary.is_unit(it.kinds)}
        links = [each for each in walk(nodes) if isinstance(each, s.Related)]
        holders = {each.object: each.subject for each in links if each.object not in units}
        found: dict[str, set[bool]] = defaultdict(set)
        for thing, mark in self._marked(nodes):
            if holders.get(thing, thing) in units:
                found[mark].add(holders.get(thing, thing) in owner)
        return found

    def _opens_a_target(self, at: int) -> bool:
        """Whether what follows this word is about the other party."""
        hearing, word = self._hearing, self._hearing.words[at]
        symbols, following = hearing.symbols_at([at]), at + 1
        following += any(each.plain in f.DETERMINERS for each in hearing.words[following : following + 1])
        is_a_deed = bool(symbols & {"#shoot", "#attack", "#charge", "#fight"})
        is_a_deed = is_a_deed and (word.form == "ing" or hearing.words[at - 1].plain in ("to", "i", "we", "you"))
        kinds = [it.term for links in hearing.links[following : following + 1] for _, it in links if it.sort == "kind"]
        has_an_object = self._vocabulary.is_unit(kinds) or (not kinds and hearing.names_a_thing(following))
        is_at = word.plain == "at" and bool(at) and bool(hearing.symbols_at([at - 1]) & {*SIGNS, "#shoot"})
        is_at = is_at or (word.plain == "to" and bool(at) and "#distance" in hearing.symbols_at([at - 1]))
        is_a_party = word.plain in ("against", "target", "he", "him") or "#enemy" in symbols
        return is_a_party or is_at or (is_a_deed and has_an_object)

    def _is_before_target(self, at: int) -> bool:
        return any(word.plain in ("target", "targets", "defender") for word in self._hearing.words[at + 1 : at + 3])
