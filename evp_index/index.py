"""Reading a compiled lexicon."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from sys import intern
from typing import Any

from msgspec import msgpack

from evp_index import patterns
from evp_index.estimates import estimate_level, estimate_pos
from evp_index.levels import Level
from evp_index.pairs import Pairs
from evp_index.records import Entry, Template, Written
from evp_index.sense import Alternative, Sense


class Index:
    """Rows are read when first asked for, and the most recent are kept."""

    def __init__(self, path: Path, name: str, version: str) -> None:
        self.name = name
        self.version = version
        uri = f"{path.resolve().as_uri()}?immutable=1&mode=ro"
        self._database = sqlite3.connect(uri, uri=True, check_same_thread=False)
        self.whole_entry: Callable[[int], Entry] = self._table("entries", Entry, None, 0)
        self.entry: Callable[[int], Entry] = lru_cache(32_000)(self._abridged)
        self.written: Callable[[str], Written] = self._table("written", Written, Written(), 16_000)
        self._template = self._table("templates", Template, None, 8_000)
        self._anchored = self._table("anchors", dict[str, tuple[int, ...]], {}, 16_000)
        self._headword = self._table("headwords", tuple[int, ...], (), 8_000)
        self._list = self._table("lists", Any, None, 0)
        self.size: int = self._list("size")
        self.lang: str = self._list("lang")
        self.pair_count = Pairs(self._list("pairs")).count

    def _table(self, name: str, kind: Any, missing: Any, kept: int) -> Callable[[Any], Any]:
        decode, query = msgpack.Decoder(kind).decode, f"SELECT value FROM {name} WHERE key = ?"

        @lru_cache(kept)
        def read(key: object) -> Any:
            row = self._database.execute(query, (key,)).fetchone()
            return decode(row[0]) if row else missing

        return read

    def _abridged(self, number: int) -> Entry:
        """With only the example that is shown: the rest would be most of the memory."""
        entry = self.whole_entry(number)
        sense = replace(
            entry.sense,
            examples=entry.sense.examples[:1],
            headword=intern(entry.sense.headword),
            pos=intern(entry.sense.pos),
            labels=tuple(map(intern, entry.sense.labels)),
            grammar=tuple(map(intern, entry.sense.grammar)),
        )
        return Entry(sense, entry.id, intern(entry.lexicon), entry.number)

    def unabridged(self) -> "Index":
        """A view whose entries have all their examples."""
        view = copy(self)
        view.entry = lru_cache(32_000)(self.whole_entry)
        return view

    def entries(self) -> Iterator[Entry]:
        decode = msgpack.Decoder(Entry).decode
        rows = self._database.execute("SELECT value FROM entries ORDER BY key")
        return (decode(value) for (value,) in rows)

    def senses_of(self, headword: str) -> list[Entry]:
        return [self.entry(number) for number in self._headword(headword.lower())]

    def lowest_level(self, headword: str) -> Level | None:
        return min((entry.sense.level for entry in self.senses_of(headword)), default=None)

    def alternatives(self, sense: Sense) -> Iterator[tuple[Alternative, Entry]]:
        for alternative in map(Alternative.parse, sense.alternatives):
            entries = self.senses_of(alternative.headword)
            if entry := next((e for e in entries if alternative.names(e.sense, sense.pos)), None):
                yield alternative, entry

    def estimated(self, word: str) -> Entry | None:
        """A stand-in sense for a real word that the lexicon lacks."""
        written = self.written(word)
        if not written.stem:
            return None
        zipf = max(written.zipf, self.written(written.stem).zipf)
        level = estimate_level(written.stem, zipf, self.lowest_level)
        if (listed := self.lowest_level(written.stem)) is not None:
            level = min(level, Level(max(listed, Level.B1)))
        is_verb = word != written.stem and word.endswith(("ed", "ing"))
        pos = "verb" if is_verb else estimate_pos(written.stem)
        return Entry(Sense(written.stem, pos, "", level), id="")

    def matches(self, words: Sequence[str]) -> Iterator[tuple[Template, tuple[int, ...]]]:
        """Each phrase or confusion that the words could hold, with the positions of its own."""
        present = set(words)
        numbers: set[int] = set()
        for word in present:
            if seconds := self._anchored(word):
                for second in present & seconds.keys():
                    numbers.update(seconds[second])
        for template in map(self._template, sorted(numbers)):
            for positions in patterns.find(template.pattern, words):
                yield template, positions

    @cached_property
    def corrections(self) -> list[str]:
        """The words that a misspelling may be corrected to."""
        return list(self._list("corrections"))
