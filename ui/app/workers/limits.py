"""What the server may hold and spend. docs/limits.md adds these up to its cap."""

from rulewright.queries import Diagnostic

MB = 2**20

# All the workers together, with any processes that they start.
WORKERS_BYTES = 1280 * MB
# Python seldom gives memory back, so after a job a worker is replaced if it is larger than the first of these, or takes
# the workers' sum past the second. One that holds the model for `consult` needs more than an even share.
IDLE_WORKER_BYTES = 288 * MB
IDLE_WORKERS_BYTES = 960 * MB
JOB_SECONDS = 60
IMPORT_SECONDS = 600
JOBS_WAITING = 200
RESULT_BYTES = 32 * MB
MISTAKES = 1000

# What the server itself keeps. In each store, whatever was used longest ago makes way.
RESULTS_BYTES = 48 * MB
BOOKS_BYTES = 192 * MB
DRAFTS_BYTES = 64 * MB
UPLOAD_BYTES = 64 * MB
# On disk, for the host's drafts with their history.
KEPT_DRAFTS_BYTES = 256 * MB

STOPPED = "work-stopped"
_ELSEWHERE = "try a smaller table or book, or use the command line, which has no such limit"


def too_slow(seconds: float) -> Diagnostic:
    return Diagnostic(STOPPED, f"this was stopped: it needs more than the app's {seconds:g} seconds", hint=_ELSEWHERE)


def too_much_memory() -> Diagnostic:
    message = f"this was stopped: it needs more memory than is left of the app's {WORKERS_BYTES // MB:,} MB"
    return Diagnostic(STOPPED, message, hint=_ELSEWHERE)


def too_large_a_result() -> Diagnostic:
    return Diagnostic(STOPPED, f"the result is over the app's limit of {RESULT_BYTES // MB} MB", hint=_ELSEWHERE)


def too_large_a_book() -> Diagnostic:
    message = f"this book needs more than the {BOOKS_BYTES // 2 // MB} MB that the app gives a visitor's book"
    return Diagnostic(STOPPED, message, hint="start the app with it instead: rulewright ui BOOK")


def too_busy() -> Diagnostic:
    return Diagnostic(STOPPED, "the server has too much work waiting", hint="try again in a minute")


def cut_short() -> Diagnostic:
    return Diagnostic(
        STOPPED, "this was cut short: the process that worked on it has ended", hint="try again in a minute"
    )
