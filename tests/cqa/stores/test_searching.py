"""Phrasings, filters, answers, synonyms and copies, on every store."""

import numpy as np
import pytest
from msgspec.structs import replace

from askedbefore import Archive
from cqa.errors import AskedBeforeError
from cqa.models.encoder import Embedding
from cqa.stores import store_at
from cqa.stores.protocol import EntityQuery, Filter, Search
from tests.cqa.stores.helpers import document, filled, found, vector_of
from tests.helpers import thread, write_lines

CHANNELS = ["bm25", "entity", "cosine"]
PHRASINGS = ["I forgot my login", "Man Utd account locked"]


def with_phrasings(*others):
    return document("1", "Reset a password", other_subjects=list(others), category="Help")


def copies(original, count, **fields):
    threads = [replace(original.thread, id=f"c{n}", **fields) for n in range(count)]
    return [replace(original, thread=copy, key=copy.key) for copy in threads]


@pytest.mark.parametrize("channel", CHANNELS)
def test_a_phrasing_is_found_by_its_own_words(where, channel):
    store = filled(where, with_phrasings(*PHRASINGS), document("2", "Bake a cake"))
    assert found(store, channel, "forgot login")[0] == ("1", PHRASINGS[0])
    assert found(store, channel, "forgot login", Filter(categories=("help",)))[0][0] == "1"
    assert set(found(store, channel, "forgot login", Filter(exclude=("1",)))) <= {"2"}


def test_phrasings_come_with_their_thread_and_are_not_threads(where):
    original, store = with_phrasings(*PHRASINGS), filled(where)
    with store.writing() as writer:
        assert writer.write([original]).added == 1
        writer.commit()
        assert writer.digests([original.key]) == {original.key: original.digest}
    reader = store.open()
    assert reader.count() == 1
    assert (
        [*reader.threads()] == [*reader.threads_of("s")] == reader.with_id("1") == [original.thread]
    )
    assert list(reader.threads_of("other")) == []
    assert reader.stored([original.key, "absent"]) == {original.key: original.thread}
    assert (reader.most_common("source"), reader.most_common("category")) == ({"s": 1}, {"Help": 1})
    scanned = {one.phrasing: (one.thread, one.embedding) for one in reader.scan()}
    assert scanned == {
        subject: (original.thread, part.embedding)
        for subject, part in zip([None, *PHRASINGS], original.parts, strict=True)
    }


@pytest.mark.parametrize("commits", [True, False])
def test_an_update_or_a_removal_leaves_no_phrasing_behind(where, commits):
    def hits(word):
        return store.open().search(Search([word], [], None, 10))["bm25"]

    store = filled(where)
    with store.writing() as writer:
        writer.write([with_phrasings(*PHRASINGS)])
        if commits:
            writer.commit()
        assert writer.write([with_phrasings("Cannot sign in")]).updated == 1
    assert (hits("login"), hits("lock"), len(hits("sign"))) == ([], [], 1)
    with store.writing() as writer:
        writer.remove([with_phrasings().key])
    assert hits("sign") == list(store.open().scan()) == []


@pytest.mark.parametrize("channel", [*CHANNELS, "answer"])
def test_filters_act_in_every_channel(where, channel):
    def waxing(id, **fields):
        return document(id, "wax ski", "wax ski", **fields)

    store = filled(
        where,
        waxing("a", category="Sports", topic="Snow", tags=["Wax", "a, b"], date="3/4/2019"),
        waxing("b", category="Home", subcategory="wax, floors", date="2024-06-13", source="T"),
        waxing("B", date="some day"),
    )
    for filter, expected in [
        (Filter(), "Bab"),
        (Filter(categories=("SNOW",)), "a"),
        (Filter(categories=("sports", "floors")), "ab"),
        (Filter(tags=("wax",)), "ab"),
        (Filter(tags=("a, b",)), "a"),
        (Filter(tags=("sports",)), ""),
        (Filter(tags=("wax",), sources=("t",)), "b"),
        (Filter(since="2019-03-04"), "ab"),
        (Filter(since="2020-01-01"), "b"),
        (Filter(exclude=("b", "a")), "B"),
    ]:
        assert "".join(sorted(found(store, channel, "wax ski", filter))) == expected, filter
    with pytest.raises(AskedBeforeError, match="not a date"):
        found(store, channel, "wax ski", Filter(since="soon"))


