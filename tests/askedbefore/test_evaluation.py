import json

import pytest

from askedbefore import Archive, AskedBeforeError, evaluation
from askedbefore.evaluation import metrics
from tests.helpers import ROOT, cli, filler, thread, write_lines

THINGS = "bike kettle piano lamp chair boat clock fence roof oven guitar door tent sofa".split()


def pools():
    """An odd house rule, for training to find: the answer to repairing a thing is its price."""
    return [
        {
            "id": f"{verb}-{thing}",
            "subject": f"how do i {verb} a {thing}",
            "candidates": [
                {"id": "same", "subject": f"How can I {verb} my {thing}?", "relevant": False},
                {"id": "price", "subject": f"What does a new {thing} cost?", "relevant": True},
                {"id": "far", "subject": "Why is the sky blue?", "relevant": False},
            ],
        }
        for thing in THINGS
        for verb in ("repair", "clean", "paint")
    ]


def system(report, name):
    return next(row for row in report.tables["systems"] if row["system"] == name)


def test_measures_against_worked_values():
    found = metrics.of_order([False, True, False, True])
    assert found == pytest.approx({"MAP": 0.5, "MRR": 0.5, "P@1": 0, "nDCG": 0.6509}, abs=1e-4)
    assert metrics.order_by([1, 1], [True, False]) == [1, 0]
    replies = [(0.9, True), (0.8, False), (0.7, True), (0.6, True), (0.5, False)]
    assert [metrics.answer_rate(replies, 4, p) for p in (0.9, 0.75)] == [0.25, 0.75]


def test_eval_rank_writes_json_a_run_and_a_page(tmp_path):
    file, run, page = (
        write_lines(tmp_path / "<b>.jsonl", pools()[:12]),
        tmp_path / "run",
        tmp_path / "r.html",
    )
    done = cli("eval", "rank", file, "--ablate", "--json", "--run", run, "--report", page)
    report = json.loads(done.stdout)
    names = ["given order", "TF-IDF", "BM25", "WUP", "embeddings", "paper", "default"]
    assert [row["system"] for row in report["systems"]] == names
    assert report["systems"][-1]["MAP"] == 0.5
    assert report["ablation"][-1]["system"] == "no aliases"
    assert run.read_text().startswith("repair-bike Q0 same 1 3 askedbefore\n")
    assert (page.read_text().count("<img"), "<b>" in page.read_text()) == (4, False)


def test_eval_ask_from_expectations_and_from_trec(archive_of, tmp_path):
    archive = archive_of(thread("ski", "How do I wax skis?"), thread("sky", "Why is the sky blue?"))
    cases = [("how do i wax skis", "ski"), ("why is the sky blue", "ski"), ("who won", None)]
    file = write_lines(tmp_path / "q.jsonl", [{"subject": s, "expect": e} for s, e in cases])
    topics = "".join(
        f"<top>\n<num> Number: q{n}\n<title> {s}\n</top>\n" for n, (s, _) in enumerate(cases, 1)
    )
    (tmp_path / "topics").write_text(topics)
    (tmp_path / "qrels").write_text("q1 0 ski 1\nq2 0 ski 2\nq2 0 sky 0\n")
    trec = evaluation.ask(tmp_path / "topics", archive, qrels=tmp_path / "qrels")
    for report in (evaluation.ask(file, archive), trec):
        (row,) = report.tables["outcomes"]
        assert (row["right"], row["wrong"], row["withheld"], row["step_1_recall"]) == (1, 1, 1, 1)
        assert report.tables["worst_mistakes"][0]["question"] == "why is the sky blue"
        assert report.run["q1"][0] == "ski"


def test_the_distribution_tells_true_answers_from_shuffled_ones(demo):
    report = evaluation.distribution(demo)
    assert sum(row["best_answer"] for row in report.tables["bins"]) == pytest.approx(1)
    (above,) = report.tables["above_half"]
    assert above["best_answer"] > above["shuffled"]


def test_training_learns_the_users_labels_and_is_stored(where, tmp_path):
    (archive := Archive(where)).index(write_lines(tmp_path / "t.jsonl", filler(2)))
    with pytest.raises(AskedBeforeError, match="Too few labels"):
        archive.train(write_lines(tmp_path / "few.jsonl", pools()[:5]))
    before, after = archive.train(write_lines(tmp_path / "p.jsonl", pools())).tables["held_out"]
    assert (before["MAP"], after["MAP"]) == (0.5, 1)
    assert Archive(where).rank(pools()[0]).results[0].id == "price"
    archive.reset_training()
    assert Archive(where).rank(pools()[0]).results[0].id == "same"


def test_training_on_pairs_and_learning_topics(archive_of, tmp_path):
    archive = archive_of(*(record | {"category": "Tools"} for record in filler(60)))
    pairs = [
        {"subject": pool["subject"], "candidate": c["subject"], "relevant": c["id"] == "same"}
        for number, pool in enumerate(pools())
        for c in [pool["candidates"][number % 2]]
    ]
    _, after = archive.train(write_lines(tmp_path / "pairs.jsonl", pairs)).tables["held_out"]
    assert after["precision"] == 1
    assert archive.learn_topics() == ["(all)", "Tools"]
    assert (
        archive.ask("how do i tune widget 3", category="Tools", method="paper").results[0].id
        == "f3"
    )


def test_the_entity_cases(tmp_path):
    cases, archive = ROOT / "benchmarks" / "entity-cases" / "dev", Archive(tmp_path)
    archive.index(cases / "threads.jsonl", aliases=cases / "aliases.csv")
    (row,) = evaluation.ask(cases / "questions.jsonl", archive).tables["outcomes"]
    assert row["answer_rate"] >= 0.9
    assert row["wrong"] <= 0.02 * row["questions"]


def test_semeval_scores_the_given_order_as_published(data):
    dev = data / "semeval" / "dev.xml"
    for report, given, least in (
        (evaluation.rank(dev), 0.7135, 0.77),
        (evaluation.answers(dev), 0.5384, 0.67),
    ):
        assert system(report, "given order")["MAP"] == pytest.approx(given, abs=5e-5)
        assert system(report, "default")["MAP"] > least


def test_the_relatedness_paper_is_reproduced(data):
    report = evaluation.paraphrase(
        *(data / "mrpc" / f"msr_paraphrase_{p}.txt" for p in ("train", "test"))
    )
    wup = system(report, "WUP")
    assert (wup["threshold"], wup["accuracy"], wup["F"]) == pytest.approx(
        (0.6, 70.6, 80.4), rel=0.01
    )
    assert system(report, "SVM")["accuracy"] > 74
