"""Speed, beside the peer in the same run. Prints a line for each measurement.

Usage: python -m benchmarks.run DATA [--peer PYTHON]
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import urllib3

from benchmarks import corpus
from benchmarks.timing import CLI, PROBES, cold, indexing, report, run, warm
from scripts.server import Server

CLIENTS, LOAD_SECONDS = 16, 20
BATCH = 2_000


def load(name: str, where: object, questions: list[str]) -> None:
    command = [*CLI, "serve", "--port", "0", "--archive", str(where)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        url = re.search(r"http://\S+", server.stderr.readline())[0] + "/ask"
        deadline, waiting = time.monotonic() + LOAD_SECONDS, iter(questions)

        def client(_: int) -> list[int]:
            connection, statuses = urllib3.PoolManager(retries=False), []
            while time.monotonic() < deadline and (subject := next(waiting, None)):
                statuses.append(connection.request("POST", url, json={"subject": subject}).status)
            return statuses

        try:
            with ThreadPoolExecutor(CLIENTS) as clients:
                statuses = [
                    status for some in clients.map(client, range(CLIENTS)) for status in some
                ]
        finally:
            server.terminate()
    errors = len(statuses) - statuses.count(200)
    report(name, f"{len(statuses) / LOAD_SECONDS:.1f} questions/s, {errors} errors")


def beside_the_peer(python: str, dump: Path, work: Path, asked: Path, question: str) -> None:
    peer = [python, Path(__file__).with_name("peer.py")]
    run(*peer, "index", work / "few.xml", work / "peer")  # downloads, outside the timing
    run(*peer, "rerank", work / "peer", question)
    indexing("peer: index", corpus.REAL_SUBJECTS, *peer, "index", dump, work / "peer")
    (fewer := work / "fewer.json").write_text(json.dumps(json.loads(asked.read_text())[:150]))
    for mode, name in (("nearest", "MiniLM alone"), ("rerank", "MiniLM and reranker")):
        warm(f"{name}: warm ask", *peer, mode, work / "peer", fewer)
        cold(f"{name}: cold ask", *peer, mode, work / "peer", question)


def batches(store: str, where: str, work: Path, questions: list[str]) -> None:
    """Each is a whole process, with its start and its workers'."""
    records = [{"subject": subject, "expect": None} for subject in questions[:BATCH]]
    (file := work / "batch.json").write_text(json.dumps(records))
    commands = {"ask --batch": [*CLI, "ask", "--batch", file, "--json", "--archive", where]}
    if store == "embedded":
        commands["ask_many"] = [*PROBES, "many", where, file]
        commands["eval ask"] = [*CLI, "eval", "ask", file, "--archive", where]
    for name, command in commands.items():
        report(f"{store}: {name}", f"{len(records) / run(*command).seconds:.1f} questions/s")


def relatedness(data: Path) -> None:
    pairs = data / "mrpc" / "msr_paraphrase_test.txt"
    for probe in ["wup", "nltk"] if os.environ.get("NLTK_DATA") else ["wup"]:
        seconds = json.loads(run(*PROBES, probe, pairs).output)
        report(f"{probe}: sentence WUP, cold caches", f"{len(seconds) / sum(seconds):,.1f} pairs/s")


def million_aliases(where: Path, work: Path, asked: Path, texts: list[str]) -> None:
    chance = random.Random(0)
    words = sorted({word.title() for text in texts for word in re.findall(r"[a-z]{3,}", text)})
    with (work / "aliases.csv").open("w") as table:
        table.write("entity,alias\n")
        for _ in range(250_000):
            entity = " ".join(chance.sample(words, 3))
            table.writelines(f"{entity},{' '.join(chance.sample(words, 2))}\n" for _ in range(4))
    done = run(*CLI, "index", "--aliases", work / "aliases.csv", "--archive", where)
    report("embedded: import a million aliases", f"{done.seconds:.0f} s, {done.megabytes:,.0f} MB")
    warm("embedded: warm ask with them", *PROBES, "warm", where, asked)


def main(data: Path, peer: str | None, work: Path, server: Server) -> None:
    dump, asked, count = work / "dump.xml", work / "questions.json", corpus.REAL_SUBJECTS
    questions = corpus.questions(data)
    live = (data / "yahoo" / "liveqa-questions.jsonl").read_text(encoding="utf-8").splitlines()
    more = [json.loads(line)["subject"] for line in live]
    distinct = list(dict.fromkeys(questions + more))
    asked.write_text(json.dumps(questions[:400]))
    corpus.write_dump(data, dump, count)
    corpus.write_dump(data, work / "few.xml", 50)
    run(*CLI, "fetch")
    stores = {"embedded": str(work / "archive"), "server": f"{server.url}/archive"}
    if peer:
        beside_the_peer(peer, dump, work, asked, questions[0])
    cold("--help", *CLI, "--help")
    relatedness(data)
    warm("rank, Yahoo! dev pools", *PROBES, "rank", data / "yahoo" / "dev.jsonl")
    for store, where in stores.items():
        index = [*CLI, "index", dump, "--source", "dump", "--archive"]
        indexing(
            f"{store}: index --no-embeddings", count, *index, f"{where}-lexical", "--no-embeddings"
        )
        indexing(f"{store}: index", count, *index, where)
        warm(f"{store}: warm ask", *PROBES, "warm", where, asked)
        cold(f"{store}: cold ask", *CLI, "ask", questions[0], "--archive", where)
        batches(store, where, work, distinct)
        load(f"{store}: serve, {CLIENTS} clients", where, distinct)
    warm("server: warm ask, once its JVM is warm", *PROBES, "warm", stores["server"], asked)
    (share,) = json.loads(run(*PROBES, "share", work / "archive", asked).output)
    report("embedded: the models' share of a question", f"{share:.0%}")
    (posts := work / "posts.json").write_text(json.dumps(corpus.long_posts(data)))
    warm("embedded: warm ask, 200-word body", *PROBES, "warm", work / "archive", posts)
    done = run(*CLI, "duplicates", "--json", "--archive", work / "archive")
    report("embedded: duplicates", f"{done.seconds:.0f} s, {len(done.output.splitlines())} groups")
    million_aliases(shutil.copytree(work / "archive", work / "aliased"), work, asked, more)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", help="a Python that has sentence-transformers")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, closing(Server(heap="4g")) as started:
        main(given.data, given.peer, Path(folder), started)
