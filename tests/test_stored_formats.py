"""What a release stored must open in every later one. Never regenerate these samples."""

import shutil

from askedbefore import Archive
from tests.helpers import ROOT, json_lines

SAMPLES = ROOT / "tests" / "data" / "format-1"


def test_an_archive_with_aliases_and_a_trained_model(tmp_path):
    archive = Archive(shutil.copytree(SAMPLES / "archive", tmp_path / "archive"))
    assert (archive.info()["questions"], archive.info()["model"]) == (2, "trained")
    assert archive.ask("who founded the inkpots").answer == "Two printers did."
    exported = json_lines((SAMPLES / "export.jsonl").read_text())
    assert sorted(archive.export(), key=lambda record: record["id"]) == exported
    assert archive.index(SAMPLES / "export.jsonl").skipped == {"unchanged": 2}
