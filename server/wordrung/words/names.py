"""How likely a word is to be a name, from its capitals and its neighbours."""

from collections.abc import Sequence

from evp_index.index import Index
from evp_index.sense import CONTENT_CLASSES
from wordrung.words.tokens import Token

SURE = 0.95
LIKELY = 0.8
"""A name unless the same document also has the word in lower case."""
DOUBTFUL = 0.3

_BEFORE_A_FRESH_START = frozenset("\"'“(:;.!?-–—•*")
_INSIDE_A_NAME = frozenset(["of", "for", "&"])


def capitals_tell(tokens: Sequence[Token]) -> bool:
    """In a title, or with Caps Lock on, they do not."""
    words = [token.text for token in tokens if token.text.isalpha()]
    most = max(len(words) * 0.6, 1)
    if sum(word.isupper() for word in words) > most:
        return False
    is_title = sum(word[0].isupper() for word in words) > most and tokens[-1].text != "."
    return not is_title or any(word.islower() and len(word) > 4 for word in words)


def opens(tokens: Sequence[Token], at: int) -> bool:
    """Whether any word would have a capital here."""
    return at == 0 or tokens[at - 1].text in _BEFORE_A_FRESH_START


def name_chance(tokens: Sequence[Token], at: int, index: Index) -> float:
    """For a real word with a capital letter, in a sentence whose capitals tell."""
    token = tokens[at]
    written = index.written(token.norm)
    senses = [index.entry(use.number).sense for use in written.uses]
    if any(sense.headword[0].isupper() for sense in senses):
        return 0.0
    if token.text.isupper():
        is_initials = len(token.text) > 1 and (written.is_name or not senses)
        return SURE if is_initials and len(token.text) < 5 else 0.0
    is_grammar = bool(senses) and not _is_content(token, index)
    if opens(tokens, at):
        if not senses:
            return LIKELY if written.is_name else DOUBTFUL
        can_open = written.is_name or all(s.pos in ("noun", "adjective") for s in senses)
        joined = can_open and not is_grammar and _is_part(tokens, at + 1, index)
        return LIKELY if joined else 0.0
    if is_grammar:
        return DOUBTFUL if written.is_name else 0.0
    if written.is_name or not senses or _has_named_neighbour(tokens, at, index):
        return LIKELY
    return DOUBTFUL


def _has_named_neighbour(tokens: Sequence[Token], at: int, index: Index) -> bool:
    for step in (-1, 1):
        beside = at + step
        if 0 <= beside < len(tokens) and tokens[beside].text in _INSIDE_A_NAME:
            beside += step
        if _is_part(tokens, beside, index):
            return True
    return False


def _is_part(tokens: Sequence[Token], at: int, index: Index) -> bool:
    if not 0 <= at < len(tokens) or not tokens[at].text[0].isupper():
        return False
    written = index.written(tokens[at].norm)
    if opens(tokens, at):
        return written.is_name and (not written.uses or _is_content(tokens[at], index))
    return not written.uses or _is_content(tokens[at], index)


def _is_content(token: Token, index: Index) -> bool:
    commonest = max(index.written(token.norm).uses, key=lambda use: use.part)
    return index.entry(commonest.number).sense.pos in CONTENT_CLASSES
