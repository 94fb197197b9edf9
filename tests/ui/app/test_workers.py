"""The pool, with real processes. Its jobs are functions of the standard library."""

import os
import pickle
import subprocess
import sys
import time

import psutil
import pytest

from rulewright.queries import InputError, ask, open_book
from rulewright.ui.app.workers import calls, limits
from rulewright.ui.app.workers import pool as pools
from rulewright.ui.app.workers.calls import in_worker
from rulewright.ui.app.workers.pool import Lane, Pool
from rulewright.ui.app.workers.protocol import Call

PATIENCE = 120


@pytest.fixture
def pool(monkeypatch):
    """One worker a lane, so that a test knows which has its job."""
    monkeypatch.setattr(pools, "WORKERS", dict.fromkeys(Lane, 1))
    made = Pool()
    yield made
    made.close()


def running(code):
    return Call(exec, (code, {}))


def reply(pool, call, lane=Lane.LONG, seconds=PATIENCE):
    with pool.wanting(call, lane, seconds) as job:
        assert job.done.wait(PATIENCE)
    return job.reply


def worker_of(pool, lane=Lane.LONG):
    return psutil.Process(pickle.loads(reply(pool, Call(os.getpid), lane)[1]))


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_worker_gives_the_function_s_own_result_and_refusal():
    book = open_book("wor", errata="none")
    arguments = book, "does Red get Shock?", ("Red assaults Blue",)
    assert in_worker(ask)(*arguments) == ask(*arguments)
    assert in_worker(ask).is_ready(*arguments)
    assert not in_worker(ask).is_ready(book.in_edition("all"), *arguments[1:])
    with pytest.raises(InputError, match="Shock"):
        in_worker(ask)(book, "does Red get Shok?", ("Red assaults Blue",))
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        in_worker(divmod)(1, 0)


def test_work_past_the_time_limit_is_stopped_and_the_pool_goes_on(pool):
    before = worker_of(pool)
    sort, [why] = reply(pool, running("while True: pass"), seconds=0.5)
    assert (sort, why.message) == ("refused", "this was stopped: it needs more than the app's 0.5 seconds")
    assert worker_of(pool) != before
    assert not before.is_running()


@pytest.mark.parametrize("in_a_child", [False, True])
def test_work_past_the_memory_limit_is_stopped(pool, monkeypatch, in_a_child):
    monkeypatch.setattr(limits, "WORKERS_BYTES", 200 * limits.MB)
    code = "import time; kept = b'x' * (300 << 20); time.sleep(100)"
    call = Call(subprocess.call, ([sys.executable, "-c", code],)) if in_a_child else running(code)
    sort, [why] = reply(pool, call)
    assert sort == "refused"
    assert "more memory than is left of the app's 200 MB" in why.message


def test_a_worker_that_has_grown_is_replaced(pool):
    before = worker_of(pool)
    assert worker_of(pool) == before
    reply(pool, running(f"import sys; sys.kept = b'x' * {limits.IDLE_WORKER_BYTES}"))
    assert worker_of(pool) != before


def test_a_worker_may_take_more_than_its_share_until_the_workers_together_have_too_much(pool, monkeypatch):
    other, before = worker_of(pool, Lane.PAGE), worker_of(pool)
    reply(pool, running(f"import sys; sys.kept = b'x' * {limits.IDLE_WORKERS_BYTES // 6}"))
    assert worker_of(pool) == before
    monkeypatch.setattr(limits, "IDLE_WORKERS_BYTES", before.memory_info().rss + other.memory_info().rss // 2)
    reply(pool, Call(abs, (-1,)))
    until(lambda: not before.is_running())
    assert other.is_running()


def test_slow_work_makes_way_for_a_verdict_and_still_ends(pool, tmp_path, monkeypatch):
    monkeypatch.setitem(pools.SLICE_SECONDS, Lane.VERDICT, 1.0)
    gate = tmp_path / "gate"
    slow = running(f"import os\nwhile not os.path.exists({str(gate)!r}): pass")
    with pool.wanting(slow, Lane.VERDICT, PATIENCE) as job:
        assert reply(pool, Call(abs, (-1,)), Lane.VERDICT) == ("result", pickle.dumps(1))
        assert not job.done.is_set()
        gate.touch()
        assert job.done.wait(PATIENCE)
    assert job.reply[0] == "result"


def test_slow_work_that_is_in_nobody_s_way_is_not_started_again(pool, monkeypatch):
    monkeypatch.setitem(pools.SLICE_SECONDS, Lane.VERDICT, 0.05)
    worker = worker_of(pool, Lane.VERDICT)
    spin = running("import time\nend = time.process_time() + 0.5\nwhile time.process_time() < end: pass")
    assert reply(pool, spin, Lane.VERDICT)[0] == "result"
    assert worker_of(pool, Lane.VERDICT) == worker


def test_work_that_nobody_waits_for_is_ended_but_a_rerun_takes_it_over(pool, tmp_path):
    worker, began = worker_of(pool), tmp_path / "began"
    call = running(f"import time; open({str(began)!r}, 'w').close(); time.sleep(1000)")
    with pool.wanting(call, Lane.LONG, 1000) as first:
        until(began.exists)
    with pool.wanting(call, Lane.LONG, 1000) as second:
        assert second is first
    until(lambda: not worker.is_running())


def test_a_worker_that_dies_fails_only_its_own_job(pool):
    assert reply(pool, Call(os._exit, (1,))) == ("refused", (limits.cut_short(),))
    assert reply(pool, Call(print, ("stray words",)))[0] == "result"


def test_too_much_waiting_work_is_refused(pool, monkeypatch):
    monkeypatch.setattr(limits, "JOBS_WAITING", 1)
    with pool.wanting(Call(time.sleep, (1000,)), Lane.LONG, 1000):
        assert reply(pool, Call(abs, (-1,))) == ("refused", (limits.too_busy(),))


def test_a_worker_imports_nothing_from_the_current_folder(pool, tmp_path, monkeypatch):
    for name in ("psutil", "pickle", "rulewright"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    assert pickle.loads(reply(pool, Call(os.getcwd))[1]) == os.getcwd()


def test_a_busy_worker_ends_with_its_server():
    program = (
        "import os, pickle, time\n"
        "from rulewright.ui.app.workers.calls import Lane, in_worker\n"
        "in_worker(os.getpid, Lane.LONG)()\n"
        "in_worker(exec, Lane.LONG)('import time; print(1, flush=True); time.sleep(1000)')"
    )
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as server:
        server.stderr.readline()
        workers = psutil.Process(server.pid).children()
        server.kill()

    def has_ended(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert workers
    until(lambda: all(map(has_ended, workers)))


def test_kept_results_stay_within_their_bytes_and_a_huge_one_is_refused():
    sizes = [limits.RESULTS_BYTES // 3 + n for n in range(4)]
    for size in sizes:
        assert len(in_worker(bytes)(size)) == size
    assert [in_worker(bytes).is_ready(size) for size in sizes] == [False, False, True, True]
    assert sum(map(len, calls._results.values())) <= limits.RESULTS_BYTES
    with pytest.raises(InputError, match="over the app's limit of 32 MB"):
        in_worker(bytes)(limits.RESULT_BYTES + 1)
