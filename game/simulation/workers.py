"""Numbered jobs, shared among processes that can be stopped at once and whose death is noticed."""

import gc
import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice, takewhile
from threading import Event, Thread
from typing import Any, TypeVar

T = TypeVar("T")

# Windows cannot wait on more workers than this.
_MOST_JOBS = 60
_QUEUED_A_WORKER = 32
"""Enough that one long job keeps nobody idle. Queueing millions at once would fill the memory."""
_GLANCE_SECONDS = 0.05


class WorkerDied(RuntimeError):
    """A worker process ended without handing in its result."""


def map_in_workers(
    work: Callable[[int], T], numbers: Iterable[int], jobs: int, stop: Event | None = None
) -> Generator[T, None, None]:
    """The results in order. Closing it stops the workers.

    With `stop` it can run in a thread beside a window, and setting that ends it too.
    """
    beside_window, stop = stop is not None, stop or Event()
    jobs, waiting = min(jobs, _MOST_JOBS), takewhile(lambda _: not stop.is_set(), numbers)
    # A fork would inherit the window, and any lock that another thread held just then.
    context = multiprocessing.get_context("spawn" if beside_window else None)
    with ProcessPoolExecutor(jobs, context, _start_worker, (work, beside_window)) as pool:
        try:
            _hold_signals(True)
            try:
                queued = deque(pool.submit(_in_worker, it) for it in islice(waiting, jobs * _QUEUED_A_WORKER))
            finally:
                _hold_signals(False)
            while queued and not stop.is_set():
                if wait([queued[0]], _GLANCE_SECONDS).done:
                    yield queued.popleft().result()
                    queued.extend(pool.submit(_in_worker, it) for it in islice(waiting, 1))
        except BrokenProcessPool as error:
            raise WorkerDied("a worker process died") from error
        finally:
            # Shutting down waits for jobs under way, and only Python 3.14 has `kill_workers`.
            for worker in list(pool._processes.values()):
                worker.kill()
            # Or the pool would wait for ever for the rest of a result that was half handed in.
            pool._result_queue._writer.close()  # type: ignore[attr-defined]


# A worker is handed its work once, so that what the engine and the bots have cached about it stays good.
_work: Callable[[int], Any]


def collect_garbage_seldom() -> None:
    """For a process that only plays battles. Each full collection goes over all that the bots remember."""
    gc.set_threshold(50_000, 50, 100)


def _start_worker(work: Callable[[int], Any], beside_window: bool) -> None:
    global _work
    _work = work
    # Windows favours the window in front by itself.
    if beside_window and sys.platform != "win32":
        os.nice(5)
    collect_garbage_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A worker forked after SDL has started inherits its handler, and would ignore the order to stop.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _hold_signals(False)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """The pool's workers would otherwise wait for ever once their parent is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _hold_signals(held: bool) -> None:
    """A new worker inherits the hold, so that no signal reaches it before it has its own handlers."""
    if sys.platform != "win32":
        signal.pthread_sigmask(
            signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, {signal.SIGINT, signal.SIGTERM}
        )


def _in_worker(number: int) -> Any:
    return _work(number)
