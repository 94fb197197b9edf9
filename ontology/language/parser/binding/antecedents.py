"""The things that a rule has brought in so far, and which of them an `it`, a `the Unit` or a bare kind means."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from rulewright.ontology import limits
from rulewright.ontology.errors import InputError, did_you_mean
from rulewright.ontology.language.english import with_article
from rulewright.ontology.language.individuals import kinds_implied
from rulewright.ontology.language.parser.binding.possession import BELONGING
from rulewright.ontology.language.parser.binding.roles import ACTED_ON, Deed, players_of
from rulewright.ontology.language.parser.grammar.informal_things import EVERY
from rulewright.ontology.language.parser.grammar.primitives import Mention, Reader
from rulewright.ontology.model import ast as s
from rulewright.ontology.model.axioms import TERRAIN, THING, UNIT, label
from rulewright.ontology.model.tokens import keys
from rulewright.ontology.model.traversal import free_things, own_things
from rulewright.ontology.model.vocabulary import WHOLE_GAME

OTHER_THAN_WHAT = "the rule names no thing that these are other than"
# Words that measure from a thing which they do not name: `more than 6" away`.
_FROM_A_UNIT = ("from", "more", "less", "over", "further", "farther", "closer", "at")
_NEVER_ITSELF = ("other", "friend", "friends", "friendly", "enemy", "enemies", "adjacent")


class Antecedents:
    """`things` are the rule's own; a nested scope keeps its things to itself.

    `individual`, if given, resolves whatever is no thing of a scope: that is how a question names its individuals.
    """

    def __init__(self, individual: Callable[[Mention], str] | None = None) -> None:
        self.things: list[s.Variable] = []
        self.needs_labels = self.loose = False
        # The labels that another line uses too, and the things that a pronoun is likeliest to mean.
        self.reused: set[str] = set()
        self.topic: set[str] = set()
        self._frames = [self.things]
        self._closed: list[s.Variable] = []
        self._individual = individual
        self._names: Counter[str] = Counter()
        self._resolved: dict[str, str] = {}
        # The statement that is being bound, the things that it has brought in, and whether it is a condition.
        self._statement: object = None
        self._fresh: set[str] = set()
        self._testing = 0
        # The descriptions of this line's things, those that are conditions already, and those that are yet to be.
        self._descriptions: dict[str, tuple[s.Condition, ...]] = {}
        self._told: set[str] = set()
        self.only_describing: set[str] = set()
        self._different: set[str] = set()
        # The things that no word stands for, those that came with `a`, and those that go by their side: `an enemy`.
        self._unsaid: set[str] = set()
        self._single: set[str] = set()
        self._plural: set[str] = set()
        self._generic: set[str] = set()  # Those with no `a`, no `other` and no label: `Guns`, `any Gun`.
        self._sides: dict[str, str] = {}
        self._nounless: set[str] = set()
        self._others: dict[str, InputError] = {}
        self._deeds: list[Deed] = []
        self._bearers: dict[str, str] = {}
        self._pending: list[tuple[str, Mention, tuple[s.Condition, ...]]] = []

    def read_from(self, reader: Reader) -> None:
        """Move on to another line."""
        self._reader = reader
        self._resolved, self._descriptions, self._told = {}, {}, set()

    def check_others(self, tested: object, concluded: Sequence[s.Conclusion]) -> None:
        """`all other Units`, in a rule with no further Unit, would take in them all.

        So it would beside the subjects of another conclusion: `Guards get +2 and all other Units get +1`.
        """
        things = [*self.things, *self._closed]
        for name, error in self._others.items():
            vocabulary = self._reader.lexicon.vocabulary
            roots = [vocabulary.root(each.kinds[-1]) for each in things if each.name == name]
            beside = free_things((tested, *(each for each in concluded if name in free_things(each))))
            apart = set(free_things(tuple(concluded))) - set(beside) - self._single
            if sum(vocabulary.root(each.kinds[-1]) in roots for each in things if each.name not in apart) == 1:
                raise error

    def _units(self) -> list[s.Variable]:
        is_unit = self._reader.lexicon.vocabulary.is_unit
        return [each for frame in self._frames for each in frame if is_unit(each.kinds)]

    def _by_role(self, mention: Mention) -> str:
        named = set(players_of(mention.role, self._deeds)) & {each.name for each in self._units()}
        if mention.tokens[0].key != "the" and mention.role in ACTED_ON:  # The rule's subject is not its own target.
            named -= {each.name for each in self._units()[:1]}
        if len(named) != 1:
            written = self._reader.line.words(mention.tokens)
            hint = f'each rule brings in its own things: label one in a condition, as "a Unit ({mention.role})"'
            raise self._error("unknown-thing", f'nothing before this is "{written}"', mention, hint)
        self.needs_labels = True
        return named.pop()

    def _kinds(self, name: str) -> tuple[str, ...]:
        return next((each.kinds for frame in self._frames for each in frame if each.name == name), ())

    def _bring_in(self, mention: Mention) -> str:
        if mention.label and any(_answers_to(thing, mention) for frame in self._frames for thing in frame):
            raise self._error("label-twice", f'two things are labelled "{mention.label}"', mention, "use another label")
        if self._names.total() >= limits.THINGS_IN_A_RULE:
            raise self._error(
                "too-many-things", f"a rule has at most {limits.THINGS_IN_A_RULE} things", mention, "split it"
            )
        word = mention.label or mention.kinds[-1]
        self._names[word] += 1
        name = word if self._names[word] == 1 and not self._individual else f"{word}#{self._names[word]}"
        if keys(mention.tokens[:2]) == ("a", "other") and not self._reader.lexicon.vocabulary.is_unit(mention.kinds):
            alike = (each.name for frame in self._frames for each in frame if mention.kinds[-1] in each.kinds)
            self._different |= {name, *alike}
        self._frames[-1].append(s.Variable(name, mention.kinds, mention.label is not None))
        self._fresh.add(name)
        if mention.tokens[0].key in (*EVERY, "any") and keys(mention.tokens[1:2]) == ("other",):
            hint = 'name the exceptions: "all Units except …"'
            self._others[name] = self._error("which-thing", OTHER_THAN_WHAT, mention, hint)
        self._single |= {name} if mention.tokens[0].key == "a" else set()
        several = mention.tokens[0].key == "all" or (self.loose and self._reader.is_plural(mention))
        self._plural |= {name} if several and name not in self._single else set()
        if name not in self._single and not mention.label and "other" not in keys(mention.tokens):
            self._generic.add(name)
        self._nounless |= {name} if mention.tokens[-1].key in _NEVER_ITSELF else set()
        self._unsaid |= {name} if mention.tokens[0].start == mention.tokens[-1].end else set()
        return name

    def _pronoun(self, key: str, mention: Mention) -> s.Variable:
        """`it` is the only thing so far that suits its place and has no other place in the statement."""
        if mention.tokens[0].key in ("former", "latter"):
            if len(pair := self._units()) != 2:
                raise self._error("which-thing", '"them" needs just two Units before it', mention, "name both things")
            return pair[mention.tokens[0].key == "latter"]
        vocabulary, statement = self._reader.lexicon.vocabulary, s.affirmed(self._statement)
        if isinstance(statement, s.NumberOf):
            statement = s.Compare("=", statement, statement)
        wanted = [each.kind for each in kinds_implied(vocabulary, statement) if each.thing == key][:1] or [UNIT]
        others = [self._reader.mentions[each] for each in own_things(self._statement) if each != key]
        placed = {self._resolved.get(each) for each in (*own_things(self._statement), mention.besides)}
        elsewhere = [self._earlier(each) for each in others if each.how == "back" and (each.kinds or each.label)]
        things = [each for frame in self._frames for each in frame if each not in elsewhere and each.name not in placed]
        # In `its Army's General`, neither the Army nor the General is `it`.
        own = {name for each, name in self._resolved.items() if each[:6] == key[:6]}
        things = [each for each in things if each.name not in self._unsaid and each.name not in own]

        def line_of(kinds: Sequence[str]) -> set[str]:
            return {above for kind in kinds for above in vocabulary.ancestors[kind]} - {THING}

        suited = [each for each in things if line_of(each.kinds) & line_of(wanted)]
        if isinstance(statement, s.Gets | s.ModifierTotal):  # A weapon may get a modifier too.
            suited = [each for each in things if TERRAIN not in line_of(each.kinds)]
        if (
            not suited
            and not vocabulary.is_unit(wanted)
            and len(line_of(wanted)) > 1
            and isinstance(statement, s.Is)
            and statement.kind in vocabulary.states
        ):
            hint = f'if it is a state of the game, write "there is {with_article(statement.kind)}"'
            raise self._error("no-such-thing", f"nothing before this can be {statement.kind}", mention, hint)
        if not suited and mention.tokens[0].key == "whose":
            hint = 'bring it in with "a", in a condition that says how the two are related'
            raise self._error("no-such-thing", "it is not clear whose this is", mention, hint)
        suited = suited or [each for each in things if not WHOLE_GAME & line_of(each.kinds)]
        self.needs_labels |= len(suited) > 1
        suited = [each for each in suited if each.name in self.topic] or suited
        written = self._reader.line.words(mention.tokens)
        # Beside `a Gun`, `they` are the Guards; and beside `Guards`, `its` is the Gun's.
        if written.casefold() in ("they", "them", "their"):
            suited = [each for each in suited if each.name not in self._single] or suited
        elif written.casefold() in ("its", "he", "his", "him", "she", "her"):
            suited = [each for each in suited if each.name not in self._plural] or suited
            if written.casefold() != "its":
                suited = [each for each in suited if vocabulary.is_unit(each.kinds)] or suited
        elif written.casefold() == "within" and any(vocabulary.is_unit(each.kinds) for each in suited):
            suited = [each for each in suited if vocabulary.root(each.kinds[-1]) != THING]  # A Spell has no place.
        elif written.casefold() in _FROM_A_UNIT:
            suited = [each for each in suited if vocabulary.is_unit(each.kinds)] or suited
        if len(suited) == 1:
            return suited[0]
        if written.casefold() == "within":
            hint = 'say from which thing: "within … of the …"'
            raise self._error("which-thing", "it is not clear where this is measured from", mention, hint)
        if not suited:
            raise self._error(
                "unknown-thing", f'nothing before this is "{written}"', mention, 'bring it in first, with "a"'
            )
        names = [f"the {each.name}" for each in suited]
        hint = (
            f"write {' or '.join(names)}"
            if "#" not in "".join(names)
            else 'label them, as in "a Unit (first)", and write "the first"'
        )
        message = f'"{written}" could be more than one thing' if written else "this could be said of either thing"
        raise self._error("which-thing", message, mention, hint)

    def _informal(self, key: str, mention: Mention, described: Mention | None) -> s.Variable | None:
        """The earlier thing that a kind with no article means, if any. `every` and `any` always bring one in."""
        first, kinds = mention.tokens[0].key, " ".join(mention.kinds)
        written, vocabulary = self._reader.line.words(mention.tokens), self._reader.lexicon.vocabulary
        earlier = [each for frame in self._frames for each in frame if each.name not in self._fresh]
        if first in EVERY and self._testing:
            hint = f'for any one, write "{with_article(kinds)}"; for all, "unless {with_article(kinds)} is not …"'
            raise self._error("every-in-condition", f'a condition cannot test "{written}"', mention, hint)
        # Nothing is among its own friends or enemies.
        apart = first in EVERY and mention.tokens[1].key in _NEVER_ITSELF
        apart |= bool(described and len(self._units()) == 1 and any(map(self._ties_to_an_earlier, described.said)))
        if first in EVERY and not apart and vocabulary.is_unit(mention.kinds):
            above = {kind for each in mention.kinds for kind in vocabulary.ancestors[each]}
            for thing in (each for frame in self._frames for each in frame if vocabulary.is_unit(each.kinds)):
                if not any(vocabulary.exclusion(own, kind) for own in thing.kinds for kind in above):
                    hint = f'write "every other {kinds}", and give the {thing.name} a line too if you mean it'
                    raise self._error("which-thing", f'"{written}" would leave out the {thing.name}', mention, hint)
        placed = {self._resolved.get(each) for each in own_things(self._statement)}
        fitting = [each for each in earlier if _answers_to(each, mention)]
        # In `Guards next to Guards`, no thing can have both places.
        self.needs_labels |= any(each.name in placed for each in fitting)
        fitting = [each for each in fitting if each.name not in placed]
        if first in (*EVERY, "any") or mention.label or not fitting or (described and described.side):
            return None
        thing = fitting[0]
        same = len(fitting) == 1 and thing.kinds == mention.kinds and not thing.labelled
        if same and not described and self._is_repeated(thing, key, mention):
            return thing
        hint = f'write "the {thing.name}" for that one, or "another {kinds}"'
        error = self._error("which-thing", f'"{written}" could be the {thing.name}, or another', mention, hint)
        line, start, end = self._reader.line, mention.tokens[0].start, mention.tokens[-1].end
        other = with_article(kinds) if not vocabulary.is_unit(mention.kinds) else f"any other {written}"
        raise InputError(replace(error.diagnostics[0], corrected=line.text[:start] + other + line.text[end:]))

    def _ties_to_an_earlier(self, said: s.Condition) -> bool:
        """No Truck is among `all Units aboard it`."""
        return isinstance(said, s.Related) and any(self._reader.mentions[each].how == "back" for each in said.things)

    def _is_repeated(self, thing: s.Variable, key: str, mention: Mention) -> bool:
        """In `if a Guard breaks, Guards get Dread` and `Units in Woods may not enter Woods`, others are meant too."""
        reader = self._reader
        subject = key == min(own_things(self._statement), default=key)
        if thing.name in self._single:
            verb = reader.line.text[mention.tokens[-1].end :].split()[:1]
            return subject and not reader.is_plural(mention) and any(each.endswith("s") for each in verb)
        return subject or (reader.lexicon.vocabulary.is_unit(mention.kinds) and not reader.is_plural(mention))

    def _earlier(self, mention: Mention) -> s.Variable | None:
        """Unlabelled things come first, the innermost of them, and an exact match of kinds before a partial one."""
        barred = self._unsaid | self._brought_in_beside(mention)
        groups = [[thing for thing in frame if not thing.labelled] for frame in reversed(self._frames)]
        groups.append([thing for frame in self._frames for thing in frame if thing.labelled])
        for group in groups:
            fitting = [thing for thing in group if _answers_to(thing, mention) and thing.name not in barred]
            exact = [thing for thing in fitting if thing.kinds == mention.kinds]
            # `that Unit` may well be the last one named, though an earlier has just that kind.
            fitting = exact if exact and (mention.tokens[0].key != "that" or fitting[-1] in exact) else fitting
            fitting = [thing for thing in fitting if thing.name not in (*self._sides, *self._nounless)] or fitting
            self.needs_labels |= len(fitting) > 1
            fitting = [thing for thing in fitting if thing.name in self.topic] or fitting
            if len(fitting) > 1:
                written = self._reader.line.words(mention.tokens)
                hint = f'label them, as in "a {mention.kinds[-1]} (first)", and write "the first"'
                raise self._error("which-thing", f'"{written}" could be either of two things', mention, hint)
            if fitting:
                return fitting[0]
        return self._by_a_wider_kind(mention) if self.loose and mention.kinds else None

    def _brought_in_beside(self, mention: Mention) -> set[str]:
        """In `the Unit is next to 2 or more enemies`, the Unit is not the one that is counted."""
        if not self.loose or mention.label or not isinstance(self._statement, s.Related | s.NumberOf):
            return set()
        places = (each for each in own_things(self._statement) if self._reader.mentions[each].how == "new")
        return {self._resolved[each] for each in places if each in self._resolved}

    def _by_a_wider_kind(self, mention: Mention) -> s.Variable | None:
        """`that Weapon`, after `a Rifle`. `the Unit` might also be one that went unsaid, or that a denial named."""
        above, pointed = self._reader.lexicon.vocabulary.ancestors, mention.tokens[0].key == "that"
        things = [each for frame in self._frames for each in frame if not (pointed and each.name in self._unsaid)]
        fitting = [
            each for each in (*things, *self._closed * (not pointed)) if set(mention.kinds) <= above[each.kinds[-1]]
        ]
        return fitting[0] if len(fitting) == 1 and fitting[0] in things else None

    def _is_a_named_side(self, mention: Mention) -> bool:
        """`the Soviet Player`, a kind of Side, is the only one of its kind."""
        vocabulary = self._reader.lexicon.vocabulary
        wholes = {each.kinds[-1] for each in vocabulary.of_sort("relation") if label(each.pattern) in BELONGING}
        kind = mention.kinds[0] if self.loose and len(mention.kinds) == 1 else THING
        named = vocabulary.root(kind) == THING and kind not in (*wholes, *vocabulary.states)
        unknown = not any(_answers_to(each, mention) for each in self._closed)
        return named and unknown and not vocabulary.ancestors[kind].isdisjoint(wholes - {THING})

    def _unknown(self, mention: Mention) -> InputError:
        written = self._reader.line.words(mention.tokens)
        if any(_answers_to(thing, mention) for thing in self._closed):
            hint = "a thing that a negative condition, an unless line or a total brings in stays there"
            return self._error("out-of-scope", f'"{written}" belongs to another line', mention, hint)
        known = [f"the {thing.name}" for frame in self._frames for thing in frame]
        hint = did_you_mean(written, known, 'bring it in first, with "a"')
        return self._error("unknown-thing", f'nothing before this is "{written}"', mention, hint)

    def _error(self, code: str, message: str, mention: Mention, hint: str) -> InputError:
        return self._reader.line.error(code, message, mention.tokens, hint)


def _answers_to(thing: s.Variable, mention: Mention) -> bool:
    if mention.label:
        return thing.labelled and thing.name.partition("#")[0] == mention.label
    return set(mention.kinds) <= set(thing.kinds)
