"""Parallel work, on local processes or on any `concurrent.futures.Executor`."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, Self, TypeVar

from riftmap.support.errors import RiftmapError

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_RESTARTS = 2


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def paused_collector() -> Iterator[None]:
    """For work that builds millions of small objects, which the cycle collector would scan again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class Workers:
    """Runs tasks on `executor`, or on `count` local processes that start when first needed."""

    def __init__(self, count: int | None = None, executor: Executor | None = None) -> None:
        self.count = count or usable_cores()
        self._borrowed = executor
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._stop(at_once=failure is not None)

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Results in the order of `tasks`, of which only a few are held at a time. A killed worker's are redone."""
        if self._borrowed is None and self.count == 1:
            yield from map(function, tasks)
            return
        running: deque[tuple[Task, Future[Result]]] = deque()
        for task in tasks:
            running.append((task, self._submit(function, task)))
            if len(running) > 4 * self.count:
                yield self._oldest_result(function, running)
        while running:
            yield self._oldest_result(function, running)

    def _oldest_result(self, function: Callable[[Task], Result], running: deque[tuple[Task, Future[Result]]]) -> Result:
        for _ in range(MAX_RESTARTS + 1):
            if not isinstance(running[0][1].exception(), BrokenExecutor):
                return running.popleft()[1].result()
            self._stop(at_once=True)
            for _ in range(len(running)):
                task, future = running.popleft()
                succeeded = future.done() and not future.cancelled() and future.exception() is None
                running.append((task, future if succeeded else self._submit(function, task)))
        raise RiftmapError(
            "Worker processes keep dying. Free some memory, or use one worker. "
            "A script must call riftmap under `if __name__ == '__main__':`."
        )

    def _submit(self, function: Callable[[Task], Result], task: Task) -> Future[Result]:
        try:
            return (self._borrowed or self._local_pool()).submit(function, task)
        except BrokenExecutor as error:
            failed: Future[Any] = Future()
            failed.set_exception(error)
            return failed

    def _local_pool(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self.count, initializer=_prepare_worker)
        return self._pool

    def _stop(self, at_once: bool) -> None:
        if self._pool is None:
            return
        if at_once:  # there is no public way to do this before Python 3.14
            for process in list(self._pool._processes.values()):
                process.kill()
        self._pool.shutdown(cancel_futures=True)
        self._pool = None
