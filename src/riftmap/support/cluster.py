"""A Dask cluster as an `Executor`."""

import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from riftmap.support.cache import code_version
from riftmap.support.errors import RiftmapError
from riftmap.support.lazy import lazy_module

if TYPE_CHECKING:
    import distributed
else:
    distributed = lazy_module("distributed")

Result = TypeVar("Result")

log = logging.getLogger("riftmap")

_SAME_RELEASE = "Install the same riftmap on the scheduler and on every worker."


class Cluster(Executor):
    """The workers of the Dask scheduler at `address`, for the `executor` of `Analysis`, `check` or `batch`.

    Use it in a `with` statement. Tasks travel as pickles, so connect only to a cluster that you trust.
    """

    def __init__(self, address: str, timeout: float = 10) -> None:
        try:
            connect = distributed.Client
        except ImportError as error:
            raise RiftmapError("A cluster needs Dask. Install riftmap with its `dask` extra.") from error
        if not address.strip():  # Dask would start a cluster of its own
            raise RiftmapError("The scheduler's address is empty. Give one such as tcp://HOST:8786.")
        self.address = address
        try:
            self._client = connect(address, timeout=timeout, set_as_default=False)
            self._max_workers = sum(self._client.nthreads().values())
        except (OSError, ValueError) as error:
            remedy = "Check that it runs, and give its address as tcp://HOST:PORT."
            raise RiftmapError(f"Cannot reach a Dask scheduler at {address}. {remedy}") from error
        if not self._max_workers:
            log.warning("The scheduler at %s has no workers yet. Work waits until one joins.", address)
        self._tasks = self._client.get_executor(pure=False)

    def submit(self, function: Callable[..., Result], /, *arguments: Any, **options: Any) -> Future[Result]:
        """Runs `function` on a worker, which must have the same riftmap as this machine."""
        if self._client.status != "running":
            raise self._lost()
        ours: Future[Result] = Future()
        theirs = self._tasks.submit(_on_worker, code_version(""), _Call(partial(function, *arguments, **options)))
        theirs.add_done_callback(partial(self._settle, ours))
        ours.add_done_callback(lambda done: done.cancelled() and theirs.cancel())
        return ours

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Leaves the cluster running. The scheduler drops the tasks of a client that has gone."""
        self._client.close()

    def _settle(self, ours: Future[Any], theirs: Future[Any]) -> None:
        error = self._lost() if theirs.cancelled() else theirs.exception()
        if isinstance(error, distributed.KilledWorker):
            error = BrokenExecutor(str(error))
        elif isinstance(error, ImportError) or "deserialization of the task graph" in str(error):
            error = RiftmapError(f"The cluster at {self.address} cannot load riftmap. {_SAME_RELEASE}")
        with suppress(InvalidStateError):  # it was cancelled meanwhile
            if error is None:
                ours.set_result(theirs.result())
            else:
                ours.set_exception(error)

    def _lost(self) -> RiftmapError:
        return RiftmapError(f"Lost the Dask scheduler at {self.address}. Run again when it is back.")


class _Call:
    """Hides a task's arguments from Dask, which would search their lists and tuples for tasks of its own."""

    def __init__(self, run: Callable[[], Any]) -> None:
        self.run = run


def _on_worker(version: str, call: _Call) -> Any:
    if version != code_version(""):
        raise RiftmapError(f"A worker of the cluster runs another riftmap than this machine. {_SAME_RELEASE}")
    return call.run()
