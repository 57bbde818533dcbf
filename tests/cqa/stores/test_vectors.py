import numpy as np
import pytest

from askedbefore import AskedBeforeError
from cqa.stores.embedded import bits
from cqa.stores.embedded.vectors import VectorReader, VectorWriter

VECTORS = np.random.default_rng(0).integers(-100, 100, (6100, 384), np.int8)
PAIRS = [(2500, 7), (6099, 4000), (0, 1999)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Four parts, the last of them smaller than what a part may keep."""
    monkeypatch.setattr(bits, "_PART", 2000)
    monkeypatch.setattr(bits, "_KEPT_BY_SKETCH", 1600)
    VectorWriter(tmp_path).append([row.tobytes() for row in VECTORS])
    return tmp_path


def nearest_to_blends(folder):
    blends = (VECTORS[near] // 2 + VECTORS[far] // 3 for near, far in PAIRS)
    return [tuple(VectorReader(folder).nearest(blend.tobytes(), 2)) for blend in blends]


def test_the_scan_finds_the_nearest_in_every_part(folder):
    assert nearest_to_blends(folder) == PAIRS


def test_a_torn_write_shifts_no_later_row(tmp_path):
    VectorWriter(tmp_path).append([row.tobytes() for row in VECTORS[:1000]])
    for name in ("vectors.bin", "sketches.bin"):
        with (tmp_path / name).open("ab") as file:
            file.write(b"x" * 500)
    VectorWriter(tmp_path).append([row.tobytes() for row in VECTORS[1000:]])
    assert nearest_to_blends(tmp_path) == PAIRS
    assert (tmp_path / "sketches.bin").read_bytes() == np.packbits(VECTORS[:, :128] > 0).tobytes()


@pytest.mark.parametrize("kept", [None, 0, 40_007])
def test_missing_sketches_hide_nothing_and_the_next_writer_adds_them(folder, kept):
    whole = (sketches := folder / "sketches.bin").read_bytes()
    sketches.unlink() if kept is None else sketches.write_bytes(whole[:kept])
    assert nearest_to_blends(folder) == PAIRS
    VectorWriter(folder)
    assert sketches.read_bytes() == whole


def test_an_erased_row_leaves_no_sketch(folder):
    VectorWriter(folder).erase([2500])
    assert (
        np.packbits(VECTORS[2500, :128] > 0).tobytes() not in (folder / "sketches.bin").read_bytes()
    )
    assert nearest_to_blends(folder)[0][0] == 7


def test_garbled_sketches_are_named_and_not_searched_in_silence(folder):
    (folder / "sketches.bin").write_bytes(bytes(bits.SKETCH_BYTES * len(VECTORS)))
    with pytest.raises(AskedBeforeError, match=r"sketches\.bin is garbled"):
        VectorReader(folder).of([7, 2500])
