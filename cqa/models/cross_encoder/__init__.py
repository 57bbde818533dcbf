"""Reads two questions together, and so sees roles and negations that their vectors lose."""

import hashlib
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from cqa.models import downloads, inference

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer

TUNING = Path(__file__).with_name("tuning.safetensors")
_GRAPH_VERSION = 1  # a change to graph.py raises it, so that caches are rebuilt
HEADS = 6
REACH = 32  # tokens further apart than this count as this far apart
_MOST_TOKENS = 40  # of each question
MOST_WORDS = 32  # about as many
_loading = threading.Lock()


class Reading(NamedTuple):
    """Log odds."""

    same: float  # that both ask the same thing
    relevant: float  # that a person would want to see the past one
    need: float  # that a help desk would give both the same reply


@cache
def _name() -> str:
    return f"cross-encoder-{_GRAPH_VERSION}-{hashlib.sha256(TUNING.read_bytes()).hexdigest()[:8]}"


@cache
def folder() -> Path:
    """The published model is tuned and quantised once, in the user's cache."""

    def make(target: Path) -> None:
        from cqa.models.cross_encoder.graph import build

        build(downloads.cross_encoder_weights(), TUNING, target / "model.onnx")

    return downloads.cached(_name(), make)


def fetch() -> None:
    folder()
    downloads.cross_encoder_tokenizer()


@cache
def _tokenizer() -> "CompiledTokenizer":
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(downloads.cross_encoder_tokenizer())).compile()


@cache
def _session() -> Any:
    return inference.session(folder() / "model.onnx")


def _load() -> None:
    """Once, before any threads share them."""
    with _loading:
        _tokenizer()
        _session()


@contextmanager
def loading_meanwhile() -> Iterator[None]:
    """For work that may come to read. A download, or a failure, is left for `read`."""
    is_due = not _session.cache_info().currsize and (downloads.cache_folder() / _name()).exists()
    loaded = inference.meanwhile(_load) if is_due else None
    try:
        yield
    finally:
        if loaded:  # waited for, so that no caller forks while the lock is held
            with suppress(Exception):
                loaded()


def token_ids(past: str, new: str) -> list[int]:
    """Case, accents and the final mark vary with the typist, so none of them is read."""
    plain = (anyascii(text).lower().rstrip(" .!?") + "?" for text in (past, new))
    first, second = (_tokenizer().encode(text, encode_special_tokens=True).ids for text in plain)
    return [*first[:-1][: _MOST_TOKENS + 1], first[-1], *second[1:-1][:_MOST_TOKENS], second[-1]]


@cache
def _distances(length: int) -> dict[str, NDArray[np.int64]]:
    apart = np.tile(np.subtract.outer(np.arange(length), np.arange(length)), (HEADS, 1, 1))
    ahead, behind = ((REACH + sign * apart).clip(0, 2 * REACH - 1) for sign in (1, -1))
    return {"ahead": ahead, "behind": behind}


def inputs(ids: list[int]) -> dict[str, NDArray[np.int64]]:
    return {"ids": np.array(ids), **_distances(len(ids))}


@lru_cache(maxsize=50_000)
def _reading(pair: tuple[str, str]) -> Reading:
    (logits,) = _session().run(None, inputs(token_ids(*pair)))
    return Reading(*logits[0].tolist())


def read(pairs: Sequence[tuple[str, str]]) -> list[Reading]:
    """Each pair is a past question and a new one. Each runs alone, so company cannot sway it."""
    _load()
    distinct = list(dict.fromkeys(pairs))
    readings = dict(zip(distinct, inference.side_by_side(_reading, distinct), strict=True))
    return [readings[pair] for pair in pairs]
