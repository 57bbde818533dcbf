"""Sentence and word-piece vectors from all-MiniLM-L6-v2, quantised, on onnxruntime."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

import msgspec
import numpy as np
from numpy.typing import NDArray

from cqa.models import downloads, inference

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer

NAME = f"{downloads.ENCODER_REPOSITORY}@{downloads.ENCODER_REVISION[:8]}"
DIMENSIONS = 384
_MOST_TOKENS = 64
_BATCH = 32
# A batch shares one quantisation scale, so its texts shift each other's vectors a little.
# That is worth a quarter more speed in bulk, and never for a question or a pool.
_BULK = 200

Floats = NDArray[np.float32]
PIECE = np.dtype([("id", "<u2"), ("signs", "u1", DIMENSIONS // 8)])
_BITS_OF_A_BYTE = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1)
_SIGNS_OF_A_BYTE = ((_BITS_OF_A_BYTE - 0.5) * 2 / DIMENSIONS**0.5).astype(np.float32)


class Embedding(msgspec.Struct, frozen=True, gc=False):
    """A text as it is stored: a byte a dimension for the whole, a bit for each word piece."""

    vector: bytes
    pieces: bytes

    def direction(self) -> Floats:
        return directions([self.vector])[0]

    @property
    def piece_count(self) -> int:
        return len(self.pieces) // PIECE.itemsize


def unpacked_pieces(embeddings: Sequence[Embedding]) -> tuple[list[int], Floats]:
    """The id and the unit vector of each word piece."""
    pieces = np.frombuffer(b"".join(embedding.pieces for embedding in embeddings), PIECE)
    vectors = _SIGNS_OF_A_BYTE.take(pieces["signs"], axis=0).reshape(-1, DIMENSIONS)
    return pieces["id"].tolist(), vectors


class Encoder:
    def __init__(self) -> None:
        self._session = inference.session(downloads.encoder_folder() / "model_quantized.onnx")

    def encode(self, texts: Sequence[str], *, bulk: bool = False) -> list[Embedding]:
        """Batches hold texts of one length, so nothing is padded."""
        by_length = defaultdict(list)
        for text in dict.fromkeys(texts):
            *ids, end = tokenizer().encode(text[: _MOST_TOKENS * 12], padding=None).ids
            ids = [*ids[: _MOST_TOKENS - 1], end]
            by_length[len(ids)].append((text, ids))
        size = _BATCH if bulk and len(texts) >= _BULK else 1
        batches = [
            dict(group[start : start + size])
            for group in by_length.values()
            for start in range(0, len(group), size)
        ]
        found = inference.side_by_side(self._run, (np.array([*b.values()]) for b in batches))
        done = dict(zip(chain(*batches), chain(*found), strict=True))
        return [done[text] for text in texts]

    def _run(self, ids: NDArray[np.int64]) -> list[Embedding]:
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        states = self._session.run(None, inputs)[0]
        pieces = np.empty(ids.shape, PIECE)
        pieces["id"], pieces["signs"] = ids, np.packbits(states > 0, axis=2)
        return [
            Embedding(whole.tobytes(), (row[1:-1] if len(row) > 2 else row).tobytes())
            for whole, row in zip(quantised(states.mean(axis=1)), pieces, strict=True)
        ]


@cache
def shared_encoder() -> Encoder:
    return Encoder()


@cache
def tokenizer() -> "CompiledTokenizer":
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(downloads.encoder_folder() / "tokenizer.json")).compile()


def unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    scaled: Floats = vectors / (lengths + np.float32(1e-9))
    return scaled


def quantised(vectors: Floats) -> NDArray[np.int8]:
    """One signed byte a dimension. Only the direction is kept."""
    scale = 127 / np.abs(vectors).max(axis=-1, keepdims=True)
    rounded: NDArray[np.int8] = np.rint(vectors * scale).astype(np.int8)
    return rounded


def directions(vectors: Sequence[bytes]) -> Floats:
    matrix = np.frombuffer(b"".join(vectors), np.int8).reshape(-1, DIMENSIONS)
    return unit(matrix.astype(np.float32))
