"""One table of every data set, with all-MiniLM-L6-v2 beside us; given a PEER, its reranker too.

Usage: python -m benchmarks.quality DATA [PEER_PYTHON]
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np

from askedbefore import Archive, evaluation
from askedbefore.evaluation.display import Row
from askedbefore.evaluation.readers.pools import labelled_pools
from askedbefore.evaluation.report import Report
from benchmarks import suites
from indexer import readers
from indexer.readers import fields, stackexchange
from indexer.readers.columns import Wanted


def _row(name: str, measure: str, theirs: Row, ours: Row, reranked: Row | None = None) -> Row:
    return {
        "data": name,
        "measure": measure,
        "MiniLM": theirs.get(measure),
        **({"reranked": reranked[measure]} if reranked else {}),
        "ours": ours[measure],
        "MiniLM_rate": theirs.get("answer_rate"),
        "our_rate": ours.get("answer_rate"),
        "MiniLM_precision": theirs.get("precision"),
        "our_precision": ours.get("precision"),
        "wrong": ours.get("wrong"),
    }


def _mean(name: str, rows: list[Row]) -> Row:
    means = {key: float(np.mean([row[key] for row in rows])) for key in list(rows[0])[2:-1]}
    return {"data": name, "measure": "area", **means}


def _calibration(tables: list[list[Row]]) -> Iterator[Row]:
    for fifth in sorted({row["probability"] for table in tables for row in table}):
        rows = [row for table in tables for row in table if row["probability"] == fifth]
        counts = [row["replies"] for row in rows]
        means = {
            key: float(np.average([row[key] for row in rows], weights=counts))
            for key in ("mean_probability", "right")
        }
        yield {"probability": fifth, "replies": sum(counts), **means}


def marked_duplicates(data: Path, work: Path) -> Row:
    """Each is asked with its body, of a dump that holds neither it nor the moderators' marks."""
    posts = data / "stackexchange" / "Posts.xml"
    (work / "unmarked").mkdir()
    (archive := Archive(work / "cardano")).index(unmarked := shutil.copy(posts, work / "unmarked"))
    every = readers.read_all(Path(unmarked), Wanted(readers.THREADS), fields.thread_from)
    threads, outcomes = {thread.id: thread for thread in every}, []
    for duplicate, original in stackexchange.duplicate_pairs(posts):
        if duplicate in threads and archive.get(original):
            reply = archive.ask(
                threads[duplicate].subject, threads[duplicate].content, exclude=duplicate
            )
            outcomes.append(
                reply.results[0].id == original if reply.verdict == "answered" else None
            )
    ours = {"right": outcomes.count(True), "wrong": outcomes.count(False)}
    return _row(f"Cardano's {len(outcomes)} marked duplicates", "right", {}, ours)


def reranker_run(python: str, file: Path, work: Path) -> Path:
    pairs = [(pool, candidate) for pool in labelled_pools([file]) for candidate in pool.candidates]
    (work / "pairs.json").write_bytes(msgspec.json.encode([(p.post, c.post) for p, c in pairs]))
    command = [python, suites.HERE / "peer.py", "score", work / "pairs.json"]
    scores = zip(pairs, json.loads(subprocess.check_output(command)), strict=True)
    (run := work / "reranker").write_text(
        "".join(f"{p.id} Q0 {c.id} 0 {s} x\n" for (p, c), s in scores)
    )
    return run


def reranked_suite(python: str, folder: Path, work: Path) -> Path:
    command = [python, suites.HERE / "peer.py", "suite", folder]
    (run := work / "reranker").write_bytes(subprocess.check_output(command))
    return run


def main(data: Path, peer: str | None, work: Path) -> Report:
    rows, calibrations, baselines = [], [], []
    for name, folder in suites.folders(data).items():
        against = [reranked_suite(peer, folder, work)] if peer and name in suites.PEOPLES else []
        archive = suites.built(folder, work / name)
        report = evaluation.ask(folder / "questions.jsonl", archive, against=against)
        *reranked, theirs, ours = report.tables["systems"]
        rows.append(_row(name, "area", theirs, ours, *reranked))
        calibrations += [report.tables["calibration"]] * (name in suites.PEOPLES)
    peoples = rows[: len(suites.PEOPLES)]
    means = [
        _mean("mean", peoples),
        _mean("without quora", [r for r in peoples if r["data"] != "quora"]),
    ]
    rows[len(peoples) : len(peoples)] = means
    lexical = suites.built(data / "faq", work / "lexical", embeddings=False)
    (ours,) = evaluation.ask(data / "faq" / "questions.jsonl", lexical).tables["systems"]
    rows += [_row("faq, --no-embeddings", "area", {}, ours), marked_duplicates(data, work)]
    for name, file in (("Yahoo! dev", "yahoo/dev.jsonl"), ("SemEval B dev", "semeval/dev.xml")):
        against = [reranker_run(peer, data / file, work)] if peer else []
        found = evaluation.rank(data / file, against=against).tables["systems"]
        systems = {row["system"]: row for row in found}
        rows.append(_row(name, "MAP", systems["embeddings"], systems["default"]))
        baselines += [{"data": name} | row for row in found]
    systems = {
        r["system"]: r for r in evaluation.answers(data / "semeval/dev.xml").tables["systems"]
    }
    rows.append(_row("SemEval A dev", "MAP", systems["embeddings"], systems["default"]))
    tables = {"quality": rows, "calibration": list(_calibration(calibrations)), "pools": baselines}
    return Report("Quality", tables)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(main(Path(sys.argv[1]), next(iter(sys.argv[2:]), None), Path(scratch)))
