import csv
import io
import os
import subprocess
import sys

import pytest

from cqa.models import cross_encoder, downloads
from scripts.server import free_port
from tests.helpers import DEMO, cli, json_lines, thread, write_lines

pytestmark = pytest.mark.slow  # each starts processes


def test_the_demo_shows_the_three_verdicts():
    lines = cli("demo").stdout.splitlines()
    verdicts = [line.split()[1] for line in lines if line.startswith("Verdict")]
    assert verdicts == ["answered", "related", "none"]


def test_the_reply_has_the_contracts_fields(demo_folder):
    environment = os.environ | {"ASKEDBEFORE_ARCHIVE": str(demo_folder)}
    (reply,) = json_lines(cli("ask", "how tall is shaq", "--json", env=environment).stdout)
    assert reply.keys() >= {"id", "verdict", "answer", "entities", "results"}
    result = reply["results"][0]
    assert result.keys() >= {"id", "source", "subject", "answer", "date", "score", "probability"}
    assert (reply["verdict"], reply["answer"]) == ("answered", result["answer"])


def test_the_terminal_shows_the_match_and_why(demo_folder):
    shown = cli("ask", "man utd tickets where to buy", "--explain", "--archive", demo_folder).stdout
    for part in ("Matched: Where can I buy", "2006-", "man utd = Manchester United", "found by"):
        assert part in shown


def test_the_prompt_goes_on_after_a_bad_question(demo_folder):
    typed = f"how tall is shaq\n\n{'x' * 3000}\nwhy is my bread flat\n"
    done = cli("ask", "--json", "--archive", demo_folder, input=typed)
    assert [reply["verdict"] for reply in json_lines(done.stdout)] == ["answered", "none"]
    assert "over 2,000 characters" in done.stderr


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.txt", "tell me, how tall is shaq\n\nwhy is my bread flat\n"),
        ("q.csv", 'Question\n"tell me, how tall is shaq"\nwhy is my bread flat\n'),
        ("q.csv", '"tell me, how tall is shaq"\nwhy is my bread flat\n'),
        ("q.json", '["tell me, how tall is shaq", "why is my bread flat"]'),
    ],
)
def test_batches(demo, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    subjects = [reply.subject for reply in demo.ask_file(tmp_path / name)]
    assert subjects == ["tell me, how tall is shaq", "why is my bread flat"]


def test_a_bad_row_gets_its_own_error(demo_folder):
    rows = '{"id": 1, "subject": "how tall is shaq"}\n{oops\n{"id": 3}\n{"subject": "why"}\n'
    done = cli("ask", "--batch", "-", "--json", "--archive", demo_folder, input=rows)
    replies = json_lines(done.stdout)
    assert [(r["id"], bool(r["error"])) for r in replies] == [
        ("1", False),
        (None, True),
        ("3", True),
        (None, False),
    ]
    assert done.returncode == 1


def test_archive_text_stays_text(archive_of):
    archive = archive_of(thread("1", "How do I wax skis?", "=cmd|x \x1b]0;title\x07 \x9b2J iron"))
    arguments = ["ask", "how do i wax skis", "--archive", archive.where]
    for flags in ([], ["--json"], ["--csv"]):
        assert not set(shown := cli(*arguments, *flags).stdout) & set("\x1b\x07\x9b")
    assert next(csv.DictReader(io.StringIO(shown)))["answer"].startswith("'=cmd")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["index", "absent.xml"], "no file absent.xml"),
        (["index", "."], "Cannot read"),
        (["index", DEMO, "--aliases", "absent.csv"], "no file absent.csv"),
        (["index", DEMO, "--slice", "3/2"], "K/N"),
        (["ask", "why"], "no archive"),
        (["info", "--archive", "http://127.0.0.1:9"], "host:port/NAME"),
        (["index", DEMO, "--archive", "127.0.0.1:9/name"], "scheme"),
        (["remove", "1"], "no archive"),
        (["eval", "answers", DEMO], "not SemEval"),
    ],
)
def test_faults_are_one_line_and_leave_nothing(tmp_path, arguments, message):
    done = cli(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_an_empty_question(demo_folder):
    done = cli("ask", " ", "--archive", demo_folder)
    assert (done.returncode, done.stderr) == (
        1,
        "The question is empty. Type what you want to ask.\n",
    )


def test_a_failed_download_is_one_line(tmp_path):
    empty = {
        name: str(tmp_path / name) for name in ("ASKEDBEFORE_CACHE", "HF_HOME", "HF_HUB_CACHE")
    }
    offline = {"HF_HUB_OFFLINE": "1", "HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"}
    done = cli("index", DEMO, cwd=tmp_path, env=os.environ | empty | offline)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "askedbefore fetch" in done.stderr


def test_rank_and_relatedness_need_no_archive(tmp_path):
    candidates = [
        {"id": "a", "subject": "Why is the sky blue?"},
        {"id": "b", "subject": "Ski waxing?"},
    ]
    pools = write_lines(
        tmp_path / "p.jsonl", [{"subject": "how to wax skis", "candidates": candidates}]
    )
    for method in ("default", "paper"):
        (reply,) = json_lines(cli("rank", pools, "--json", "--method", method, cwd=tmp_path).stdout)
        assert [result["id"] for result in reply["results"]] == ["b", "a"]
    assert cli("relatedness", "fish", "eagle").stdout == "0.7826\n"


def test_entities_commands(archive_of):
    where = ["--archive", archive_of(thread("1", "man utd tickets?", category="Sports")).where]
    cli("entities", "add", "Quillon Rovers", "Inkpots", *where)
    assert cli("entities", "list", *where).stdout == "Quillon Rovers\tInkpots\tadded\n"
    assert (
        "inkpots: Quillon Rovers (an alias" in cli("entities", "show", "go inkpots", *where).stdout
    )
    (row,) = json_lines(cli("entities", "report", "--json", *where).stdout)[0]["categories"]
    assert (row["category"], row["with_entity"], row["with_variant"]) == ("Sports", 1, 1)
    cli("entities", "remove", "Manchester United", "Man Utd", *where)
    assert "Manchester United" not in cli("entities", "show", "man utd", *where).stdout


def test_asking_imports_nothing_slow(demo_folder):
    script = (
        "import sys, askedbefore.cli; assert 'numpy' not in sys.modules;"
        "askedbefore.Archive(sys.argv[1]).ask('how tall is shaq');"
        "print(sys.modules.keys() & {'spacy', 'sklearn', 'nltk', 'huggingface_hub'})"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script, demo_folder], text=True) == "set()\n"
    )


