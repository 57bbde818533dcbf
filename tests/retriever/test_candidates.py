from askedbefore import Archive
from tests.helpers import DEMO, filler, thread, write_lines


def test_the_papers_examples_on_every_store(where):
    (archive := Archive(where)).index(DEMO)
    for method in ("default", "paper"):
        reply = archive.ask("How do you get on Oprah?", method=method)
        assert reply.results[0].subject == "How do I get on the Oprah Winfrey show?"
    reply = archive.ask("how do i get to watch the uefa champions league here in the USA?")
    assert (reply.verdict, reply.entities[0]) == ("answered", "UEFA Champions League")


def test_an_alias_added_later_finds_threads_that_share_no_word(where, tmp_path):
    archive = Archive(where)
    threads = [thread("1", "Who founded Quillon Rovers?"), *filler(60)]
    archive.index(write_lines(tmp_path / "t.jsonl", threads))
    assert archive.ask("who started the inkpots").verdict != "answered"
    Archive(where).entities.add("Quillon Rovers", "Inkpots")
    reply = archive.ask("who started the inkpots", explain=True)
    assert reply.answer == "Answer 1"
    assert "entity" in reply.results[0].explanation.channels
    archive.entities.remove("Quillon Rovers", "Inkpots")
    assert archive.ask("who started the inkpots").verdict != "answered"


def test_require_entity_and_the_papers_filter(demo):
    question = "Where can I buy Quillon Rovers tickets?"
    assert demo.ask(question).results
    assert demo.ask(question, require_entity=True).results == []
    assert demo.ask(question, method="paper").results == []
    assert "glove" in demo.ask("how to break in a glove", method="paper").results[0].subject


def test_query_syntax_is_text(where, tmp_path):
    subject = 'Why does subject:"a" AND (b* OR -c) ~2 fail in {search}?'
    (archive := Archive(where)).index(write_lines(tmp_path / "t.jsonl", [thread("1", subject)]))
    assert archive.ask(subject).answer == "Answer 1"
    assert archive.ask("*:*").verdict == "none"


def test_a_lexical_archive_answers(archive_of):
    archive = archive_of(
        thread("1", "How tall is Shaquille O'Neal?"),
        thread("2", "How do I break in a new baseball glove?"),
        *filler(5),
        embeddings=False,
    )
    assert archive.ask("what height is shaq").results[0].id == "1"
    assert archive.ask("how tall is shaq").answer == "Answer 1"
    assert archive.ask("how can i break in my new baseball glove").answer == "Answer 2"
    assert archive.ask("why is the sky blue").verdict == "none"
