"""How a page calls a function of `queries` that may take long: in a worker, with the result kept between taps.

Results are kept as pickles, so their size is known exactly, and none holds on to a book or an evaluation.
"""

import pickle
import threading
from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

import streamlit as st
from cachetools import LRUCache, TTLCache
from streamlit.runtime.scriptrunner import get_script_run_ctx

from rulewright.queries import InputError
from rulewright.ui.app.workers import limits
from rulewright.ui.app.workers.pool import Job, Lane, Pool
from rulewright.ui.app.workers.protocol import Call, Reply

P = ParamSpec("P")
T = TypeVar("T")
Progress = Callable[[str, int, int], None]

_POLL_SECONDS, _NOTICED_SECONDS = 0.1, 0.7
_ENTRY_BYTES = 400
_lock = threading.Lock()
_results: LRUCache[bytes, bytes] = LRUCache(limits.RESULTS_BYTES, lambda data: len(data) + _ENTRY_BYTES)
# A refusal may be due to what else was running, so it is kept for a short while only.
_refusals: TTLCache[bytes, bytes] = TTLCache(limits.MB, ttl=60, getsizeof=len)


def _keep(job: Job) -> None:
    sort, value = job.reply
    store, data = (_results, value) if sort == "result" else (_refusals, pickle.dumps(value))
    with _lock:
        if sort != "failed" and len(data) < store.maxsize:
            store[job.key] = data


pool = Pool(_keep)


class in_worker(Generic[P, T]):
    """`in_worker(function)(arguments)` gives what the function would, or raises InputError past a limit.

    With `progress`, the function must take a keyword of that name. `again` disregards a recent refusal.
    `if_slow` is called once, when the wait has grown long enough to notice.
    """

    def __init__(
        self,
        function: Callable[P, T],
        lane: Lane = Lane.PAGE,
        *,
        seconds: float | None = None,
        progress: Progress | None = None,
        again: bool = False,
        if_slow: Callable[[], object] | None = None,
    ) -> None:
        self._function, self._lane, self._progress, self._again = function, lane, progress, again
        self._seconds, self._if_slow = seconds or limits.JOB_SECONDS, if_slow

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> T:
        call = Call(self._function, arguments, tuple(keywords.items()), bool(self._progress))
        sort, value = self._kept(call) or self._awaited(call)
        if sort == "refused":
            raise InputError(*value)
        if sort == "failed":
            raise RuntimeError(f"in a worker:\n{value}")
        result: T = pickle.loads(value)
        return result

    def is_ready(self, *arguments: P.args, **keywords: P.kwargs) -> bool:
        """Whether the call would return at once."""
        return bool(self._kept(Call(self._function, arguments, tuple(keywords.items()), bool(self._progress))))

    def _kept(self, call: Call) -> Reply | None:
        key = call.key()
        with _lock:
            result, refusal = _results.get(key), None if self._again else _refusals.get(key)
        return ("result", result) if result else ("refused", pickle.loads(refusal)) if refusal else None

    def _awaited(self, call: Call) -> Reply:
        on_a_page, shown = get_script_run_ctx(suppress_warning=True), None
        with pool.wanting(call, self._lane, self._seconds) as job:
            if self._if_slow and not job.done.wait(_NOTICED_SECONDS):
                self._if_slow()
            while not job.done.wait(_POLL_SECONDS):
                if on_a_page:
                    # Whenever its state is read, Streamlit ends a run whose visitor has tapped again or left.
                    st.session_state.get("waiting")
                if self._progress and (step := job.progress) and step != shown:
                    self._progress(*step)
                    shown = step
        return job.reply
