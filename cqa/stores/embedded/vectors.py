"""The embedded store's vectors: append-only files, searched by sign bits and then rescored.

A scan needs no index to build, to hold in memory or to repair after a crash.
"""

import os
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cqa.models.encoder import DIMENSIONS, unit
from cqa.stores.embedded import bits
from cqa.stores.embedded.damage import DamagedArchiveError
from cqa.stores.searchable import batches

_WIDTHS = {"vectors.bin": DIMENSIONS, "signs.bin": DIMENSIONS // 8}
# It only speeds up the scan, so it may lag behind the others, or be missing.
_SKETCHES = "sketches.bin"
_ALL_WIDTHS = _WIDTHS | {_SKETCHES: bits.SKETCH_BYTES}
RESCORED = 400
_ROWS_A_RESCORED_ONE = 4_000
_ERASING_SECONDS = 0.1


def _rows_of(file: Path) -> int:
    return file.stat().st_size // _ALL_WIDTHS[file.name]


def _rows_in(folder: Path) -> int:
    return min(_rows_of(folder / name) for name in _WIDTHS)


def _mapped(file: Path, rows: int) -> bits.Bits:
    shape = rows, _ALL_WIDTHS[file.name]
    return np.asarray(
        np.memmap(file, np.uint8, "r", shape=shape) if rows else np.empty(shape, "u1")
    )


def _signs(vectors: NDArray[np.int8]) -> bits.Bits:
    return np.packbits(vectors > 0, axis=-1)


class VectorReader:
    def __init__(self, folder: Path) -> None:
        self._folder, rows, sketches = folder, _rows_in(folder), folder / _SKETCHES
        vectors, self._signs = (_mapped(folder / name, rows) for name in _WIDTHS)
        self._vectors = vectors.view(np.int8)
        self._sketches = _mapped(
            sketches, min(rows, _rows_of(sketches)) if sketches.exists() else 0
        )

    def check_holds(self, row: int) -> None:
        for name in _WIDTHS:
            if _rows_of(self._folder / name) <= row:
                raise DamagedArchiveError(self._folder, f"{name} is cut short")

    def of(self, rows: list[int]) -> list[bytes]:
        """The files vouch for each other, except in the instant when a writer erases a row."""
        sketched = [row for row in rows if row < len(self._sketches)]
        for _ in range(2):
            vectors = self._vectors.take(rows, axis=0)
            sketches = self._signs.take(sketched, axis=0)[:, : bits.SKETCH_BYTES]
            if _signs(vectors).tobytes() != self._signs.take(rows, axis=0).tobytes():
                garbled = "vectors.bin or signs.bin"
            elif sketches.tobytes() != self._sketches.take(sketched, axis=0).tobytes():
                garbled = _SKETCHES
            else:
                return vectors.view(f"V{DIMENSIONS}").ravel().tolist()
            time.sleep(_ERASING_SECONDS)
        raise DamagedArchiveError(self._folder, f"{garbled} is garbled")

    def nearest(self, vector: bytes, count: int, among: Sequence[int] | None = None) -> list[int]:
        query = np.frombuffer(vector, np.int8)
        rescored = max(count, RESCORED, len(self._signs) // _ROWS_A_RESCORED_ONE)
        if among is None:
            rows = bits.nearest_by_sketch(_signs(query), self._signs, self._sketches, rescored)
        else:
            rows = np.array(among, np.intp)
            rows = rows[bits.nearest(_signs(query), self._signs.take(rows, axis=0), rescored)]
        cosines = unit(self._vectors[rows].astype(np.float32)) @ query.astype(np.float32)
        nearest: list[int] = rows[np.argsort(-cosines, kind="stable")[:count]].tolist()
        return nearest


class VectorWriter:
    """Rows that a crash leaves behind belong to no thread, and are never returned."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        for name in _ALL_WIDTHS:
            (folder / name).touch()
        self._rows = _rows_in(folder)
        sketched, signs = _rows_of(folder / _SKETCHES), _mapped(folder / "signs.bin", self._rows)
        self._write(_SKETCHES, [sketched], signs[sketched:])

    def append(self, vectors: Sequence[bytes]) -> range:
        rows = range(self._rows, self._rows + len(vectors))
        self._put(rows[:1], np.frombuffer(b"".join(vectors), np.int8).reshape(-1, DIMENSIONS))
        self._rows = rows.stop
        return rows

    def erase(self, rows: Sequence[int]) -> None:
        for some in batches(rows):
            self._put(some, np.zeros((1, DIMENSIONS), np.int8))

    def _put(self, rows: Sequence[int], vectors: NDArray[np.int8]) -> None:
        signs = _signs(vectors)
        for name, data in zip(_ALL_WIDTHS, (vectors, signs, signs), strict=True):
            self._write(name, rows, data)

    def _write(self, name: str, rows: Sequence[int], data: NDArray[np.integer]) -> None:
        width = _ALL_WIDTHS[name]
        with (self._folder / name).open("r+b") as file:
            for row in rows:
                file.seek(row * width)
                file.write(data[:, :width].tobytes())

    def sync(self) -> None:
        for name in _ALL_WIDTHS:
            with (self._folder / name).open("r+b") as file:
                os.fsync(file.fileno())
