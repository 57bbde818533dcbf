"""Measurements that need a process of their own. Each prints JSON.

Usage: python -m benchmarks.probes warm|many|share ARCHIVE QUESTIONS.json | rank POOLS
       | wup MRPC | nltk MRPC | synthetic ARCHIVE DUMP
"""

import json
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

import askedbefore
from askedbefore.evaluation.readers import mrpc
from benchmarks.timing import WARM_UP
from cqa.models import encoder
from indexer.documents import Preparer


def timed(work: Callable, items: Iterable) -> list[float]:
    seconds = []
    for item in items:
        started = time.perf_counter()
        work(item)
        seconds.append(time.perf_counter() - started)
    return seconds


def models_share(ask: Callable, questions: list[str]) -> float:
    """Of the processor time, on all threads, once the models are loaded."""
    from onnxruntime import InferenceSession  # after askedbefore, which turns its telemetry off

    run, in_models = InferenceSession.run, []

    def timed_run(*arguments: object) -> object:
        started = time.thread_time()
        outputs = run(*arguments)
        in_models.append(time.thread_time() - started)
        return outputs

    timed(ask, questions[:WARM_UP])
    InferenceSession.run, started = timed_run, time.process_time()
    timed(ask, questions[WARM_UP:])
    return sum(in_models) / (time.process_time() - started)


def nltk_relatedness(pair: mrpc.SentencePair) -> float:
    from nltk.corpus import wordnet

    def word(first: str, second: str) -> float:
        senses = [(wordnet.synsets(first, pos), wordnet.synsets(second, pos)) for pos in "nv"]
        return max((a.wup_similarity(b) or 0 for x, y in senses for a in x for b in y), default=0)

    def one_way(ours: list[str], theirs: list[str]) -> float:
        others = set(theirs) - set(ours)
        best = [w in theirs or max((word(w, o) for o in others), default=0) for w in ours]
        return sum(best) / len(ours)

    first, second = pair.first.lower().split(), pair.second.lower().split()
    return (one_way(first, second) + one_way(second, first)) / 2


def synthetic_embeddings(_: Preparer, posts: list[tuple[str, str]]) -> list[encoder.Embedding]:
    """Random vectors of the real size, in place of hours of encoding."""
    chance, found = np.random.default_rng(), []
    for subject, _content in posts:
        ids = encoder.tokenizer().encode(subject, padding=None).ids[1:-1][:62] or [100]
        pieces = np.frombuffer(
            bytearray(chance.bytes(encoder.PIECE.itemsize * len(ids))), encoder.PIECE
        )
        pieces["id"] = ids
        found.append(encoder.Embedding(chance.bytes(encoder.DIMENSIONS), pieces.tobytes()))
    return found


match sys.argv[1:]:
    case ["warm", where, file]:
        asked, ask = json.loads(Path(file).read_text()), askedbefore.Archive(where).ask
        result = timed(lambda one: ask(one) if isinstance(one, str) else ask(*one), asked)
    case ["many", where, file]:
        result = [len(askedbefore.Archive(where).ask_many(json.loads(Path(file).read_text())))]
    case ["share", where, file]:
        result = [models_share(askedbefore.Archive(where).ask, json.loads(Path(file).read_text()))]
    case ["rank", file]:
        result = timed(askedbefore.rank, map(json.loads, Path(file).read_bytes().splitlines()))
    case ["wup", file]:
        result = timed(lambda p: askedbefore.relatedness(p.first, p.second), mrpc.pairs(Path(file)))
    case ["nltk", file]:
        result = timed(nltk_relatedness, mrpc.pairs(Path(file))[:101])[1:]
    case ["synthetic", where, dump]:
        Preparer.embed = synthetic_embeddings
        result = [askedbefore.Archive(where).index(dump, source="dump").added]
print(json.dumps(result))
