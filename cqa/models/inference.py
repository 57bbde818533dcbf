"""Running ONNX models on short texts, where a thread a text beats two threads on one."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

Given = TypeVar("Given")
Made = TypeVar("Made")

_THREAD_NAME = "askedbefore"


def session(model: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(model, options)


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """A pool for each process, because threads do not survive a fork."""
    return ThreadPoolExecutor(min(4, os.cpu_count() or 1), _THREAD_NAME)


def _is_alone() -> bool:
    """A worker process has one core, and a job that waited for other jobs could deadlock."""
    nested = threading.current_thread().name.startswith(_THREAD_NAME)
    return nested or os.environ.get("OMP_NUM_THREADS") == "1"


def side_by_side(work: Callable[[Given], Made], jobs: Iterable[Given]) -> list[Made]:
    jobs = list(jobs)
    alone = len(jobs) < 2 or _is_alone()
    return list(map(work, jobs) if alone else _threads(os.getpid()).map(work, jobs))


def meanwhile(work: Callable[[], Made]) -> Callable[[], Made]:
    """Start the work on another core, if there is one. Call what is returned for its result."""
    return work if _is_alone() else _threads(os.getpid()).submit(work).result
