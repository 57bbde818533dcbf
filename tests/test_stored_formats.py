"""What a release stored must open in every later one. Never regenerate these samples."""

import json
import shutil

import pytest

from askedbefore import Archive
from cqa import state
from cqa.models import encoder
from cqa.stores import searchable, store_at
from cqa.stores.protocol import Filter
from ranker import model
from tests.cqa.stores.helpers import found, restored
from tests.helpers import ROOT, json_lines, thread, write_lines

SAMPLES = ROOT / "tests" / "data" / "format-1"


def test_an_archive_with_aliases_and_a_trained_model(tmp_path):
    archive = Archive(shutil.copytree(SAMPLES / "archive", tmp_path / "archive"))
    assert (archive.info()["questions"], "migrated" in archive.info()["model"]) == (2, True)
    assert archive.ask("who founded the inkpots").answer == "Two printers did."
    exported = [r | {"askedbefore": 2} for r in json_lines((SAMPLES / "export.jsonl").read_text())]
    assert sorted(archive.export(), key=lambda record: record["id"]) == exported
    assert archive.index(SAMPLES / "export.jsonl").skipped == {"unchanged": 2}


def test_a_model_with_a_second_svm(tmp_path):
    """It was trained to prefer a thing's price to its repair."""
    folder = shutil.copytree(SAMPLES / "archive", tmp_path / "archive")
    shutil.copy(SAMPLES.with_name("format-2") / "model.json", *folder.glob("*/state/model-default"))
    subjects = ["How can I repair my lamp?", "What does a new lamp cost?"]
    pool = {"subject": "how do i repair a lamp", "candidates": [{"subject": s} for s in subjects]}
    first, _ = Archive(folder).rank(pool, explain=True).results
    assert first.subject == subjects[1]
    old = json.loads((SAMPLES.with_name("format-2") / "model.json").read_text())["svm"]["weights"]
    weights = Archive(folder)._holdings.engine().ranker().svm.weights
    assert weights == {name: old.get(name, 0) for name in model.shipped("default").svm.weights}


@pytest.fixture
def on_server(server_url, name):
    return restored(SAMPLES / "server.json", server_url, name)


@pytest.fixture(params=["embedded", "lexical", "server"])
def old(request, tmp_path):
    """`threads.jsonl` and one alias, as release 0.2.0 stored them."""
    if request.param == "server":
        return request.getfixturevalue("on_server")
    return str(shutil.copytree(SAMPLES / request.param, tmp_path / "archive"))


def contents(where):
    reader = store_at(where).open()
    return (
        [(one.thread, one.embedding) for one in sorted(reader.scan(), key=lambda one: one.order)],
        [reader.most_common(field) for field in ("names", "vocabulary", "category", "source")],
        state.aliases_of(reader),
        reader.read_state(state.WORD_COUNTS),
    )


def assert_answers(where):
    store = store_at(where)
    assert Archive(where).ask("who founded the inkpots").answer == "Two printers did."
    for filter, expected in [
        (Filter(tags=("Care",)), ["2"]),
        (Filter(categories=("snow",), sources=("sample",), exclude=("2",)), ["3"]),
        (Filter(since="2020-01-01"), ["3"]),
        (Filter(exclude=("3",)), ["2"]),
        (Filter(tags=("none",)), []),
    ]:
        assert found(store, "bm25", "wax", filter) == expected
    (older,) = store.open().with_id("2")
    assert store.open().newest_copy(older).thread.id == "3"
    assert store.open().newest_copy(older, Filter(tags=("care",))) is None


def test_format_1_is_asked_as_it_is(old):
    assert_answers(old)
    assert found(store_at(old), "answer", "candle") == []
    assert Archive(old).info()["format"] == 1


def test_the_first_write_upgrades_it_whole_without_the_encoder(old, monkeypatch):
    before = contents(old)
    with monkeypatch.context() as patch:
        patch.delattr(encoder.Encoder, "encode")
        with store_at(old).writing():
            pass
    assert Archive(old).info()["format"] == 2
    after = contents(old)
    assert before[1][0] and before[1:] == after[1:]
    assert sorted(before[0], key=str) == sorted(after[0], key=str)
    assert_answers(old)
    assert found(store_at(old), "answer", "candle") == ["2"]
    with store_at(old).writing() as writer:
        assert len(writer.digests([thread.key for thread, _ in before[0]])) == 4


def test_an_interrupted_upgrade_leaves_format_1_and_starts_again(old, monkeypatch, tmp_path):
    def interrupt_the_third(*arguments):
        if len(seen) == 2:
            raise KeyboardInterrupt
        seen.append(arguments)
        return document_of(*arguments)

    seen, document_of, before = [], searchable.document_of, contents(old)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(searchable, "document_of", interrupt_the_third)
        Archive(old).entities.add("Acme")
    assert (Archive(old).info()["format"], contents(old)) == (1, before)
    Archive(old).index(write_lines(tmp_path / "more.jsonl", [thread("5", "Why bake bread?")]))
    assert (Archive(old).info()["format"], Archive(old).info()["questions"]) == (2, 5)
    assert_answers(old)
    assert len(list(tmp_path.glob("archive/generation-*"))) <= 1


def test_replacing_format_1_keeps_its_aliases(old):
    Archive(old).index(SAMPLES / "threads.jsonl", source="sample", replace=True)
    assert Archive(old).info()["format"] == 2
    assert_answers(old)


@pytest.mark.parametrize("store", ["embedded", "server"])
def test_format_2(store, request, tmp_path):
    samples = SAMPLES.with_name("format-2")
    if store == "server":
        server = map(request.getfixturevalue, ("server_url", "name"))
        where = restored(samples / "server.json", *server)
    else:
        where = str(shutil.copytree(samples / "embedded", tmp_path / "archive"))
    assert Archive(where).info()["format"] == 2
    assert_answers(where)
    assert found(store_at(where), "bm25", "established") == [("1", "Who established the Rovers?")]
    assert found(store_at(where), "answer", "candle") == ["2"]
    report = Archive(where).index(samples / "threads.jsonl", source="sample")
    assert (report.added, Archive(where).info()["questions"]) == (0, 4)
