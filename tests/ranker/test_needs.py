from pathlib import Path

import pytest

from askedbefore import Archive
from askedbefore.training.threshold import chosen
from tests.helpers import ROOT, thread

CASES = Path(ROOT, "tests", "cases")
REFUND = "Refunds reach your card within five days."


def indexed(case, tmp_path):
    (archive := Archive(tmp_path)).index(*(CASES / case).glob("*.[cj]s[vo]*"))
    return archive


@pytest.mark.parametrize("case", ["sign-or-symbol", "flag-lookalike", "may-versus-must"])
def test_look_alikes_are_withheld_with_a_reason(case, tmp_path):
    for reply in indexed(case, tmp_path).ask_file(CASES / case / "questions.txt", explain=True):
        assert reply.verdict == "related", reply.subject
        assert reply.results[0].explanation.withheld


@pytest.mark.parametrize("case", ["numbers-in-names", "plain-rewording", "one-topic-faq"])
def test_close_rewordings_are_answered(case, tmp_path):
    replies = indexed(case, tmp_path).ask_file(CASES / case / "questions.txt")
    assert [reply.subject for reply in replies if reply.verdict != "answered"] == []


@pytest.mark.parametrize("case", ["both-present", "own-questions"])
def test_an_faqs_own_questions_get_their_own_answers(case, tmp_path):
    archive = indexed(case, tmp_path)
    for record in archive.export():
        assert archive.ask(record["subject"]).answer == record["best_answer"]


def test_the_newest_copy_and_the_most_voted_answer_are_served(tmp_path):
    dated = indexed("dates", tmp_path / "dates")
    for question in ("What does shipping cost?", "where is the office"):
        assert dated.ask(question).answer.startswith("NEW")
    for case, pick in [
        ("many-copies", lambda records: records[-1]["best_answer"]),
        (
            "many-votes",
            lambda records: max(records[0]["other_answers"], key=lambda a: a["score"])["text"],
        ),
    ]:
        records = list((archive := indexed(case, tmp_path / case)).export())
        assert archive.ask(records[0]["subject"]).answer == pick(records)


def test_the_newest_of_more_copies_than_step_1_returns(where):
    years = [1900 + (37 * n) % 120 for n in range(120)]
    copies = [thread(str(y), "What does shipping cost?", date=f"{y}-01-01") for y in years]
    (archive := Archive(where)).index(copies)
    assert archive.ask("how much does shipping cost").answer == "Answer 2019"


def test_a_need_is_listed_once_and_its_phrasings_support_it(archive_of):
    subjects = ["When will I get my refund?", "Where is my money back?", "Refund still not here"]
    others = [thread("x", "How do I change my address?"), thread("y", "When will my order ship?")]
    apart = [thread(str(n), s, f"Wait {n + 2} days.") for n, s in enumerate(subjects)]
    shared = [thread(str(n), s, REFUND) for n, s in enumerate(subjects)]
    listed = [thread("0", subjects[0], REFUND, other_subjects=subjects[1:])]
    first, *joined = (
        archive_of(*threads, *others).ask("i have not had my refund money yet", top=9).results
        for threads in (apart, shared, listed)
    )
    for results in joined:
        assert [result.answer for result in results].count(REFUND) == 1
        assert results[0].probability > first[0].probability


def test_a_bare_yes_joins_nothing(archive_of):
    archive = archive_of(
        *(thread(p, f"Can I bring my {p} on board?", "Yes.") for p in ("dog", "cat"))
    )
    assert len(archive.ask("can i bring my dog on board").results) == 2


def test_an_archives_own_threshold_follows_its_trials():
    sure, shaky = [(0.55, True)] * 50, [(0.7, False)] * 20 + [(0.9, True)] * 30
    assert chosen(sure, 100, 0.65) < 0.65 < chosen(shaky, 100, 0.65)
    assert chosen(shaky, 10, 0.65) < chosen(shaky, 100, 0.65)


POST = (
    "My sourdough starter smells of acetone and has stopped rising after two weeks. I feed it rye "
    "flour every morning and keep it on top of the fridge, where it is warm. There is a grey "
    "liquid on top. Should I pour that off, or throw the whole jar away and begin again?"
)


@pytest.mark.parametrize(
    "asked",
    [
        [f"Starter has gone wrong\n\n{POST}"],
        [f"Starter has gone wrong {POST}"],
        [POST],
        ["Please help", POST],
        [f"Starter has gone wrong\n{POST * 9}"],
    ],
)
def test_a_whole_post_finds_its_own_thread(archive_of, asked):
    others = [thread("2", "How do I begin a sourdough starter?"), thread("3", "Rye or wheat?")]
    archive = archive_of(thread("1", "Starter has gone wrong", content=POST), *others)
    assert archive.ask(*asked).answer == "Answer 1"


def test_long_subjects_that_differ_only_at_the_end_are_not_copies(archive_of):
    log = " ".join(f"w{chr(97 + n % 26)}{chr(97 + n // 26)}" for n in range(165))
    subjects = {name: f"Error {log} on my {name}" for name in ("printer", "router")}
    archive = archive_of(*(thread(name, subject) for name, subject in subjects.items()))
    assert archive.ask(subjects["printer"]).results[0].id == "printer"
