"""Splitting a sentence into words and signs, with spaCy's tokenizer."""

import re
from functools import cache, lru_cache
from threading import Lock
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from evp_index.patterns import in_full

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer


class Token(Struct, frozen=True, gc=False):
    start: int
    end: int
    text: str
    norm: str
    """In lower case, and in full if contracted."""
    hyphenated: bool = False
    """Joined to the token before it by a hyphen, which is no token itself."""


ADDRESS = re.compile(
    r"(?i:(?:https?://|www\.)[^\s()]*[\w/]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+|[@#]\w+"
    r"|[\w.-]+\.(?:com|org|net|edu|gov|io|co\.uk|txt|pdf|docx?|jpg|png)\b(?:/\S*[\w/])?)"
)
_LONGEST_CHUNK = 100  # spaCy's time grows with the square of a chunk's punctuation
_CHUNK = re.compile(rf"(?i:https?://)\S+|\S{{1,{_LONGEST_CHUNK}}}")
_MARKS = "\u064b-\u065f\u0900-\u0963"  # Arabic and Hindi vowels, which `\w` leaves out
_RUN_TOGETHER = frozenset(["cannot"])
_one_zone_at_a_time = Lock()


def tokenize(text: str) -> tuple[Token, ...]:
    tokens: list[Token] = []
    for chunk in _CHUNK.finditer(text):
        word, start = chunk[0], chunk.start()
        if word.isalpha() and (norm := word.lower()) not in _RUN_TOGETHER:
            tokens.append(Token(start, chunk.end(), word, word if word == norm else norm))
        else:
            tokens += [
                Token(start + t.start, start + t.end, t.text, t.norm, t.hyphenated)
                for t in _split(word)
            ]
    return tuple(tokens)


@lru_cache(8_000)
def _split(chunk: str) -> tuple[Token, ...]:
    if address := ADDRESS.search(chunk):
        start, end = address.span()
        after = (replace(t, start=t.start + end, end=t.end + end) for t in tokenize(chunk[end:]))
        return (*tokenize(chunk[:start]), Token(start, end, address[0], address[0].lower()), *after)
    tokenizer = _tokenizer()
    # Typing makes a new string with each key, and outside a memory zone spaCy keeps them all.
    with _one_zone_at_a_time, tokenizer.vocab.memory_zone():
        spans = [(t.idx, t.idx + len(t)) for t in tokenizer(_same_length_lower(chunk))]
    texts = [chunk[start:end] for start, end in spans]
    norms = in_full([text.lower() for text in texts])
    joins = {
        at
        for at in range(1, len(texts) - 1)
        if texts[at] == "-" and texts[at - 1][-1].isalnum() and texts[at + 1][0].isalnum()
    }
    return tuple(
        Token(*spans[at], texts[at], norms[at], at - 1 in joins)
        for at in range(len(texts))
        if at not in joins
    )


def _same_length_lower(text: str) -> str:
    return "".join(character.lower()[0] for character in text)


@cache
def _tokenizer() -> "Tokenizer":
    """Learners leave out the space after any sign, so every sign between letters splits them."""
    from spacy.lang.en.tokenizer_exceptions import TOKENIZER_EXCEPTIONS
    from spacy.tokenizer import Tokenizer
    from spacy.vocab import Vocab

    kept = re.compile(r"[a-z]+'[a-z]+|cannot|(?:[a-z]\.){2,}")
    rules = {text: parts for text, parts in TOKENIZER_EXCEPTIONS.items() if kept.fullmatch(text)}
    return Tokenizer(
        Vocab(),
        rules,
        prefix_search=re.compile(r"^(?!'(?:s|d|m|ll|ve|re)$)[\W_]").search,
        suffix_search=re.compile(rf"(?:n't|'(?:s|d|m|ll|ve|re)|[^\w{_MARKS}]|_)$").search,
        infix_finditer=re.compile(
            rf"(?:n't|'(?:s|d|m|ll|ve|re))\b|(?!(?<=\d)[.,:]\d)[^\w'{_MARKS}]|_"
        ).finditer,
        token_match=re.compile(r"(?:[a-z]\.){2,}[a-z]?$|[ap]\.m$|n't$").match,
    )
