"""WordNet 3.0, read from the tables that recipes/compile_wordnet.py writes."""

from functools import cache
from pathlib import Path

import marisa_trie
import msgspec

from cqa.memo import memo

DATA = Path(__file__).parents[1] / "data"
NOUN, VERB, ADJECTIVE, ADVERB = range(4)

# WordNet's detachment rules, by part of speech.
_ENDINGS: tuple[list[tuple[str, str]], ...] = (
    [("s", ""), ("ses", "s"), ("ves", "f"), ("xes", "x"), ("zes", "z"), ("ches", "ch"),
     ("shes", "sh"), ("men", "man"), ("ies", "y")],
    [("s", ""), ("ies", "y"), ("es", "e"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"),
     ("ing", "")],
    [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    [],
)  # fmt: skip


class Entry(msgspec.Struct, array_like=True, gc=False):
    """What WordNet holds for one spelling. The first two fields go by part of speech."""

    senses: list[list[int]]
    irregular_bases: list[list[str]]
    common: bool  # has a sense that is written in lower case
    uses: int  # how often such senses occur in the tagged corpus
    antonyms: list[str]
    kin: list[str]  # derivations, attributes and pertainyms: winner, height, France


_decode = msgspec.msgpack.Decoder(Entry).decode


@cache
def _table() -> marisa_trie.BytesTrie:
    return marisa_trie.BytesTrie().mmap(str(DATA / "wordnet-words.marisa"))


@memo
def entry(spelling: str) -> Entry | None:
    found = _table().get(spelling)
    return _decode(found[0]) if found else None


@memo
def bases(word: str) -> list[tuple[int, str, Entry]]:
    """Each part of speech and dictionary form that the word may be, by WordNet's morphy."""
    own = entry(word)
    found = []
    for pos, endings in enumerate(_ENDINGS):
        forms = (own and own.irregular_bases[pos]) or [
            word[: -len(old)] + new for old, new in endings if word.endswith(old)
        ]
        for form in dict.fromkeys([word, *forms]):
            if (known := entry(form)) and known.senses[pos]:
                found.append((pos, form, known))
    return found


def is_common(word: str) -> bool:
    """Whether this is an ordinary word, and not only a name."""
    return any(known.common for _, _, known in bases(word))


def uses(word: str) -> int:
    return max((known.uses for _, _, known in bases(word)), default=0)


def is_mainly(pos: int, word: str) -> bool:
    counts = {p: len(entry.senses[p]) for p, _, entry in reversed(bases(word))}
    return pos in counts and counts[pos] == max(counts.values())


def can_be(pos: int, word: str) -> bool:
    return any(p == pos for p, _, _ in bases(word))
