"""What every store must do, on the real engines and through both clients."""

import random

import pytest

from cqa.errors import AskedBeforeError
from cqa.models import encoder
from cqa.records import Answer, Thread
from cqa.stores import store_at
from cqa.stores.protocol import Creation, Document, EntityQuery, Manifest, Search
from tests.cqa.stores.helpers import needs_vector_search

NEW = Creation(Manifest(encoder.NAME))


def document(id, terms, source="s", content="", entities=()):
    thread = Thread(id=id, source=source, subject=terms, best_answer=Answer("é <b>", "u", 2.0))
    embedding = encoder.shared_encoder().encode([terms])[0]
    words = terms.split()
    return Document(
        thread, thread.key, terms, terms, content, words, list(entities), [], [], embedding
    )


def filled(where, *documents):
    store = store_at(where)
    with store.writing(NEW) as writer:
        writer.write(documents)
    return store


def found(store, channel, terms=(), mentions=(), vector=None):
    reader = store.open()
    search = Search(list(terms), list(mentions), vector and (lambda: vector), 10)
    hits = reader.search(search).get(channel, [])
    stored = reader.fetch([hit.ref for hit in hits])
    return [stored[hit.ref].thread.id for hit in hits]


def test_a_missing_archive_is_none_and_is_not_created(where):
    with pytest.raises(AskedBeforeError, match="no archive"), store_at(where).writing():
        pass
    assert store_at(where).open() is None


def test_a_document_comes_back_whole(where):
    reader = filled(where, original := document("1", "wax ski")).open()
    (hit,) = reader.search(Search(["wax"], [], None, 10))["bm25"]
    stored = reader.fetch([hit.ref])[hit.ref]
    assert (stored.thread, stored.embedding) == (original.thread, original.embedding)
    assert hit.vector == original.embedding.vector
    assert list(reader.threads()) == [original.thread]


def test_bm25_prefers_more_terms_and_subjects_over_content(where):
    store = filled(
        where,
        document("content", "help me", content="wax"),
        document("both", "wax ski"),
        document("one", "wax car"),
        document("neither", "bake bread", content="flour"),
    )
    assert found(store, "bm25", ["wax", "ski"]) == ["both", "one", "content"]
    assert found(store, "bm25") == []


def test_the_entity_channel_takes_phrases_in_order_and_stored_entities(where):
    store = filled(
        where,
        document("phrase", "red devil ticket"),
        document("jumbled", "devil red ticket"),
        document("linked", "mufc shirt", entities=["Manchester United"]),
    )
    mention = EntityQuery(["Manchester United"], [["red", "devil"]])
    assert found(store, "entity", ["ticket"], [mention]) == ["phrase", "linked"]


def test_vector_search_where_the_store_has_it(where):
    store = filled(where, document("car", "repair automobile"), document("cake", "bake cake"))
    vector = encoder.shared_encoder().encode(["fix my car"])[0].vector
    needs_vector_search(store)
    assert found(store, "cosine", vector=vector)[:1] == ["car"]


def test_the_key_is_source_and_id(where):
    store = filled(where, document("1", "old"))
    with store.writing() as writer:
        written = writer.write(
            [document("1", "mid"), document("1", "new"), document("1", "x", "t")]
        )
        writer.commit()
        assert writer.digests([document("1", "").key, "absent"]) == {document("1", "").key: "new"}
    assert (written.added, written.updated, store.open().count()) == (1, 2, 2)
    assert found(store, "bm25", ["old", "mid"]) == []
    assert store.open().most_common("vocabulary") == {"new": 1, "x": 1}


def test_removal_reaches_every_channel(where):
    store = filled(where, gone := document("1", "wax ski"), document("2", "wax car"))
    with store.writing() as writer:
        writer.remove([thread.key for thread in writer.with_id("1")])
    assert found(store, "bm25", ["wax"]) == ["2"]
    needs_vector_search(store)
    assert "1" not in found(store, "cosine", vector=gone.embedding.vector)


def test_state_of_any_size_is_kept_and_changes_the_revision(where):
    store, large = filled(where), random.Random(0).randbytes(9_000_000)
    before = store.open().state_revision()
    for data in (large, b"small"):
        with store.writing() as writer:
            writer.write_state("aliases", data)
        assert store_at(where).open().read_state("aliases") == data
    assert store.open().state_revision() != before
    assert store.open().read_state("absent") is None


def test_a_replacement_is_unseen_until_it_ends_well_and_carries_on_after_failing(where):
    store, replace = filled(where, document("old", "wax")), Creation(NEW.manifest, "abc123")
    with pytest.raises(KeyboardInterrupt), store.writing(replace) as writer:
        writer.write([document("first", "wax")])
        writer.commit()
        raise KeyboardInterrupt
    with store.writing(replace) as writer:
        writer.write([document("second", "wax ski")])
        writer.commit()
        assert found(store, "bm25", ["wax"]) == ["old"]
    assert found(store, "bm25", ["wax"]) == ["first", "second"]
    with store.writing(replace):
        pass
    assert store.open().count() == 0


def test_another_format_is_named(where):
    with store_at(where).writing(Creation(Manifest(None, format=99))):
        pass
    with pytest.raises(AskedBeforeError, match="format 99"):
        store_at(where).open()
