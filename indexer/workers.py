"""A worker process for each core, behind a bounded queue that keeps the input's order."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from typing import Any, Self, TypeVar

import loky

from cqa.errors import AskedBeforeError

T = TypeVar("T")

_ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "RAYON_NUM_THREADS"], "1")
_worker: Any = None


def _start(make: Callable[[int], Any], parent: int) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    threading.Thread(target=_leave_with, args=[parent], daemon=True).start()
    _worker = make(1)
    gc.set_threshold(100_000)  # the work makes no cycles, and full passes over its caches are slow


def _leave_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _call(method: Callable[..., T], *arguments: Any) -> T:
    return method(_worker, *arguments)


class Workers:
    """`make(threads)` builds each worker's object. A small job is done here, with no processes."""

    def __init__(self, make: Callable[[int], Any], *, small: bool) -> None:
        self._count = loky.cpu_count()
        self._own = make(2) if small else None
        self._pool = None
        if not small:
            self._pool = loky.ProcessPoolExecutor(
                self._count, initializer=_start, initargs=(make, os.getpid()), env=_ONE_THREAD
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, error: object, _: object) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)
        if isinstance(error, BrokenExecutor):
            raise AskedBeforeError(
                "A worker process died; it may have run out of memory. Run the same command again."
            ) from error

    def map(
        self, method: Callable[..., T], jobs: Iterable[tuple[Any, tuple[Any, ...]]]
    ) -> Iterator[tuple[Any, T]]:
        """Each job is a tag that stays here, and the method's arguments."""
        waiting: deque[tuple[Any, Future[T]]] = deque()
        for tag, arguments in jobs:
            if self._pool is None:
                yield tag, method(self._own, *arguments)
                continue
            waiting.append((tag, self._pool.submit(_call, method, *arguments)))
            if len(waiting) > 2 * self._count:
                tag, future = waiting.popleft()
                yield tag, future.result()
        for tag, future in waiting:
            yield tag, future.result()
