"""Everything that a sentence's tokens might be, before any selector has chosen."""

from collections.abc import Sequence

from msgspec import Struct

from evp_index.index import Index
from wordrung.words.groups import Groups
from wordrung.words.names import capitals_tell
from wordrung.words.readings import Kind, Reading
from wordrung.words.single import Singles
from wordrung.words.tokens import Token, tokenize


class Proposal(Struct, frozen=True):
    tokens: tuple[Token, ...]
    words: tuple[str, ...]
    """Each token as the writer most likely meant it, in lower case."""
    readings: tuple[Reading, ...]
    is_english: bool = True


class Proposer:
    def __init__(self, index: Index, is_all_english: bool = False) -> None:
        self._index = index
        self._is_all_english = is_all_english
        self.singles = Singles(index)
        self._groups = Groups(index, self.singles)

    def propose(self, sentence: str) -> Proposal:
        tokens = tokenize(sentence)
        words = [token.norm for token in tokens]
        if not self._is_all_english and self._is_foreign(tokens):
            unknown = (
                Reading((at,), 1.0, kind=Kind.NUMBER if word[0].isdigit() else Kind.UNKNOWN)
                for at, word in enumerate(words)
                if word[0].isalnum()
            )
            return Proposal(tokens, tuple(words), tuple(unknown), is_english=False)
        tells = capitals_tell(tokens)
        readings: list[Reading] = []
        for at in range(len(tokens)):
            found = self.singles.readings(tokens, at, tells)
            if found and found[0].correction:
                words[at] = found[0].correction.lower()
            readings += found
        readings += self._groups.readings(tokens, words)
        return Proposal(tokens, tuple(words), tuple(readings))

    def _is_foreign(self, tokens: Sequence[Token]) -> bool:
        """A beginner's English can be half misspelt, so it takes signs of another language."""
        english = foreign = unknown = 0
        for token in tokens:
            written = self._index.written(token.norm)
            if written.is_foreign:
                foreign += 1
            elif written.uses or (written.stem and len(token.norm) > 3):
                english += 1
            elif token.text.isalpha() and not token.text[0].isupper():
                foreign += not token.norm.isascii()
                unknown += token.norm.isascii()
        if foreign > 1:
            return english < foreign + unknown
        return (foreign > english) or (unknown > 4 and unknown > 4 * english + 2)
