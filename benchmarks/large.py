"""An archive the size of the Webscope dump, beside one of 20,000 threads.

The first 20,000 threads are real subjects with real vectors. The rest have synthetic vectors.
Usage: python -m benchmarks.large DATA [embedded|server]
"""

import json
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from askedbefore import Archive, evaluation
from benchmarks import corpus
from benchmarks.timing import CLI, PROBES, disk, report, run, warm
from scripts.server import Server

SIZES = {"embedded": 4_483_032, "server": 1_000_000}
ROUNDS = 3


def _asked(archives: dict[str, str], work: Path) -> None:
    """In turns, so that a machine's changes of pace fall on both."""
    for name, where in archives.items():
        (row,) = evaluation.ask(work / "labelled.json", Archive(where)).tables["outcomes"]
        report(f"{name}: step 1 finds a relevant thread", f"{row['step_1_recall']:.3f}")
    for name, where in [*archives.items()] * ROUNDS:
        warm(f"{name}: warm ask", *PROBES, "warm", where, work / "questions.json")


def measure(data: Path, store: str, where: str, work: Path) -> None:
    dump, size, small = work / "dump.xml", SIZES[store], f"{where}-small"
    (work / "questions.json").write_text(json.dumps(corpus.questions(data)[:400]))
    (work / "labelled.json").write_text(json.dumps(corpus.labelled(data)[:400]))
    corpus.write_dump(data, dump, corpus.REAL_SUBJECTS)
    for archive in (small, where):
        run(*CLI, "index", dump, "--source", "dump", "--archive", archive)
    corpus.write_dump(data, dump, size)
    done = run(*PROBES, "synthetic", where, dump)
    dump.unlink()
    memory = f"{done.megabytes:,.0f} MB, and {done.early_megabytes:,.0f} MB in the first quarter"
    report(f"{store}, {size:,}: index", f"{done.seconds / 60:.1f} minutes, {memory}")
    _asked({f"{store}, {corpus.REAL_SUBJECTS:,}": small, f"{store}, {size:,}": where}, work)
    disk(f"{store}, {size:,}: disk", where)


if __name__ == "__main__":
    for name in sys.argv[2:] or SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            if name == "embedded":
                measure(Path(sys.argv[1]), name, f"{scratch}/archive", Path(scratch))
            else:
                with closing(Server(heap="4g")) as server:
                    measure(Path(sys.argv[1]), name, f"{server.url}/archive", Path(scratch))
