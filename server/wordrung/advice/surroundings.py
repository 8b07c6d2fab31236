"""What stands around a word, as far as the senses chosen for its neighbours tell."""

from functools import cached_property

from evp_index.inflection import Form
from evp_index.patterns import POSSESSIVES
from wordrung.pipeline.results import Line, Word
from wordrung.words.readings import Kind

OBJECT_PRONOUNS = frozenset(["me", "you", "him", "her", "it", "us", "them"])
SUBJECT_PRONOUNS = frozenset(["i", "he", "she", "we", "they", "there"])
INTENSIFIERS = frozenset(["very", "really", "extremely"])
DETERMINERS = POSSESSIVES | frozenset(
    "a an the this that these those some any no each every another many much more most few "
    "little less several all both such enough other 's '".split()
)
_QUOTES = {'"': '"', "“": "”", "«": "»", "'": "'"}
_IN_A_NOUN_PHRASE = ("determiner", "adjective", "noun", "number", "name")


class Surroundings:
    def __init__(self, line: Line, quote_open: str = "") -> None:
        """`quote_open` is the mark that would close a quotation begun in an earlier sentence."""
        self.line = line
        self.norms = [(token.norm) for token in line.scored.tokens]
        self.words = {word.token: word for word in line.words}
        self._quote_open = quote_open

    def norm(self, at: int) -> str:
        """Beyond the sentence there are only full stops."""
        if not 0 <= at < len(self.norms):
            return "."
        word = self.words.get(at)
        return word.correction.lower() if word and word.correction else self.norms[at]

    def pos(self, at: int) -> str:
        if (word := self.words.get(at)) is None:
            return "sign"
        if word.entry:
            return word.entry.sense.pos
        return (
            "name" if word.kind is Kind.NAME else "number" if word.kind is Kind.NUMBER else "noun"
        )

    def form(self, at: int) -> Form | None:
        return word.form if (word := self.words.get(at)) and word.entry else None

    def could_be(self, at: int, pos: str, form: Form) -> bool:
        if (word := self.words.get(at)) is None:
            return False
        found = word.reading.candidates
        uses = zip(found.entries, found.forms, word.reading.probabilities, strict=True)
        return sum(p for entry, f, p in uses if entry.sense.pos == pos and f == form) > 0.25

    def headword(self, at: int) -> str:
        word = self.words.get(at)
        is_single = word and word.entry and word.phrase is None
        return word.entry.sense.headword if word and word.entry and is_single else self.norm(at)

    def before_adverbs(self, at: int) -> int:
        """The nearest token to the left that is no adverb."""
        at -= 1
        while self.pos(at) == "adverb" or self.norm(at) == "not":
            at -= 1
        return at

    def noun_phrase_end(self, at: int) -> int:
        """Just past the noun phrase that starts here; the same place if none does."""
        if self.pos(at) == "pronoun" or (self.norm(at) in OBJECT_PRONOUNS - {"her"}):
            return at + 1
        start, has_head = at, False
        while self.pos(at) in _IN_A_NOUN_PHRASE or self.norm(at) in DETERMINERS | {"very", "own"}:
            is_head = self.pos(at) in ("noun", "name")
            if has_head and not is_head and self.norm(at) not in ("'s", "'"):
                break
            has_head, at = is_head, at + 1
        only_adjectives = all(
            self.pos(place) in ("adjective", "adverb") for place in range(start, at)
        )
        return start if only_adjectives else at

    def noun_phrase_start(self, at: int) -> int:
        """The first token of the noun phrase whose noun is here."""
        while self.pos(at - 1) in ("adjective", "noun", "name") or self.norm(at - 1) == "very":
            at -= 1
        return (
            at - 1
            if self.norm(at - 1) in DETERMINERS or self.pos(at - 1) in ("determiner", "number")
            else at
        )

    def is_quoted(self, word: Word) -> bool:
        return self.line.sentence.quoted or word.token in self._quotations[0]

    @property
    def quote_left_open(self) -> str:
        return self._quotations[1]

    @cached_property
    def _quotations(self) -> tuple[set[int], str]:
        inside, closer, text = set(), self._quote_open, self.line.sentence.text
        for at, token in enumerate(self.line.scored.tokens):
            opens_a_word = text[token.start - 1 : token.start] in ("", " ", "(")
            if closer and token.text in (closer, '"', "”"):
                closer = ""
            elif closer:
                inside.add(at)
            elif token.text in _QUOTES and (opens_a_word or token.text != "'"):
                closer = _QUOTES[token.text]
        return inside, closer
