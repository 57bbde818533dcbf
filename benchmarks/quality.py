"""The figures in docs/quality.md that need an archive built for them.

Usage: python -m benchmarks.quality DATA
"""

import json
import sys
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path

from askedbefore import Archive, evaluation
from benchmarks import corpus
from scripts.server import Server

CASES = Path(__file__).with_name("entity-cases")
HELP_DESK = Path(__file__).with_name("help-desk")


def outcomes(name: str, questions: Path, archive: Archive) -> None:
    print(name, json.dumps(evaluation.ask(questions, archive).tables["outcomes"][0]), flush=True)


def other_threads(data: Path, folder: Path, count: int) -> Path:
    threads = [
        {"subject": s, "best_answer": s.upper()} for s in islice(corpus.subjects(data), count)
    ]
    (path := folder / f"yahoo-{count}.jsonl").write_text("\n".join(map(json.dumps, threads)))
    return path


def main(data: Path, work: Path) -> None:
    for cases in sorted(CASES.iterdir()):
        archive = Archive(work / cases.name)
        archive.index(cases / "threads.jsonl", aliases=cases / "aliases.csv")
        outcomes(f"entity cases, {cases.name}", cases / "questions.jsonl", archive)
    (archive := Archive(work / "help-desk")).index(HELP_DESK / "threads.jsonl")
    outcomes("help desk", HELP_DESK / "questions.jsonl", archive)
    threads, questions = (data / "faq" / f"{name}.jsonl" for name in ("threads", "questions"))
    for name, files, embeddings in [
        ("faq", [threads], True),
        ("faq, no embeddings", [threads], False),
        ("faq among 15,000", [threads, other_threads(data, work, 15_000)], True),
    ]:
        (archive := Archive(work / name)).index(files, embeddings=embeddings)
        outcomes(name, questions, archive)
    with closing(Server()) as server:
        answers = []
        for archive in (Archive(work / "both"), Archive(f"{server.url}/both")):
            archive.index(threads, other_threads(data, work, 5_000))
            answers.append([reply.answer for reply in archive.ask_file(questions)])
    same = sum(first == second for first, second in zip(*answers, strict=True))
    print(f"faq among 5,000: both stores give the same answer to {same} of {len(answers[0])}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
