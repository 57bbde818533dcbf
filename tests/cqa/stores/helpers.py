import json

import pytest
import urllib3

from cqa import state, text
from cqa.models import encoder
from cqa.records import Answer, Thread
from cqa.stores import store_at
from cqa.stores.protocol import NO_FILTER, Creation, EntityQuery, Manifest, Search
from indexer.documents import Preparer, Selection

NEW = Creation(Manifest(encoder.NAME))


def needs_vector_search(store):
    facts = store.open().describe()
    if not facts["vector_search"]:
        pytest.skip(f"no vector search here: {facts['no_vector_search_because'][:60]}")


def vector_of(words):
    return encoder.shared_encoder().encode([words])[0].vector


def document(id, subject, answer="Yes.", source="s", **fields):
    """As the indexer makes it."""
    thread = Thread(id=id, source=source, subject=subject, best_answer=Answer(answer), **fields)
    made = Preparer(state.Aliases(), Selection(), None)._document(thread)
    embeddings = encoder.shared_encoder().encode([subject, *thread.other_subjects])
    for part, embedding in zip(made.parts, embeddings, strict=True):
        part.embedding = embedding
    return made


def filled(where, *documents):
    store = store_at(where)
    with store.writing(NEW) as writer:
        assert not writer.write(documents).rejected
    return store


def found(store, channel, words, filter=NO_FILTER, depth=10):
    """Ids, or an id and the phrasing that was found."""
    reader, terms = store.open(), text.terms(words)
    if channel == "cosine":
        needs_vector_search(store)
    mention = EntityQuery([], [[term] for term in terms], words)
    vector = vector_of(words) if reader.manifest.encoder else None
    search = Search(
        terms, [mention], vector and (lambda: vector), depth, filter, answers=channel == "answer"
    )
    hits = reader.search(search)[channel]
    stored = reader.fetch([hit.ref for hit in hits])
    return [
        (one.thread.id, one.phrasing) if one.phrasing else one.thread.id
        for one in (stored[hit.ref] for hit in hits)
    ]


def restored(sample, server_url, name):
    """Put recorded indices on the server, under another name."""
    for index, parts in json.loads(
        sample.read_text().replace("sample-asked", f"{name}-asked")
    ).items():
        parts["mappings"]["_meta"]["archive"] = name
        body = {"mappings": parts["mappings"], "aliases": {name: {}} if parts["aliases"] else {}}
        assert urllib3.request("PUT", f"{server_url}/{index}", json=body, timeout=60).status == 200
        for id, source in parts["documents"].items():
            urllib3.request(
                "PUT", f"{server_url}/{index}/_doc/{id}?refresh", json=source, timeout=60
            )
    return f"{server_url}/{name}"
