"""How two words stand to each other: the same meaning, opposites, or rivals of one kind."""

from functools import lru_cache

from cqa import text, wordnet
from ranker import wup

_MAIN_SENSES = 3
_NEGATING_PREFIXES = ("un", "de", "dis", "non", "in", "im", "anti", "mis")
# Opposites in everyday and computer English that WordNet lacks or holds only as phrases.
_OPPOSITES = {
    frozenset(map(text.stem, pair.split("/")))
    for pair in """on/off up/down before/after add/remove add/delete create/delete create/remove
    install/remove enable/disable upload/download import/export encrypt/decrypt encode/decode
    login/logout show/hide start/stop start/quit join/leave join/quit open/close send/receive
    buy/sell lend/borrow deposit/withdraw raise/lower increase/reduce increase/lower faster/slower
    speed/slow lighten/darken grow/shrink bigger/smaller biggest/smallest largest/smallest
    tallest/shortest highest/lowest oldest/youngest oldest/newest best/worst first/last most/least
    most/fewest more/less min/max indoor/outdoor upgrade/downgrade freeze/thaw hire/fire gain/lose
    win/lose cause/prevent attract/repel subscribe/cancel enter/exit pros/cons heat/cool""".split()
}
# Words that stand in for each other in questions, though WordNet keeps them apart.
_IDIOMS = [
    frozenset(text.terms(group))
    for group in """fix repair solve stop cure treat rid|delete remove erase rid cancel clear wipe
    |enable activate turn allow|disable deactivate turn block|cost price expensive worth fee charge
    |salary earn paid pay wage make income|buy purchase order get|born birthday birth|old age
    |weigh weight heavy|tall height high|far distance|manager manage coach|write wrote author
    |live lifespan|see view watch show display|host held hold|win won winner champion
    |start begin found founded|married spouse|search find look locate
    |contact message reach|convert change turn|install setup set|cook make prepare recipe""".split(
        "|"
    )
]


@lru_cache(maxsize=50_000)
def _forms(word: str) -> frozenset[str]:
    return frozenset(form for _, form, _ in wordnet.bases(word)) | {word}


@lru_cache(maxsize=50_000)
def _family(word: str) -> frozenset[str]:
    """The word's forms and what derives from them: win, won, winner."""
    return _forms(word).union(*(entry.kin for _, _, entry in wordnet.bases(word)))


@lru_cache(maxsize=50_000)
def _senses(word: str, most: int) -> frozenset[int]:
    return frozenset(s for pos, _, e in wordnet.bases(word) for s in e.senses[pos][:most])


@lru_cache(maxsize=50_000)
def _antonyms(word: str) -> frozenset[str]:
    return frozenset().union(*(entry.antonyms for _, _, entry in wordnet.bases(word)))


@lru_cache(maxsize=100_000)
def are_opposites(first: str, second: str) -> bool:
    if _antonyms(first) & _forms(second) or _antonyms(second) & _forms(first):
        return True
    if any(
        {text.stem(a), text.stem(b)} in _OPPOSITES for a in _forms(first) for b in _forms(second)
    ):
        return True
    short, long = sorted(map(text.stem, (first, second)), key=len)
    return len(short) > 2 and any(long == prefix + short for prefix in _NEGATING_PREFIXES)


@lru_cache(maxsize=100_000)
def mean_the_same(first: str, second: str) -> bool:
    """One family, a shared sense, or one a step or two above the other: "car" and "vehicle"."""
    if _forms(first) & _family(second) or _forms(second) & _family(first):
        return True
    if any(text.stem(first) in group and text.stem(second) in group for group in _IDIOMS):
        return True
    if _senses(first, 99) & _senses(second, _MAIN_SENSES):
        return True
    if _senses(second, 99) & _senses(first, _MAIN_SENSES):
        return True
    return any(
        wup.steps_up(low, high) in (1, 2)
        for a, b in ((first, second), (second, first))
        for low in _senses(a, _MAIN_SENSES)
        for high in _senses(b, _MAIN_SENSES)
    )


@lru_cache(maxsize=100_000)
def are_rivals(first: str, second: str) -> bool:
    """Two things of one kind, which vectors take for the same: cat and dog, hockey and soccer."""
    if not (wordnet.is_mainly(wordnet.NOUN, first) and wordnet.is_mainly(wordnet.NOUN, second)):
        return False
    return not mean_the_same(first, second) and wup.word_relatedness(first, second) >= 0.75