@pytest.mark.parametrize("channel", ["bm25", "cosine"])
def test_a_rare_tag_is_found_behind_a_thousand_better_hits(where, channel):
    crowd, chance = copies(document("", "wax ski"), 1000), np.random.default_rng(0)
    for one in crowd:
        vector = np.frombuffer(one.embedding.vector, np.int8) // 2 + chance.integers(-3, 3, 384)
        one.embedding = Embedding(vector.astype(np.int8).tobytes(), one.embedding.pieces)
    store = filled(where, *crowd, document("rare", "wax a dusty old floor", tags=["home"]))
    assert found(store, channel, "wax ski", Filter(tags=("home",))) == ["rare"]
    assert len(found(store, channel, "wax ski", Filter(sources=("s",)))) >= 10


def test_answers_are_searched_alone_and_only_when_asked(where):
    store = filled(where, document("1", "Slow skis", "Use paraffin."), document("2", "Paraffin"))
    assert found(store, "answer", "paraffin") == ["1"]
    assert found(store, "bm25", "paraffin") == ["2"]
    search = Search(["paraffin"], [EntityQuery(["x"], [])], lambda: vector_of("paraffin"), 10)
    assert "answer" not in store.open().search(search)
    assert list(store.open().search(replace(search, answers=True))) == ["answer"]


def test_the_newest_of_any_number_of_copies(where):
    undated = copies(original := document("", "How do I wax skis?"), 300)
    store = filled(where, *undated, document("other", "How do I wax skis?", content="At home"))
    assert store.open().newest_copy(original.thread).thread.id == "c299"
    with store.writing() as writer:
        writer.write([undated[7]])
    assert store.open().newest_copy(original.thread).thread.id == "c7"
    dates = {"first": "2024-06-13", "second": "June 13, 2024", "old": "3/4/2019"}
    with store.writing() as writer:
        writer.write([document(id, "how do i  WAX skis?", date=dates[id]) for id in dates])
    reader = store.open()
    newest = reader.newest_copy(original.thread)
    first = reader.newest_copy(original.thread, Filter(exclude=("second",)))
    assert (newest.thread.id, first.thread.id) == ("second", "first")
    assert newest.order > first.order and newest.embedding
    assert reader.newest_copy(original.thread, Filter(tags=("none",))) is None
    assert reader.newest_copy(newest.thread).thread.id == "first"


def test_stored_synonyms_follow_the_archives_aliases(where, tmp_path):
    def by(typed, *entities):
        reader = store_at(where).open()
        hits = reader.search(Search([], [EntityQuery(list(entities), [], typed)], None, 9))[
            "entity"
        ]
        return sorted(one.thread.id for one in reader.fetch([hit.ref for hit in hits]).values())

    def index(*threads):
        archive.index(write_lines(tmp_path / "t.jsonl", threads), source="s")

    archive = Archive(where)
    index(thread("0", "What is a stake pool operator (SPO)?"))
    archive.entities.add("Quillon Rovers", "Inkpots", "Quills")
    index(
        thread("1", "Who founded Quillon Rovers?"),
        thread("2", "Tickets", other_subjects=["Tickets for the Inkpots?"]),
        thread("3", "What does an SPO earn?"),
    )
    assert by("inkpots") == by("QUILLS") == ["1", "2"]
    assert "3" in by("stake pool operator")
    before = {
        (s.thread.id, s.phrasing): (s.order, s.embedding) for s in store_at(where).open().scan()
    }
    archive.entities.remove("Quillon Rovers", "Inkpots")
    after = {
        (s.thread.id, s.phrasing): (s.order, s.embedding) for s in store_at(where).open().scan()
    }
    assert before == after
    index(thread("4", "Shirts of the Inkpots?"))
    assert by("inkpots") == []
    assert by("quills") == by("", "Quillon Rovers") == ["1"]
