"""What a user would write instead: MiniLM on subjects, alone or with a cross-encoder on the top 20.

It runs in an environment of its own.
Usage: peer.py index DUMP FOLDER | score PAIRS.json | suite FOLDER
       | nearest|rerank FOLDER QUESTION|QUESTIONS.json
"""

import html
import json
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from sentence_transformers import CrossEncoder, SentenceTransformer

RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")


def index(dump: str, folder: Path) -> None:
    threads = []
    for _, node in ElementTree.iterparse(dump):
        if node.tag == "document":
            threads.append([html.unescape(node.findtext(t, "")) for t in ("subject", "bestanswer")])
            node.clear()
    vectors = encoder.encode([subject for subject, _ in threads], normalize_embeddings=True)
    folder.mkdir(exist_ok=True)
    np.save(folder / "vectors.npy", vectors)
    (folder / "threads.json").write_text(json.dumps(threads))


def ask(folder: Path, questions: list[str], rerank: bool) -> None:
    reranker = CrossEncoder(RERANKER) if rerank else None
    vectors = np.load(folder / "vectors.npy")
    threads = json.loads((folder / "threads.json").read_text())
    seconds = []
    for question in questions:
        started = time.perf_counter()
        cosines = vectors @ encoder.encode(question, normalize_embeddings=True)
        top = np.argpartition(-cosines, 20)[:20]
        pairs = [(question, threads[row][0]) for row in top]
        scores = reranker.predict(pairs) if reranker else cosines[top]
        print(threads[top[scores.argmax()]][1][:20], file=sys.stderr)
        seconds.append(time.perf_counter() - started)
    print(json.dumps(seconds))


def score(pairs: list[list[str]]) -> None:
    print(json.dumps(CrossEncoder(RERANKER).predict(pairs).tolist()))


def suite(folder: Path) -> None:
    """The reranked top 20 of each question, as a TREC run."""
    threads, questions = (
        [json.loads(line) for line in (folder / name).read_bytes().splitlines()]
        for name in ("threads.jsonl", "questions.jsonl")
    )
    past, asked = (
        encoder.encode([record["subject"] for record in records], normalize_embeddings=True)
        for records in (threads, questions)
    )
    pairs = [
        (question.get("id", f"q{number}"), question["subject"], threads[row])
        for number, (question, vector) in enumerate(zip(questions, asked, strict=True), 1)
        for row in np.argsort(-past @ vector)[:20]
    ]
    scores = CrossEncoder(RERANKER).predict([(new, old["subject"]) for _, new, old in pairs])
    for (query, _, thread), value in zip(pairs, scores, strict=True):
        print(query, "Q0", thread["id"], 0, value, "reranker")


match sys.argv[1:]:
    case ["suite", folder]:
        suite(Path(folder))
    case ["index", dump, folder]:
        index(dump, Path(folder))
    case ["score", file]:
        score(json.loads(Path(file).read_text()))
    case [mode, folder, asked]:
        many = asked.endswith(".json")
        ask(
            Path(folder), json.loads(Path(asked).read_text()) if many else [asked], mode == "rerank"
        )
