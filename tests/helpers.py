import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
DEMO = ROOT / "askedbefore" / "data" / "demo.xml"
CLI = [sys.executable, "-m", "askedbefore"]


def cli(*arguments, **options):
    done = subprocess.run([*CLI, *map(str, arguments)], capture_output=True, text=True, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def write_lines(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def thread(id, subject, answer=None, **more):
    return {"id": id, "subject": subject, "best_answer": answer or f"Answer {id}", **more}


def filler(count):
    return [thread(f"f{n}", f"how do i tune widget {n}?", "Turn it. " * 30) for n in range(count)]


def webscope(*documents):
    records = "".join(
        f'<vespaadd><document type="wisdom">\n{body}\n</document></vespaadd>\n'
        for body in documents
    )
    return f"<?xml version='1.0' encoding='UTF-8'?>\n<ystfeed>\n{records}</ystfeed>\n"


def document(uri, subject="Why is the sky blue?", answer="Scattering.", more=""):
    return f"<uri>{uri}</uri><subject>{subject}</subject><bestanswer>{answer}</bestanswer>{more}"
