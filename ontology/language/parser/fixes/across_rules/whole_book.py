"""Guessing fixes for mistakes that show only once the whole book is put together. The caller tries each one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, takewhile

from rulewright.ontology.errors import Diagnostic, Edit, Place
from rulewright.ontology.language.ambiguous_wording import modified_number
from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.language.parser.fixes.across_rules.rule_surgery import (
    affected,
    clashes,
    exception_at_an_event,
    in_one_line,
    subject_of,
    switching_off,
)
from rulewright.ontology.language.parser.fixes.hints import with_edits, with_fix
from rulewright.ontology.language.parser.fixes.written_book import WrittenBook
from rulewright.ontology.language.printer.book_printer import axiom_line, signature_words
from rulewright.ontology.language.printer.statement_printer import Phrasebook, term
from rulewright.ontology.model import ast as s
from rulewright.ontology.model import axioms as a
from rulewright.ontology.model.book import Book, Rule
from rulewright.ontology.model.tokens import key_of
from rulewright.ontology.model.traversal import free_things, own_things, substitute, walk
from rulewright.ontology.model.vocabulary import Vocabulary


class LateRepairs:
    def __init__(self, book: Book, written: WrittenBook) -> None:
        self._book, self._written = book, written
        self._vocabulary = Vocabulary((each.id, axiom) for each in book.all_clauses for axiom in each.axioms)

    def of(self, mistake: Diagnostic) -> Iterator[Diagnostic]:
        """The mistake with each fix that might mend it, the likeliest first. It may move to the line to change."""
        mends: dict[str, Callable[[Diagnostic, Rule], Iterator[Diagnostic]]] = {
            "absence-loop": self._with_an_order,
            "mixed-override": self._across_an_event,
            "no-shared-label": self._across_an_event,
            "not-rolled": self._only_reported,
            "number-loop": self._with_a_second_number,
            "rule-twice": self._renamed,
            "two-readings": self._at_least,
        }
        rules = (rule for clause in self._book.all_clauses for rule in clause.rules if rule.place == mistake.place)
        if mistake.code == "declared-twice":
            yield from self._as_one(mistake)
        elif mistake.code in mends and mistake.place in self._written.text:
            for rule in [
                each
                for each in rules
                if re.search(rf"(?<![\w-]){re.escape(each.name)}(?![\w-])", mistake.message)
                or mistake.code == "two-readings"
            ][:1]:
                yield from mends[mistake.code](self._at(mistake, mistake.place), rule)

    def _at(self, mistake: Diagnostic, place: Place) -> Diagnostic:
        text = self._written.text[place]
        return replace(mistake, place=place, source=text, span=(len(text) - len(text.lstrip()), len(text)))

    def _rewritten(
        self, mistake: Diagnostic, rule: Rule, additions: tuple[str, ...], note: str
    ) -> Iterator[Diagnostic]:
        """With the whole of a rule in one line, if its lines stand for no other."""
        if sum(each.place == mistake.place for each in self._written.rules.values()) == 1:
            gone = (Edit(each.place, each.text, "") for each in self._written.lines_at(mistake.place)[1:])
            yield with_edits(
                with_fix(mistake, in_one_line(rule, self._vocabulary), additions, note), self._written, *gone
            )

    def _as_one(self, mistake: Diagnostic) -> Iterator[Diagnostic]:
        """Declarations that differ only in their kinds can be one, of the nearest kinds that cover them all."""
        axioms = [each for clause in self._book.all_clauses for each in clause.axioms if isinstance(each, a.Signature)]
        alike = [each for each in axioms if mistake.message.startswith(f'the {each.sort} "{a.label(each.pattern)}" ')]
        if (
            not alike
            or len({(each.pattern, each.scale) for each in alike}) > 1
            or len({each.kinds for each in alike}) == 1
        ):
            return
        above = self._vocabulary.ancestors
        places = list(zip(*(each.kinds for each in alike), strict=True))
        if any(each.symmetric for each in alike):  # Whatever stands in one of its places stands in the other too.
            places = [sum(places, ())] * len(places)
        shared = (frozenset.intersection(*(above.get(kind, frozenset([kind])) for kind in kinds)) for kinds in places)
        kinds = tuple(max(sorted(each), key=lambda kind: len(above.get(kind, ())), default=a.THING) for each in shared)
        narrower = [each for each in dict.fromkeys(alike) if each.kinds != kinds]
        # An option then holds of more than it was declared for, and a transitive relation would say much more.
        widened = [each for each in narrower if replace(each, kinds=kinds) not in alike]
        if any(each.transitive or (each.at_most_one and each.kinds[1:] != kinds[1:]) for each in widened):
            return
        note = f'"at most one" then holds of every {kinds[0]}' * any(each.at_most_one for each in widened)
        edits = []
        for signature in narrower:
            words = key_of(f"{signature.sort}: {signature_words(signature)}")
            line = axiom_line(replace(signature, kinds=kinds), self._vocabulary)
            written = self._written.text.items()
            edits += [Edit(at, text, line) for at, text in written if key_of(re.split(r"[(#]", text)[0]) == words]
        for last in edits[-1:]:
            found = with_fix(self._at(mistake, last.place), last.corrected, (), note)
            yield with_edits(found, self._written, *edits[:-1])

    def _across_an_event(self, mistake: Diagnostic, own: Rule) -> Iterator[Diagnostic]:
        """An exception to a `when` rule takes that rule's event. One to a standing rule takes a state."""
        rules = self._written.rules
        switched = [
            rules[each.rule] for each in own.conclusions if isinstance(each, s.SwitchOff) and each.rule in rules
        ]
        if switched and own.trigger and switched[0].trigger and own.trigger.event == switched[0].trigger.event:
            # An event happens to one set of things, so there is nothing to match.
            said = (
                replace(each, everywhere=True) if isinstance(each, s.SwitchOff) else each for each in own.conclusions
            )
            yield from self._rewritten(mistake, replace(own, conclusions=tuple(said)), (), "")
            return
        if switched:
            # A rule's further cases are switched off with it.
            alone = len(switched) == len(own.conclusions) and len({each.place for each in switched}) == 1
            if own.things and alone and not own.trigger:
                yield from self._matched(mistake, replace(own, conclusions=own.conclusions[:1]), switched[0])
            return
        mixed = [
            rules[each]
            for each in own.overrides
            if each in rules and (rules[each].trigger is None) != (own.trigger is None)
        ]
        head = re.match(r"(?i)(\s*rule [^:]+?) overrides ([^:]+)(:.*)", mistake.source)
        if not head or not mixed:
            return
        kept = ", ".join(each for each in re.split(r", | and ", head[2]) if all(each != one.name for one in mixed))
        added: list[str] = []
        for usual in mixed:
            pairs = [
                (mine, theirs)
                for mine in own.conclusions
                for theirs in usual.conclusions
                if clashes(self._vocabulary, mine, theirs)
            ]
            if pairs and not (lines := list(self._exception(own, usual, *pairs[0]))):
                return
            added += lines if pairs else ()
        note = "" if added else "the two conclude nothing opposite, so the override would change nothing"
        if own.trigger and added:
            note = f"Under {_title(own.name)} lasts until a rule or a player takes it away"
        yield with_fix(
            mistake, f"{head[1]}{' overrides ' * bool(kept)}{kept}{head[3]}", list(dict.fromkeys(added)), note
        )

    def _matched(self, mistake: Diagnostic, own: Rule, usual: Rule) -> Iterator[Diagnostic]:
        """Its first thing is the other rule's that has most kinds in common, or else the one that is affected."""
        subject, vocabulary = own.things[0], self._vocabulary

        def kinds(rule: Rule, thing: s.Variable) -> set[str]:
            tested = (each.kind for each in rule.conditions if isinstance(each, s.Is) and each.thing == thing.name)
            return {above for kind in (*thing.kinds, *tested) for above in vocabulary.ancestors[kind]}

        alike = [each for each in usual.things if vocabulary.root(each.kinds[-1]) == vocabulary.root(subject.kinds[-1])]
        ranks = {
            each.name: (len(kinds(own, subject) & kinds(usual, each)), each.name == affected(usual, usual.conclusions))
            for each in alike
        }
        best = [name for name, rank in ranks.items() if rank == max(ranks.values())]
        for thing in best if len(best) == 1 else ():
            note = f"the {subject.name} is taken to be the {thing} of {usual.name}" * bool(alike[1:])
            yield from self._rewritten(mistake, switching_off(own, subject.name, usual, thing), (), note)

    def _exception(self, own: Rule, usual: Rule, mine: s.Conclusion, theirs: s.Conclusion) -> Iterator[str]:
        subject, thing, name = subject_of(mine), subject_of(theirs), f"{own.name}-over-{usual.name}"
        if not subject or not thing:
            return
        if own.trigger and isinstance(mine, s.Is):
            state, kind = f"Under {_title(own.name)}", self._vocabulary.root(mine.kind)
            marks = replace(own, name=f"{own.name}-marks", overrides=(), conclusions=(s.Is(subject, state),))
            yield axiom_line(a.State(state, kind), self._vocabulary)
            self._vocabulary.states.add(state)
            yield in_one_line(marks, self._vocabulary)
            holds = Rule(
                name, (s.Variable(kind, (state, kind)),), (), (replace(mine, thing=kind),), None, (usual.name,)
            )
            yield in_one_line(holds, self._vocabulary)
        elif not own.trigger and (exception := exception_at_an_event(own, mine, usual, theirs)):
            yield in_one_line(replace(exception, name=name), self._vocabulary)

    def _only_reported(self, mistake: Diagnostic, own: Rule) -> Iterator[Diagnostic]:
        """The book does not say what the dice are, so the players are told, and roll them."""
        if mistake.hint.startswith("name the number"):  # It has dice, on which this fix would have no effect.
            return
        said: list[s.Conclusion] = []
        added: list[str] = []
        for each in own.conclusions:
            if isinstance(each, s.DiceRule) and len(things := each.number.things) == 1:
                kind = self._vocabulary.signatures["number", each.number.number].kinds[0]
                words = Phrasebook(self._vocabulary).conclusion(
                    replace(substitute(each, {things[0]: "_"}), positive=True)
                )
                words = words.replace(each.number.number, f"its {a.label(each.number.number)}")
                if rerolled := re.fullmatch(r"(.+) are re-rolled (.+)", words):
                    act = f"re-roll {rerolled[1].replace(',', ' and')} {rerolled[2]}"
                    added.append(f"action: {with_article(kind)} may {act}")
                    said.append(s.Acts("may" if each.positive else "may not", f"_ {act}", things))
                    continue
                if "_" not in words and each.positive and not free_things(each.amount):
                    added.append(axiom_line(a.State(state := f"Such That {words.title()}", kind), self._vocabulary))
                    self._vocabulary.states.add(state)
                    said.append(s.Is(things[0], state))
                    continue
            said.append(each)
        note = f"this is then only reported to the players; for the odds instead, {mistake.hint}"
        yield from self._rewritten(mistake, replace(own, conclusions=tuple(said)), tuple(added), note) if added else ()

    def _with_a_second_number(self, mistake: Diagnostic, own: Rule) -> Iterator[Diagnostic]:
        given = [each for each in own.conclusions if isinstance(each, s.Compare) and isinstance(each.left, s.NumberOf)]
        read = {
            each.number
            for each in walk((own.conditions, *(each.right for each in given)))
            if isinstance(each, s.NumberOf)
        }
        for said in given:
            if isinstance(old := said.left, s.NumberOf) and old.number in read and len(list(own_things(old))) == 1:
                signature, name = self._vocabulary.signatures["number", old.number], a.label(old.number)
                new = replace(signature, pattern=f"the modified {name} of _")
                self._vocabulary.signatures["number", new.pattern] = new
                usual = modified_number(name, signature.kinds[0])[1].partition(":")[0].removeprefix("rule ")
                lines = axiom_line(new, self._vocabulary), f"rule {usual}: {signature_words(new)} is its {name}"
                conclusions = tuple(
                    replace(said, left=replace(old, number=new.pattern)) if each is said else each
                    for each in own.conclusions
                )
                rule = replace(own, conclusions=conclusions, overrides=(usual,))
                note = f'no number can be worked out from itself, so "the modified {name}" has the result'
                yield from self._rewritten(mistake, rule, lines * (usual not in self._written.rules), note)

    def _with_an_order(self, mistake: Diagnostic, own: Rule) -> Iterator[Diagnostic]:
        """One rule may override the other. A rule that waits for its own conclusion to be absent need not."""
        # To allow a thing an action is to conclude that it is of the action's kind.
        deeds = (each for each in own.conclusions if not isinstance(each, s.Is))
        implied = [each for said in deeds for each in kinds_implied(self._vocabulary, said)]
        for fact in (each for each in implied if f"through {each.kind}," in mistake.message):
            things = tuple(
                replace(each, kinds=(fact.kind, *each.kinds)) if each.name == fact.thing else each
                for each in own.things
            )
            note = f"as it was, the rule made the {fact.thing} {with_article(fact.kind)}"
            yield from self._rewritten(mistake, replace(own, things=things), (), note)
        order = re.match(r"let (.+) override (.+?), or ", mistake.hint)
        if order and order[1] not in getattr(self._written.rules.get(order[2]), "overrides", ()):
            yield with_fix(
                mistake,
                mistake.source,
                [f"{term(order[1])} overrides {term(order[2])}"],
                "or the other way round, if that is meant",
            )
        idle = [s.Absent(s.Body((), (each,))) for each in own.conclusions if isinstance(each, s.Is | s.Gets)]
        if (kept := tuple(each for each in own.conditions if each not in idle)) != own.conditions:
            yield from self._rewritten(mistake, replace(own, conditions=kept), (), "nothing is concluded twice")

    def _renamed(self, mistake: Diagnostic, own: Rule) -> Iterator[Diagnostic]:
        head = re.match(r"(?i)(\s*rule )([^:]+?)((?: overrides [^:]+)?:.*)", mistake.source)
        if head:
            name = next(
                free
                for n in count(2)
                if (free := f"{head[2]}-{'bcdefghij'[min(n, 10) - 2] * (1 + n // 11)}") not in self._written.rules
            )
            line = f"{head[1]}{name}{head[3]}"
            if lines := self._withdrawing(own, name):
                note = f"this takes the place of {head[2]}; if both are to hold, only rename it"
                yield with_fix(mistake, line, lines, note)
            else:
                yield with_fix(mistake, line, (), f"whatever names {head[2]} then means the first")

    def _withdrawing(self, own: Rule, name: str) -> list[str]:
        """An entry's rule with an earlier one's name is meant to replace it, and so takes over its overrides too.

        To override it would not do: two modifiers would add up, and a wider condition would still hold.
        """
        entry = next((each for each in self._book.entries if own in each.rules), None)
        clauses = list(takewhile(lambda each: each is not entry, self._book.all_clauses)) if entry else []
        old = next((rule for each in reversed(clauses) for rule in each.rules if rule.name == own.name), None)
        if old is None:
            return []
        things = tuple(each for each in old.things if each.name in set(free_things(old.trigger)))
        off = Rule(f"{old.name}-withdrawn", things, (), (s.SwitchOff(old.name, everywhere=True),), old.trigger)
        pairs = [(one.winner, one.loser) for each in clauses for one in each.priorities]
        pairs += [(rule.name, loser) for each in clauses for rule in each.rules for loser in rule.overrides]
        taken = (
            " overrides ".join(term(name if each == old.name else each) for each in pair)
            for pair in pairs
            if old.name in pair
        )
        return [in_one_line(off, self._vocabulary), *dict.fromkeys(taken)]

    def _at_least(self, mistake: Diagnostic, own: Rule) -> Iterator[Diagnostic]:
        if target := re.match(r'"(is (\S+)\+)"', mistake.message):
            for line in [each for each in self._written.lines_at(mistake.place) if target[1] in each.text][:1]:
                readings = tuple(line.text.replace(target[1], f"is {how}{target[2]}", 1) for how in ("at least ", ""))
                yield replace(self._at(mistake, line.place), corrected=readings[0], readings=readings)


def _title(name: str) -> str:
    return name.replace("-", " ").title()
