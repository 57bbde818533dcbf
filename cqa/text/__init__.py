"""Words and search terms. Text is analysed here alone, so every engine sees the same terms."""

import re
import threading
from itertools import chain

import msgspec
import Stemmer
from anyascii import anyascii

from cqa.memo import memo

_WORD = re.compile(
    r"""\d+(?:[.,]\d+)+               # 3.1.1 and 1,000
      | (?:[^\W\d_]\.){2,}(?:[^\W\d_]\b)?  # u.s.a
      | [cCfF](?:\+\+|\#)
      | [^\W_][^\W_]*(?:['’`\u0300-\u036f][^\W_]*)*""",
    re.VERBOSE,
)
_POSSESSIVE = re.compile(r"['’`][sS]?$")
_NOT_KEPT = re.compile(r"[^a-z0-9.+#]|(?<!\d)\.|\.(?!\d)")
_LONGEST_WORD = 60

NEGATIONS = frozenset(
    """not no never cannot cant wont dont doesnt didnt isnt arent wasnt werent hasnt havent couldnt
    shouldnt wouldnt without unable""".split()
)
QUESTION_WORDS = frozenset("who whom whose what whats which when where wheres why how".split())
STOP_WORDS = (
    NEGATIONS
    | QUESTION_WORDS
    | frozenset(
        """a an the this that these those some any each every all both either such other another own
        i im ive id me my mine myself we our ours us you u ur your youre yours yourself he him his
        she her hers it its itself they theyre them their theirs there here thats whos
        am is are was were be been being do does did doing done have has had having
        can could may might must shall should will would
        of to in into on onto at by for from with about as than via per
        and or but if so then because while also just very too really much many s t
        anyone anybody someone somebody please plz pls""".split()
    )
)

_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


class Token(msgspec.Struct, frozen=True, gc=False):
    """A word and where it stands. A possessive ending is left outside it."""

    typed: str
    word: str
    start: int
    end: int


@memo
def fold(typed: str) -> str:
    """Lower case, without accents, inner punctuation or a possessive ending."""
    if typed.isascii() and typed.isalnum():
        return typed.lower()[:_LONGEST_WORD]
    return _NOT_KEPT.sub("", anyascii(_POSSESSIVE.sub("", typed)).lower())[:_LONGEST_WORD]


@memo
def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


@memo
def _words_in(chunk: str) -> tuple[str, ...]:
    """No word spans white space, and a look-up is several times quicker than the pattern."""
    if chunk.isascii() and chunk.isalnum():
        return (fold(chunk),)
    return tuple(filter(None, map(fold, _WORD.findall(chunk))))


@memo
def _terms_in(chunk: str) -> tuple[str, ...]:
    stop_words = STOP_WORDS - {"us"} if "US" in chunk else STOP_WORDS
    return tuple([stem(word) for word in _words_in(chunk) if word not in stop_words])


def words(text: str) -> list[str]:
    return list(chain.from_iterable(map(_words_in, text.split())))


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning."""
    return list(chain.from_iterable(map(_terms_in, text.split())))


def tokens(text: str) -> list[Token]:
    found = []
    for match in _WORD.finditer(text):
        typed = match[0] if match[0].isalnum() else _POSSESSIVE.sub("", match[0])
        if word := fold(typed):
            found.append(Token(typed, word, match.start(), match.start() + len(typed)))
    return found
