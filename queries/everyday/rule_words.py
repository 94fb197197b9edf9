"""The player's words, set against one conclusion of a rule: whether they are all its own, and whether they pick it."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cached_property

from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.traversal import walk
from rulewright.queries.everyday import function_words as f
from rulewright.queries.everyday.accounting import is_usual_measure
from rulewright.queries.everyday.hearing import has_word
from rulewright.queries.everyday.phrases import Sense
from rulewright.queries.everyday.quantities import SIGNS
from rulewright.queries.everyday.rule_outline import MARKING, RuleOutline, present
from rulewright.queries.everyday.rule_parties import mistake_a_party
from rulewright.queries.everyday.sketch import term_of
from rulewright.queries.everyday.symbols import label_symbols, symbols_of
from rulewright.queries.retrieval.thesaurus import thesaurus
from rulewright.queries.retrieval.words import weighty_stems
from rulewright.reasoner.engine.eval_expressions import COMPARISONS

_FRAMING = (
    f.OPENERS | f.DETERMINERS - f.QUALIFIERS | f.PRONOUNS | f.LIGHT_PREPOSITIONS | f.STOPS | f.RELATIVES | f.SOMETHING
    | {",", "be", "being", "from", "with", "if", "when", "while", "get", "gets", "got", "guy", "what"}
)  # fmt: skip
_ASKING = frozenset({"need", "needs", "needed", "add", "adds", "give", "gives", "cost", "worth", "take", "use"})
# These turn nothing round, so the clause's own use of one is the player's too.
_SAFE_QUALIFIERS = frozenset({"each", "every", "per", "loser", "winner", "first", "behind", "lose", "loses", "extra"})
_OF_ANY_RULE = frozenset({*SIGNS, "#distance", "#test", "#unit", "#enemy", "target"})


class RuleWords:
    def __init__(self, outline: RuleOutline) -> None:
        self.outline, self._hearing, self._vocabulary = outline, outline.hearing, outline.hearing.vocabulary

    def are_all_its_own(self, framing: Collection[str]) -> bool:
        hearing = self._hearing
        covered = {*hearing.utterance.spent, *self._denials(), *self._a_distance_that_fits()}
        for at, word in enumerate(hearing.words):
            ends = [end for end, sense in hearing.links[at] if self._is_its_own(sense)]
            ends += hearing.utterance.phrases_at(at, f.FILLERS)
            covered.update(n for end in ends for n in range(at, end))
            # A rule on those in a wood is more often about shooting at them than from there.
            is_from = word.plain in ("from", "out") and "#shoot" in hearing.symbols_at(range(at)[-1:])
            if is_from and word.stem not in self.outline.prose and at + 1 not in covered:
                return False
            if at not in covered and not (word.plain in _FRAMING or word.plain in framing or self._is_an_echo(at)):
                return False
        return not mistake_a_party(self.outline)

    @cached_property
    def untold(self) -> set[str]:
        """The marks that the player has not named. Of several that will do, one is enough."""
        it = self.outline
        implied = self._vocabulary.signatures["event", it.event].kinds if it.event else ()
        plain = tuple(self.chosen(each) if isinstance(each, s.AnyOf) else each for each in present(it.rule))
        return {each for each in it.marks_in((it.rule.things, plain)) - {*implied} if not self._is_told(each)}

    def chosen(self, choice: s.AnyOf) -> s.Body:
        """The way to meet it of which the player leaves least untold."""
        return min(choice.scopes, key=lambda way: sum(not self._is_told(each) for each in self.outline.marks_in(way)))

    @cached_property
    def strong(self) -> set[int]:
        """The words that set the rule apart by its own terms, its name or its title, and not just by its prose."""
        hearing, it = self._hearing, self.outline
        # A lancer is no dragoon, though the thesaurus lists the two together.
        own = (it.names | it.heading) - {f"#{each}" for each in thesaurus().collections["mixed"]}
        found = {at for at in self._particular if has_word(hearing.symbols_at([at]), own)}
        for at, links in enumerate(hearing.links):
            ends = (end for end, sense in links if self._is_its_own(sense) and self._sets_it_apart(sense))
            found.update(n for end in ends for n in range(at, end))
        return found & self._particular

    @property
    def name_its_troops(self) -> bool:
        """Whether the player names the sorts of troops that the rule is for, and any state of the game."""
        vocabulary = self._vocabulary
        grounds = {each for each in self.untold if each in vocabulary.parents and not vocabulary.is_unit([each])}
        return not self.untold - vocabulary.states - grounds and self.untold.isdisjoint(vocabulary.game_states)

    @property
    def name_its_title(self) -> bool:
        return self._has_one_of(symbols_of(self.outline.clause.title))

    @property
    def pick_it(self) -> bool:
        """Whether the player calls the rule by its name or its title, or else tells of all of its case but the troops.

        Troops that it does not name need not be those that the rule is for.
        """
        it, links = self.outline, self._hearing.links
        strangers = (at for at in range(len(links)) if any(self._is_a_stranger(sense) for _, sense in links[at]))
        if not (self.name_its_troops or self.strong.issuperset(strangers)):
            return False
        troops = self._vocabulary.descendants[a.UNIT] - self._vocabulary.states
        is_told = not self.untold or isinstance(it.conclusion, s.Compare) or it.marks > self.untold
        is_called = self._has_one_of(it.heading | symbols_of(f"{term_of(it.conclusion)} . {it.event}"))
        return is_called or (is_told and self.untold <= troops)

    @property
    def tell_of_it(self) -> bool:
        """Whether they say anything that sets it apart: "what is the bonus to hit?" does not."""
        return bool(self.strong) or self._has_one_of(self.outline.prose)

    @property
    def tell_of_its_event(self) -> bool:
        """By a word of its name or, if they name no other, by the title or by the state that it befalls."""
        hearing, vocabulary, it = self._hearing, self._vocabulary, self.outline
        if symbols_of(" ".join(weighty_stems(it.event))) & hearing.said:
            return True
        events = [(at, one.term) for at, links in enumerate(hearing.links) for _, one in links if one.sort == "event"]
        title, beside = symbols_of(it.clause.title), {term_of(each.trigger) for each in it.clause.rules}
        is_marked = any(each in vocabulary.states or each not in vocabulary.parents for each in it.marks - self.untold)
        is_of_no_other = all(hearing.symbols_at([at]) & title and event not in beside for at, event in events)
        return is_of_no_other and (is_marked or self.name_its_title)

    @property
    def fit_another_modifier(self) -> bool:
        """Whether they do not name its modifier, and tell of all that another to the same purpose needs."""
        hearing, it = self._hearing, self.outline
        senses = [sense for links in hearing.links for _, sense in links]
        if any(sense.sort == "modifier" and sense.term == term_of(it.conclusion) for sense in senses):
            return False
        told = {each for sense in senses for each in self._vocabulary.ancestors.get(sense.term, {sense.term})}
        others = (each for each in it.alike if each.name not in hearing.beaten_by(it.rule.name))
        cases = ((each.things, present(each)) for each in others if each not in it.clause.rules)
        needs = (it.marks_in(case) | {n.relation for n in walk(case) if isinstance(n, s.Related)} for case in cases)
        return any(each and each <= told for each in needs)

    @cached_property
    def _particular(self) -> set[int]:
        """Not those that could be said of any rule on the point, such as the number's name or a modifier's purpose."""
        hearing = self._hearing
        general = symbols_of(" . ".join((*self.outline.purposes, self.outline.number))) | _OF_ANY_RULE
        weighty = {at for at, word in enumerate(hearing.words) if word.plain not in f.CLOSED | _FRAMING | _ASKING}
        return {at for at in weighty - hearing.utterance.spent if general.isdisjoint(hearing.symbols_at([at]))}

    def _has_one_of(self, symbols: frozenset[str]) -> bool:
        return not symbols.isdisjoint(self._hearing.symbols_at(self._particular))

    def _is_an_echo(self, at: int) -> bool:
        word, symbols, it = self._hearing.words[at], self._hearing.symbols_at([at]), self.outline
        if any(sense.sort in (*MARKING, "opposite") for _, sense in self._hearing.links[at]):
            # A kind's name may also be a word of the rule's event or number, or of what its modifier is to.
            names = (*it.purposes, it.event, it.number)
            return any(word.stem in each for name in names for each in label_symbols(name))
        if word.is_number or word.plain in f.QUALIFIERS - _SAFE_QUALIFIERS or self._names_another_purpose(at):
            return False
        return has_word(symbols, it.names) or not symbols.isdisjoint(it.prose) or "#unit" in symbols

    def _names_another_purpose(self, at: int) -> bool:
        """In a clause that gives +1 to one thing and -1 to another, the word says which is meant."""
        stem, symbols, own = self._hearing.words[at].stem, self._hearing.symbols_at([at]), self.outline.purposes
        if not own or any(symbols & word for each in own for word in label_symbols(each)):
            return False
        siblings = (each.purpose for each in self.outline.rule.conclusions if isinstance(each, s.Gets))
        # "For shooting" also says when a modifier to hit applies.
        is_an_occasion = "#shoot" in symbols and self._hearing.words[at - 1].plain != "to"
        others = filter(None, siblings) if is_an_occasion else self._vocabulary.purposes
        return any(stem in word for each in others for word in label_symbols(each)[-1:])

    def _a_distance_that_fits(self) -> Iterator[int]:
        """The words of "18 inches away" or "near", if a modifier's rule tests a distance, and this meets the test."""
        hearing, words = self._hearing, self._hearing.words
        apart = (each for each in present(self.outline.rule) if term_of(each) == hearing.linker.habits.distance)
        tests = [(COMPARISONS[each.operator], each.right) for each in apart if isinstance(each, s.Compare)]
        if any(meets(Fraction(0), Fraction(1)) for meets, _ in tests):
            yield from (at for at, word in enumerate(words) if word.plain == "near")
        lengths = (
            at for at in range(len(words) - 1) if words[at].plain.isdecimal() and is_usual_measure(hearing, at + 1)
        )
        for at in lengths if tests and isinstance(self.outline.conclusion, s.Gets) else ():
            length = Fraction(words[at].plain)
            if all(isinstance(limit, s.Constant) and meets(length, limit.value) for meets, limit in tests):
                yield from range(at, at + 2 + any(word.plain == "away" for word in words[at + 2 : at + 3]))

    def _denials(self) -> Iterator[int]:
        """The words of "with no mask", if the rule is for those without one."""
        hearing, it = self._hearing, self.outline
        absent = it.terms_in(tuple(each for each in it.rule.conditions if isinstance(each, s.Absent)))
        for at, word in enumerate(hearing.words):
            start = at + 1 + any(each.plain in f.ARTICLES for each in hearing.words[at + 1 : at + 2])
            denied = hearing.links[start : start + 1] if word.plain in ("no", "not", "without") else []
            for end, sense in (link for links in denied for link in links):
                yield from range(at, end) if sense.term in absent and sense.sort != "opposite" else ()
            for end, sense in hearing.links[at]:
                yield from range(at, end) if sense.sort == "opposite" and sense.term in absent else ()

    def _is_its_own(self, sense: Sense) -> bool:
        """Troops of a narrower kind than the rule's will do, if no other rule on the point tells them apart."""
        it = self.outline
        if sense.sort != "kind" or sense.term in it.terms:
            return sense.term in it.terms and sense.sort != "opposite" and not sense.denied
        above = self._vocabulary.ancestors[sense.term]
        if self._is_general(sense.term):
            return True
        is_barred = bool(it.allowed) and above.isdisjoint(it.allowed)
        if is_barred or sense.term in self._vocabulary.states or above.isdisjoint(it.terms):
            return False
        return all(map(self._is_general, (above - it.terms) & it.tested_on_the_point))

    def _is_a_stranger(self, sense: Sense) -> bool:
        is_troops = sense.sort == "kind" and self._vocabulary.is_unit([sense.term])
        return is_troops and (sense.narrower if self._is_general(sense.term) else not self._sets_it_apart(sense))

    def _sets_it_apart(self, sense: Sense) -> bool:
        if sense.sort != "kind":
            return sense.term in self.outline.terms
        above = self._vocabulary.ancestors[sense.term]
        return not self._is_general(sense.term) and (
            sense.term in self.outline.terms or bool(above & self.outline.marks)
        )

    def _is_general(self, kind: str) -> bool:
        return self._hearing.is_general(s.Is("", kind))

    def _is_told(self, mark: str) -> bool:
        hearing = self._hearing
        told = (sense.term for links in hearing.links for _, sense in links if sense.sort in (*MARKING, "state"))
        is_linked = any(mark == each or mark in self._vocabulary.ancestors.get(each, ()) for each in told)
        return is_linked or hearing.is_named(mark, {word.stem for word in hearing.words})
