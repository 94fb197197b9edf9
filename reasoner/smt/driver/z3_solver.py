"""z3, spoken to in SMT-LIB text, which is many times quicker than building its terms one call at a time."""

import math
import re
import signal
import socket
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction

import z3

from rulewright.reasoner.smt.encoding.formula import OUT_OF_TIME, GaveUp, Lit, Term, numeral

_TRUE = re.compile(r"n(\d+) true")
_NUMBER = re.compile(r"-|\d+(?:\.\d+)?")
_WATCH_SECONDS = 0.02
_TIDYING_SECONDS = 3.0
# The steps in which a value is tried, tidiest first.
_STEPS = (1, 2, 10, 4, 3, 100, 1000, 10**6)

# Left to itself, z3 takes Ctrl-C while it works, and the program either never hears of it or hears only "canceled".
z3.set_param("ctrl_c", False)


class Solver:
    """For one thread at a time. A check that is still running at `deadline`, or at Ctrl-C, is interrupted.

    Close it after use.
    """

    def __init__(self) -> None:
        self.deadline = math.inf
        self._context = z3.Context()
        self._interrupted = False
        self._hearing, self._telling = socket.socketpair()
        self._hearing.settimeout(_WATCH_SECONDS)
        self._telling.setblocking(False)
        self._watch = threading.Thread(target=self._watching, daemon=True)
        self._watch.start()

    def close(self) -> None:
        # Unlike closing, this is heard even if a child process holds a copy of the socket.
        with suppress(OSError):
            self._telling.shutdown(socket.SHUT_WR)
        self._watch.join()
        self._hearing.close()
        self._telling.close()

    @contextmanager
    def problem(self, script: str) -> Iterator[None]:
        """Within it, the script's assertions hold."""
        if self._interrupted:
            self._context, self._interrupted = z3.Context(), False
        try:
            self._run(f"(push){script}")
            yield
        except BaseException:
            self._interrupted = True
            raise
        self._run("(pop)")

    def check(self, before: str = "") -> bool:
        if time.monotonic() > self.deadline:
            raise GaveUp(OUT_OF_TIME)
        with self._hearing_signals():
            answer = self._run(f"{before}(check-sat)").strip()
        if answer in ("sat", "unsat"):
            return answer == "sat"
        if self._interrupted:
            raise GaveUp(OUT_OF_TIME)
        raise GaveUp("its arithmetic is beyond the solver")

    def chosen(self, facts: Sequence[Lit]) -> set[Lit]:
        """Those that are true in the model just found."""
        names = " ".join([f"n{each}" for each in facts])
        return set(map(int, _TRUE.findall(self._run(f"(get-value ({names}))")))) if facts else set()

    def fewest(self, facts: Sequence[Lit]) -> set[Lit]:
        """After a model is found: the smallest set of facts, and of those the one that does without the later ones.

        So the result does not depend on what the solver happened to try first. It is asserted from then on.
        """
        names = " ".join([f"n{each}" for each in facts])
        best, start = self.chosen(facts), "(push)"
        while best:
            fewer, as_many = (f"((_ at-most {size}) {names})" for size in (len(best) - 1, len(best)))
            if not self.check(f"{start}(assert (or {fewer} (and {as_many} {_earlier(facts, best)})))"):
                self._run("(pop)")
                break
            best, start = self.chosen(facts), ""
        fixed = " ".join([f"n{each}" if each in best else f"(not n{each})" for each in facts])
        self._run(f"(assert (and true {fixed}))")
        return best

    def values(self, terms: Sequence[Term]) -> list[Fraction] | None:
        """In the model just found; None if one is irrational."""
        found = []
        for term in terms:
            text = self._run(f"(get-value (n{term}))").partition(f"n{term}")[2]
            if "root-obj" in text:
                return None
            parts = _NUMBER.findall(text)
            top, *bottom = (Fraction(each) for each in parts if each != "-")
            found.append(top / (bottom[0] if bottom else 1) * (-1) ** parts.count("-"))
        return found

    def tidy_values(self, terms: Sequence[Term]) -> list[Fraction] | None:
        """Values that a person would choose: positive if they can be, then whole if they can be, then small."""
        if not terms or not self.check():
            return []
        found, deadline = self.values(terms), self.deadline
        self.deadline = min(deadline, time.monotonic() + _TIDYING_SECONDS)
        with suppress(GaveUp):
            positive, whole = (
                [f"({test} n{term}{end})" for term in terms] for test, end in ((">", " 0"), ("is_int", ""))
            )
            if not self._keep(f"(and {' '.join(positive + whole)})"):
                for term in terms:
                    self._keep(f"(>= n{term} 0)")
                for term in terms:
                    self._keep(f"(is_int n{term})")
            found = self._least(terms) or found
        self.deadline = deadline
        return found

    def _least(self, terms: Sequence[Term]) -> list[Fraction] | None:
        found = []
        for term in terms:
            if self._keep(f"(= n{term} 1)"):
                found.append(Fraction(1))
                continue
            step = next((each for each in _STEPS if self._keep(f"(is_int (* {each} n{term}))")), None)
            sign = 1 if self._keep(f"(> n{term} 0)") else -1
            values = self.values([term]) if self.check() else None
            if values is None:
                return None
            value = values[0] if step is None else sign * Fraction(self._nearest(term, sign, step, values[0]), step)
            self._run(f"(assert (= n{term} {numeral(value)}))")
            found.append(value)
        return found

    def _nearest(self, term: Term, sign: int, step: int, value: Fraction) -> int:
        """The fewest steps from zero that the term can be, given that `value` will do."""
        low, high = 0, int(abs(value) * step)
        middle = high - 1
        while low < high:
            if self._keep(f"(<= (* {numeral(sign * step)} n{term}) {middle})"):
                high = middle
            else:
                low = middle + 1
            middle = (low + high) // 2
        return high

    def _keep(self, wish: str) -> bool:
        """Assert it if it can be met."""
        met = self.check(f"(push)(assert {wish})")
        self._run(f"(pop)(assert {wish})" if met else "(pop)")
        return met

    def _run(self, commands: str) -> str:
        try:
            return str(z3.Z3_eval_smtlib2_string(self._context.ref(), commands))
        except z3.Z3Exception:
            if self._interrupted:
                raise GaveUp(OUT_OF_TIME) from None
            raise

    @contextmanager
    def _hearing_signals(self) -> Iterator[None]:
        """Python handles a signal only once z3 has returned, so the watching thread is told of it at once.

        A program that listens for signals itself, as an event loop and the command line do, is left to it.
        """
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        listener = signal.set_wakeup_fd(self._telling.fileno())
        try:
            if listener != -1:
                signal.set_wakeup_fd(listener)
            yield
        finally:
            signal.set_wakeup_fd(listener)

    def _watching(self) -> None:
        while True:
            signals = b""
            with suppress(TimeoutError):
                if not (signals := self._hearing.recv(64)):
                    return
            context = self._context
            if time.monotonic() > self.deadline or signal.SIGINT in signals:
                self._interrupted = True
                # The call reports the error of whatever it has just cancelled.
                with suppress(z3.Z3Exception):
                    context.interrupt()


def _earlier(facts: Sequence[Lit], best: set[Lit]) -> str:
    """That the last fact on which a set differs from `best` is one of `best`'s."""
    formula, between = "false", list[str]()
    for fact in facts:
        if fact in best:
            formula, between = f"(or (not n{fact}) (and {formula} {' '.join(between)}))", []
        else:
            between.append(f"(not n{fact})")
    return f"(and {formula} {' '.join(between)})"
