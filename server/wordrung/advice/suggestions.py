"""A few replacements for a word that keep its meaning and the sentence's grammar."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from msgspec import Struct

from evp_index.index import Index
from evp_index.levels import Level
from evp_index.records import Entry
from evp_index.sense import Alternative
from wordrung.advice import partners, safety
from wordrung.advice.edits import Edit, rewrite
from wordrung.advice.fitting import Changes, Slot
from wordrung.advice.surroundings import Surroundings
from wordrung.pipeline.results import Analysis, Passage, Word
from wordrung.senses.vectors import Packed
from wordrung.settings import Settings
from wordrung.userdata.overrides import Overrides
from wordrung.words.names import opens
from wordrung.words.readings import Kind

Option = tuple[Alternative, Entry]
Candidate = tuple[Entry, str, Changes, dict[str, float]]

MOST = 3
SAFE = 0.8
"""The least safety for a replacement that is pressed on the user."""
WORTH_A_LOOK = 0.55
"""The least for one that the user has asked to see."""

_SAFE_FOR_A_CLASS = 0.9
_A_LATER_PLACE = 0.15  # the lexicon lists the closest in meaning first
_SURE_OF_SENSE = 0.5
_COULD_BE_A_PHRASE = 0.3
_MARKED = frozenset(["literary", "technical", "old-fashioned", "disapproving", "informal"])
_CHATTY = frozenset(["hi", "hey", "bye", "lol", "wow", "!"])


class Suggestion(Struct, frozen=True):
    text: str
    entry: Entry
    edits: tuple[Edit, ...]
    safety: float
    """The probability that it sounds natural and keeps the meaning."""

    @property
    def level(self) -> Level:
        return self.entry.sense.level

    @property
    def label(self) -> str:
        return f"{self.level}{'' if self.safety >= SAFE else ', check that it fits'}"


@dataclass(frozen=True, eq=False)
class Adviser:
    """All that advice depends on besides the paragraph itself."""

    index: Index
    settings: Settings
    overrides: Overrides
    variety: str
    sense_vectors: Packed | None

    @classmethod
    def of(cls, analysis: Analysis) -> "Adviser":
        return cls(
            analysis.index,
            analysis.settings,
            analysis.overrides,
            analysis.variety,
            analysis.sense_vectors,
        )

    def suggest(
        self, around: Surroundings, word: Word, *, level_too: bool = False, least: float = 0
    ) -> list[Suggestion]:
        """Best first. `level_too` also allows the word's own level, for the sake of variety.

        Unless the `least` safety is given, a writer gets what is worth a look, and a text for a
        class only what can be applied unread.
        """
        if not self._options(word, level_too):
            return []
        is_reading = self.settings.mode == "reading"
        least = least or (_SAFE_FOR_A_CLASS if is_reading else WORTH_A_LOOK)
        candidates = self.candidates(around, word, level_too, loose_too=least < SAFE)
        found = [
            (
                is_reading and new.sense.level > self.settings.target,
                _A_LATER_PLACE * evidence["rank"] - chance,
                Suggestion(text, new, rewrite(around.line, changes), chance),
            )
            for new, text, changes, evidence in candidates
            if (chance := safety.chance(evidence)) >= least
        ]
        return [suggestion for *_, suggestion in sorted(found, key=itemgetter(0, 1))[:MOST]]

    def candidates(
        self, around: Surroundings, word: Word, level_too: bool, *, loose_too: bool = True
    ) -> Iterator[Candidate]:
        """Those that fit the grammar, each with the evidence on whether it is safe."""
        options = [o for o in self._options(word, level_too) if loose_too or not o[0].is_loose]
        if word.entry and options and self._may_replace(around, word):
            yield from self._fitted(around, word, word.entry, options)

    def _options(self, word: Word, level_too: bool) -> list[Option]:
        if not (word.entry and (old := word.level) and word.entry.sense.alternatives):
            return []
        if self.settings.mode == "reading":
            levels = range(old if old > self.settings.target else 0)
        else:
            levels = range(old + (not level_too), max(self.settings.target + 1, old) + 1)
        return _suitable(self.index, word.entry, self.variety, levels)

    def _may_replace(self, around: Surroundings, word: Word) -> bool:
        tokens, places = around.line.scored.tokens, word.reading.tokens
        is_open_class = word.kind is Kind.CONTENT or word.phrase is not None
        is_compound = any(t.hyphenated for t in tokens[places[0] : places[-1] + 2 : len(places)])
        return (
            is_open_class
            and word.is_sure
            and word.confidence >= _SURE_OF_SENSE
            and word.sense not in self.overrides.muted
            and not is_compound
            and not (word.text.istitle() and not opens(tokens, word.token))
            and not around.is_quoted(word)
            and all(w.correction is None for w in around.line.unit(word))
            and word.text.startswith(tokens[word.token].text)
            and not any(
                other.is_phrase and other.weight > _COULD_BE_A_PHRASE and word.token in other.tokens
                for other in around.line.scored.readings
                if word.phrase is None
            )
        )

    def _fitted(
        self, around: Surroundings, word: Word, old: Entry, options: list[Option]
    ) -> Iterator[Candidate]:
        places = word.reading.tokens
        slot = Slot(around, word, old.sense, places, self.index, self.variety)
        own = partners.partners(around, old.sense.pos, places[0], places[-1])
        is_degree = "~ adj" in old.sense.grammar and old.sense.pos == "adverb"
        is_chatty = not _CHATTY.isdisjoint(around.norms)
        # A word listed as loose, and again with partners that are here, counts as the latter.
        allowed = {
            new.number: (alternative, new)
            for alternative, new in sorted(options, key=lambda option: bool(option[0].partners))
            if partners.is_allowed(alternative, around, places[0], places[-1], own)
        }
        if not allowed:
            return
        # *Help and support* must not become *support and support*.
        nearby = {around.headword(at) for at in range(places[0] - 5, places[0] + 6)}
        for alternative, new in allowed.values():
            if (is_chatty and "formal" in new.sense.labels) or new.sense.headword in nearby:
                continue
            fit = (
                2.0
                if alternative.partners
                else partners.fit(old, new, around, places[0], own, self.index)
            )
            if fit is not None and (changes := slot.fill(new.sense)):
                text = " ".join(text for _, text in sorted(changes.items()) if text).rstrip(",")
                evidence = safety.in_context(
                    around, word, new, text, self.index, self.sense_vectors
                )
                evidence |= {"partners": min(fit, 2), "limited": bool(alternative.partners)}
                evidence["loose"] = alternative.is_loose or text.startswith(("more ", "most "))
                evidence["unattested"] = (
                    bool(own) and fit <= 0 and (old.sense.pos in ("noun", "adjective") or is_degree)
                )
                yield new, text, changes, evidence | safety.in_general(old, new, self.index)


@lru_cache(8_000)
def _suitable(index: Index, entry: Entry, variety: str, levels: range) -> list[Option]:
    """The alternatives at these levels that do not change the register or the variety of English."""
    unwanted = (_MARKED | {"British", "American"}) - {variety, *entry.sense.labels} | {"offensive"}
    return [
        (a, new)
        for a, new in index.alternatives(entry.sense)
        if new.sense.level in levels and unwanted.isdisjoint(new.sense.labels)
    ]


def surroundings(passage: Passage) -> Iterator[Surroundings]:
    """A quotation can run over several sentences."""
    quote_open = ""
    for line in passage:
        around = Surroundings(line, quote_open)
        yield around
        quote_open = around.quote_left_open
