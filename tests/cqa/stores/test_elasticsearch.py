"""Every request that Elasticsearch can be sent, against its specification; and the kNN probe."""

import json
from contextlib import closing

import pytest

from askedbefore import AskedBeforeError
from cqa.stores import store_at
from cqa.stores.protocol import Creation, EntityQuery, Filter, Search
from tests.cqa.stores.helpers import NEW, document, filled, restored, vector_of
from tests.cqa.stores.specification import MismatchError, Specification
from tests.helpers import ROOT
from tests.proxy import Proxy

EVERY_FILTER = Filter(("a",), ("b",), ("s",), "2020-01-01", ("2",))
ENDPOINTS = """info bulk clear_scroll count index mget msearch scroll search indices.create
    indices.delete indices.get_mapping indices.put_mapping indices.refresh indices.update_aliases
    """.split()
STACK_ONLY = ["indices.get_settings", "indices.put_settings", "indices.stats"]


def without_knn(body):
    body.pop("knn", None)
    body.get("mappings", {}).get("properties", {}).pop("vector", None)
    return body


@pytest.fixture
def with_knn(server_url):
    """Notes each request, and hides its kNN parts from a server that may have none."""

    def intercept(request, forward):
        proxy.sent.append((request.command, request.path, request.body.decode()))
        lines = [without_knn(json.loads(line)) for line in request.body.splitlines()]
        request.body = "".join(json.dumps(line) + "\n" for line in lines).encode()
        return forward()

    with closing(Proxy(server_url, as_elasticsearch=True)) as proxy:
        proxy.sent, proxy.intercept = [], intercept
        yield proxy


def read_every_way(reader, thread):
    mention = EntityQuery(["Manchester United"], [["man", "utd"]], "man utd")
    for filter in (Filter(), Filter(exclude=("2",)), EVERY_FILTER):
        for answers in (False, True):
            found = reader.search(
                Search(["wax"], [mention], lambda: vector_of("wax"), 30, filter, answers)
            )
            reader.fetch([hit.ref for hits in found.values() for hit in hits])
        reader.newest_copy(thread, filter)
    reader.check()
    reader.describe(), reader.count(), reader.most_common("source"), reader.with_id("1")
    list(reader.scan()), list(reader.threads_of("s")), reader.stored([thread.key])


def do_everything(url, old_url, serverless):
    one = document("1", "wax ski", other_subjects=["Man Utd wax"], date="2024-01-01")
    store = filled(url, one)
    for each in (store, store_at(old_url)):
        read_every_way(each.open(), one.thread)
        with each.writing(None if serverless else Creation(NEW.manifest, None, 1, 0)) as writer:
            for data in (b"first", b"second"):
                writer.write_state("lessons", data)
            writer.write(list(writer.linked_to(["Manchester United"], ["Man Utd"])))
            writer.remove([one.key])
    with store.writing(Creation(NEW.manifest, "abc", *([] if serverless else [2, 0]))):
        pass


@pytest.mark.parametrize("flavour", ["stack", "serverless"])
def test_every_request_follows_the_specification(data, with_knn, server_url, name, flavour):
    with_knn.about["version"]["build_flavor"] = flavour
    restored(ROOT / "tests/data/format-1/server.json", server_url, f"{name}-old")
    do_everything(f"{with_knn.url}/{name}", f"{with_knn.url}/{name}-old", flavour == "serverless")
    for version in ("8.19.1", "9.5.0"):
        specification = Specification(data / f"elasticsearch/schema-{version}.json.gz", flavour)
        for request in with_knn.sent:
            specification.check(*request)
        used = {specification.endpoint(method, path)["name"] for method, path, _ in with_knn.sent}
        assert used == {*ENDPOINTS, *(STACK_ONLY if flavour == "stack" else ())}
        for right, typo in [
            ('"num_candidates"', '"num_candidate"'),
            ('"query_vector"', '"vector_query"'),
            ('"element_type"', '"elements_type"'),
            ('"cosine"', '"cosinus"'),
            ('"dense_vector"', '"dense_vectors"'),
            ('"refresh_interval"', '"refresh_intervals"'),
            ('"case_insensitive"', '"ignore_case"'),
            ('"must_not"', '"mustnot"'),
            ('"if_seq_no"', '"if_seqno"'),
        ]:
            method, path, body = next(sent for sent in with_knn.sent if right in sent[2])
            with pytest.raises(MismatchError):
                specification.check(method, path, body.replace(right, typo))


def test_the_filter_is_inside_the_knn_query(with_knn, name):
    reader = filled(f"{with_knn.url}/{name}").open()
    reader.search(Search([], [], lambda: b"\xff\x7f", 30, Filter(tags=("rare",))))
    knn = json.loads(with_knn.sent[-1][2].splitlines()[-1])["knn"]
    assert knn["query_vector"] == [-1, 127]
    assert "tag:rare" in json.dumps(knn["filter"])


def refusing(proxy, part, reason):
    passing = proxy.intercept
    error = json.dumps({"error": {"type": "some_exception", "reason": reason}}).encode()
    proxy.intercept = lambda request, forward: (
        (400, error) if part in request.body else passing(request, forward)
    )


@pytest.mark.parametrize(
    ("part", "reason"),
    [
        (b"element_type", "No handler for type [dense_vector] declared on field [vector]"),
        (b"query_vector", "Unknown key for a START_OBJECT in [knn]."),
    ],
)
def test_a_server_that_lacks_knn_says_why(with_knn, name, caplog, part, reason):
    refusing(with_knn, part, reason)
    facts = filled(f"{with_knn.url}/{name}", document("1", "wax")).open().describe()
    assert facts["vector_search"] is False
    assert reason in facts["no_vector_search_because"] and reason in caplog.text


@pytest.mark.parametrize("part", [b"dense_vector", b"query_vector"])
def test_any_other_refusal_makes_no_archive(with_knn, name, part):
    passing, url = with_knn.intercept, f"{with_knn.url}/{name}"
    refusing(with_knn, part, "this action would add [2] shards")
    with pytest.raises(AskedBeforeError, match="would add"):
        filled(url)
    assert store_at(url).open() is None
    with_knn.intercept = passing
    assert filled(url).open().describe()["vector_search"] is True
