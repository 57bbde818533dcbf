"""Running ONNX models on short texts, where a thread a text beats two threads on one."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from cqa.errors import AskedBeforeError

Given = TypeVar("Given")
Made = TypeVar("Made")

_THREAD_NAME = "askedbefore"


def session(model: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    onnxruntime.disable_telemetry_events()
    try:
        return onnxruntime.InferenceSession(model, options)
    except Exception as error:  # its errors share no base class
        raise AskedBeforeError(
            f"Could not load {model}. Delete its folder, and run `askedbefore fetch`."
        ) from error


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """A pool for each process, because threads do not survive a fork."""
    return ThreadPoolExecutor(min(4, os.cpu_count() or 1), _THREAD_NAME)


def meanwhile(work: Callable[[], Made]) -> Callable[[], Made]:
    """Start the work on another core, if there is one. Call what is returned for its result.

    A worker process has one core, and a job that waited for other jobs could deadlock.
    """
    nested = threading.current_thread().name.startswith(_THREAD_NAME)
    if not nested and os.environ.get("OMP_NUM_THREADS") != "1":
        with suppress(RuntimeError):  # no pool takes work once the main thread has ended
            return _threads(os.getpid()).submit(work).result
    return work


def side_by_side(work: Callable[[Given], Made], jobs: Iterable[Given]) -> list[Made]:
    calls = [partial(work, job) for job in jobs]
    return [result() for result in (list(map(meanwhile, calls)) if len(calls) > 1 else calls)]
