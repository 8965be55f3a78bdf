"""Local worker processes as an `Executor`.

`ProcessPoolExecutor` will not do. Its workers share one pipe, so one that is killed while it writes hangs the parent,
and any death fails every task, which hides the task that caused it. loky's pool hangs in the same way.
Here each worker has a pipe of its own.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

Result = TypeVar("Result")


class _Outcome(NamedTuple):
    result: Any = None
    error: Exception | None = None


class Processes(Executor):
    """A task whose worker dies fails with `BrokenExecutor`; the other tasks go on, and the worker is replaced."""

    def __init__(self, count: int, start_method: str | None = None) -> None:
        self._context: Any = multiprocessing.get_context(start_method)
        self._tasks: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._forks = self._context.get_start_method() == "fork"
        self._count = count
        self._closed = False
        self._processes: list[Any] = []
        self._threads: list[threading.Thread] = []
        try:
            # A fork must come before our threads exist. A new interpreter costs more, and waits for its first task.
            pipes = [self._start() if self._forks else None for _ in range(count)]
            for pipe in pipes:
                thread = threading.Thread(target=self._feed, args=(pipe,), daemon=True)
                thread.start()
                self._threads.append(thread)
        except BaseException:
            self.shutdown()
            raise

    def submit(self, function: Callable[..., Result], /, *arguments: Any, **options: Any) -> Future[Result]:
        """Queues a task for the next worker that is free."""
        future: Future[Result] = Future()
        self._tasks.put((future, partial(function, *arguments, **options)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Always at once: workers hold nothing that needs saving."""
        with self._lock:
            self._closed = True
            for process in self._processes:
                process.kill()
            for process in self._processes:
                process.join()
        for _ in range(self._count):  # an interruption may have kept a running thread out of the list
            self._tasks.put(None)
        for thread in self._threads:
            thread.join()

    def _start(self) -> Any:
        with self._lock, _safe_path():
            if self._closed:
                raise EOFError
            if not self._forks and os.name == "posix":
                resource_tracker.ensure_running()  # its first start would lift the mask below
            ours, theirs = self._context.Pipe()
            with theirs, _interrupts_held():
                process = self._context.Process(target=_serve, args=(theirs,))
                process.start()
                self._processes.append(process)
        return ours

    def _feed(self, pipe: Any) -> None:
        for future, call in iter(self._tasks.get, None):
            if not future.set_running_or_notify_cancel():
                continue
            try:
                pipe = pipe or self._start()
                pipe.send(call)
                outcome: _Outcome = pipe.recv()
            except Exception as error:
                died = isinstance(error, EOFError | OSError)
                outcome = _Outcome(error=BrokenExecutor("A worker process died.") if died else error)
                if pipe:
                    pipe.close()  # a worker that still lives leaves when its pipe closes
                pipe = None
            if outcome.error is None:
                future.set_result(outcome.result)
            else:
                future.set_exception(outcome.error)
        if pipe:
            pipe.close()


@contextmanager
def _safe_path() -> Iterator[None]:
    """A new interpreter looks for modules in the current folder first, and that may be the analysed one."""
    if os.environ.get("PYTHONSAFEPATH"):
        yield
        return
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        os.environ.pop("PYTHONSAFEPATH", None)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """So that no child goes unlisted. It inherits the mask, so Ctrl-C cannot reach it before it ignores that."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(call: Callable[[], Any]) -> _Outcome:
    try:
        return _Outcome(result=call())
    except Exception as error:
        error.add_note("In a worker process:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return _Outcome(error=error)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
