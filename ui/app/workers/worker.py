"""A worker's program: it reads calls from standard input, one at a time, and replies on standard output.

Its arguments are the server's process id and, if it is to give way to other processes, `background`.
"""

import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

import psutil
from cachetools import LRUCache, cached

from rulewright.queries import InputError, OpenBook
from rulewright.queries.pages.books import BookRef
from rulewright.ui.app.workers import limits
from rulewright.ui.app.workers.protocol import Reply, unpacked


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(int(sys.argv[1]),), daemon=True).start()
    replies = os.fdopen(os.dup(1), "wb")
    # Whatever a library prints must not get among the replies.
    os.dup2(2, 1)

    def send(reply: Reply) -> None:
        pickle.dump(reply, replies)
        replies.flush()

    import_module("rulewright.queries.pages.play")
    gc.freeze()
    if "background" in sys.argv:
        with suppress(psutil.AccessDenied):
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
    with suppress(EOFError, BrokenPipeError):
        while True:
            send(_reply_to(pickle.load(sys.stdin.buffer), send))


def _end_with(server: int) -> None:
    with suppress(psutil.NoSuchProcess):
        psutil.Process(server).wait()
    for each in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            each.kill()
    os._exit(0)


@cached(LRUCache(8), key=lambda reference: reference.key)
def _opened(reference: BookRef) -> OpenBook:
    return reference.open()


def _reply_to(request: bytes, send: Callable[[Reply], None]) -> Reply:
    try:
        call = unpacked(request, _opened)
        progress = {"progress": lambda *step: send(("progress", step))} if call.reports else {}
        result = pickle.dumps(call.function(*call.arguments, **dict(call.keywords), **progress))
    except InputError as error:
        return "refused", error.diagnostics[: limits.MISTAKES]
    except MemoryError:
        return "refused", (limits.too_much_memory(),)
    except Exception:
        return "failed", traceback.format_exc()
    return ("result", result) if len(result) <= limits.RESULT_BYTES else ("refused", (limits.too_large_a_result(),))


if __name__ == "__main__":
    main()
