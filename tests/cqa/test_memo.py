from cqa import memo


def test_work_is_done_once_until_the_cache_is_full(monkeypatch):
    monkeypatch.setattr(memo, "_MOST_KEPT", 2)
    done = []
    upper = memo.memo(lambda word: done.append(word) or word.upper())
    assert "".join(map(upper, "abacca")) == "ABACCA"
    assert "".join(done) == "abca"