def test_a_users_file_that_hides_one_of_our_packages_is_named(tmp_path):
    (tmp_path / "ranker.py").write_text("import askedbefore")
    done = subprocess.run([sys.executable, tmp_path / "ranker.py"], capture_output=True, text=True)
    assert f"{tmp_path / 'ranker.py'} hides" in done.stderr.splitlines()[-1]


def test_keeping_an_archive_from_the_command_line(archive_of, tmp_path):
    subjects = ["How do I wax skis at home?", "How can I wax my skis at home?", "Where do I park?"]
    threads = (thread(str(n), s, tags=["ski"] * (n == 1)) for n, s in enumerate(subjects))
    where = ["--archive", archive_of(*threads).where]
    (tmp_path / "asked.txt").write_text("where do i park\nany room for my van\n")
    assert json_lines(cli("duplicates", "--json", *where).stdout)[0]["ids"] == ["0", "1"]
    assert "any room for my van" in cli("gaps", tmp_path / "asked.txt", *where).stdout
    cli("teach", "any room for my van", "--is", "2", *where)
    assert json_lines(cli("teach", "--list", "--json", *where).stdout)[0]["id"] == "2"
    assert cli("gaps", tmp_path / "asked.txt", *where).stdout == ""
    assert json_lines(cli("get", "2", *where).stdout)[0]["subject"] == subjects[2]
    assert "Answer 1" in cli("ask", subjects[0], "--filter", "tag=ski", *where).stdout


def test_a_damaged_reader_stops_only_the_questions_that_need_it(demo, demo_folder, tmp_path):
    for model in downloads.cache_folder().iterdir():
        if model != cross_encoder.folder():
            (tmp_path / model.name).symlink_to(model)
    (damaged := tmp_path / cross_encoder.folder().name).mkdir()
    (damaged / "model.onnx").touch()
    environment = os.environ | {"ASKEDBEFORE_CACHE": str(tmp_path)}
    own, reworded = (
        cli("ask", question, "--archive", demo_folder, env=environment)
        for question in (next(iter(demo.export()))["subject"], "where do i get man utd tickets")
    )
    assert own.returncode == 0
    assert (reworded.returncode, reworded.stderr.count("\n")) == (1, 1)
    assert "askedbefore fetch" in reworded.stderr


def test_a_thread_may_ask_after_the_main_one_has_ended(demo_folder):
    script = f"""
import threading, askedbefore
ask = askedbefore.Archive({str(demo_folder)!r}).ask
ask("where do i get man utd tickets")
def late():
    threading.main_thread().join()
    print(ask("how do i get man utd tickets").verdict)
threading.Thread(target=late).start()
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "answered\n"


def test_an_id_that_is_not_text_is_refused_in_one_line(demo_folder):
    done = cli("ask", "why", "--exclude", "\udcff", "--archive", demo_folder)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "not valid Unicode" in done.stderr
