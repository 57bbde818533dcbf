"""Speed, beside the peer in the same run. Prints a line for each measurement.

Usage: python -m benchmarks.run DATA [--peer PYTHON] [--sizes 200000 1000000]
"""

import argparse
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil
import urllib3

from benchmarks import corpus
from scripts.server import Server

CLI = [sys.executable, "-m", "askedbefore"]
PROBES = [sys.executable, "-m", "benchmarks.probes"]
WARM_UP = 5
CLIENTS, LOAD_SECONDS = 16, 60


class Process(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the process and its children together
    output: str


def run(*command: object) -> Process:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(list(map(str, command)), stdout=output, stderr=errors)
        with ThreadPoolExecutor(1) as waiter:
            ended = waiter.submit(lambda: (process.wait(), time.perf_counter()))
            while not ended.done():
                with suppress(psutil.Error):
                    family = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(member.memory_info().rss for member in family))
                with suppress(TimeoutError):
                    ended.result(0.25)
        status, stopped = ended.result()
        if status:
            errors.seek(0)
            sys.exit(f"{command} failed:\n{errors.read()[-2000:]}")
        output.seek(0)
        return Process(stopped - started, peak / 1e6, output.read())


def report(name: str, result: str) -> None:
    print(f"{name:<48} {result}", flush=True)


def indexing(name: str, count: int, *command: object) -> None:
    done = run(*command)
    report(name, f"{count / done.seconds:,.0f} threads/s, {done.megabytes:,.0f} MB")


def warm(name: str, *command: object) -> None:
    done = run(*command)
    median, slow = np.percentile(json.loads(done.output)[WARM_UP:], [50, 99]) * 1000
    report(name, f"median {median:.1f} ms, p99 {slow:.1f} ms, {done.megabytes:,.0f} MB")


def cold(name: str, *command: object) -> None:
    report(name, f"{statistics.median(run(*command).seconds for _ in range(3)):.2f} s")


def disk(name: str, where: object) -> None:
    facts = json.loads(run(*CLI, "info", "--json", "--archive", where).output)
    report(name, f"{facts['bytes'] / facts['questions']:,.0f} bytes a thread")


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
    run(*peer, "ask", work / "peer", question)
    indexing("peer: index", corpus.REAL_SUBJECTS, *peer, "index", dump, work / "peer")
    (fewer := work / "fewer.json").write_text(json.dumps(json.loads(asked.read_text())[:150]))
    warm("peer: warm ask", *peer, "warm", work / "peer", fewer)
    cold("peer: cold ask", *peer, "ask", work / "peer", question)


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


def main(data: Path, peer: str | None, sizes: list[int], work: Path, server: Server) -> None:
    dump, asked, count = work / "dump.xml", work / "questions.json", corpus.REAL_SUBJECTS
    questions = corpus.questions(data)
    live = (data / "yahoo" / "liveqa-questions.jsonl").read_text(encoding="utf-8").splitlines()
    more = [json.loads(line)["subject"] for line in live]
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
        done = run(*CLI, "ask", "--batch", asked, "--json", "--archive", where)
        report(f"{store}: ask --batch, whole process", f"{400 / done.seconds:.1f} questions/s")
        load(f"{store}: serve, {CLIENTS} clients", where, list(dict.fromkeys(questions + more)))
    million_aliases(shutil.copytree(work / "archive", work / "aliased"), work, asked, more)
    for size in sizes:
        corpus.write_dump(data, dump, size)
        for store, where in stores.items():
            name = f"{store}, {size:,}"
            if size == sizes[0]:
                lexical = [dump, "--no-embeddings", "--replace", "--archive", f"{where}-lexical"]
                indexing(f"{name}: index --no-embeddings", size, *CLI, "index", *lexical)
            indexing(f"{name}: index, synthetic vectors", size, *PROBES, "synthetic", where, dump)
            warm(f"{name}: warm ask", *PROBES, "warm", where, asked)
            disk(f"{name}: disk", where)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", help="a Python that has sentence-transformers")
    parser.add_argument("--sizes", type=int, nargs="*", default=[])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, closing(Server(heap="4g")) as started:
        main(given.data, given.peer, given.sizes, Path(folder), started)
