"""A text that can be edited, and that knows which of its sentences still need scoring."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from copy import copy
from functools import cached_property

from evp_index.index import Index
from wordrung.pipeline.evidence import Context, Evidence, Tally, gather
from wordrung.pipeline.resolve import Wishes, resolve
from wordrung.pipeline.results import Line, Passage
from wordrung.prose.masks import Format
from wordrung.prose.paragraphs import LONGEST, paragraph_ends
from wordrung.prose.sentences import Sentence, sentences
from wordrung.senses.selector import Scored


class Paragraph:
    def __init__(self, source: str, format: Format | None, known: dict[str, Scored]) -> None:
        """With no format it is not prose. `known` has sentences that need no scoring again."""
        self.source = source
        self.format = format
        self.scored = known
        self.evidence: Evidence | None = None
        """Present once every sentence is scored."""
        self.is_removed = False
        self._resolved: tuple[Context, Wishes, Passage] | None = None

    @cached_property
    def sentences(self) -> list[Sentence]:
        return sentences(self.source, self.format) if self.format else []

    @property
    def is_waiting(self) -> bool:
        return self.evidence is None and not self.is_removed

    def unscored(self) -> Iterator[str]:
        return (sentence.text for sentence in self.sentences if sentence.text not in self.scored)

    def resolve(self, context: Context, wishes: Wishes, offset: int) -> Passage:
        return tuple(
            resolve(sentence, self.scored[sentence.text], self.source, offset, context, wishes)
            for sentence in self.sentences
        )

    def passage(self, context: Context, wishes: Wishes) -> Passage:
        """Resolved from its own start, and the same value for as long as nothing has changed."""
        if not self._resolved or self._resolved[:2] != (context, wishes):
            self._resolved = context, wishes, self.resolve(context, wishes, 0)
        return self._resolved[2]

    def forget_passage(self) -> None:
        self._resolved = None


class Document:
    def __init__(self, text: str, format: Format) -> None:
        self.text = ""
        self.format = format
        self.paragraphs: list[Paragraph] = []
        self.starts: list[int] = []
        self.tally = Tally()
        self.edit(0, 0, text)

    def paragraph_at(self, offset: int) -> int:
        return max(bisect_right(self.starts, offset) - 1, 0)

    def edit(self, start: int, end: int, inserted: str) -> list[Paragraph]:
        """Replaces a span, cuts again only the paragraphs around it, and returns the new ones."""
        self.text = self.text[:start] + inserted + self.text[end:]
        shift = len(inserted) - (end - start)
        # Where a paragraph ends can depend on text up to LONGEST ahead of its start.
        first = max(self.paragraph_at(start - LONGEST) - 1, 0)
        last = len(self.starts)
        position = self.starts[first] if self.starts else 0
        pieces = []
        for stop, is_prose in paragraph_ends(self.text, self.format, position):
            pieces.append((position, self.text[position:stop], self.format if is_prose else None))
            position = stop
            # The character before a start decides whether it opens a line.
            if stop > start + len(inserted):
                old = bisect_left(self.starts, stop - shift)
                if self.starts[old : old + 1] == [stop - shift]:
                    last = old
                    break
        new = self._replace(first, last, [piece[1:] for piece in pieces])
        self.starts[first:] = [piece[0] for piece in pieces] + [
            s + shift for s in self.starts[last:]
        ]
        return new

    def _replace(
        self, first: int, last: int, pieces: list[tuple[str, Format | None]]
    ) -> list[Paragraph]:
        old: dict[tuple[str, Format | None], list[Paragraph]] = {}
        for paragraph in self.paragraphs[first:last]:
            old.setdefault((paragraph.source, paragraph.format), []).append(paragraph)
        kept = [old[piece].pop() if old.get(piece) else None for piece in pieces]
        known: dict[str, Scored] = {}
        for gone in (paragraph for paragraphs in old.values() for paragraph in paragraphs):
            known |= gone.scored
            gone.is_removed = True
            if gone.evidence:
                self.tally.remove(gone.evidence)
        now = [p or Paragraph(*piece, known) for p, piece in zip(kept, pieces, strict=True)]
        self.paragraphs[first:last] = now
        return [paragraph for paragraph, old in zip(now, kept, strict=True) if not old]

    def settle(self, paragraph: Paragraph, index: Index) -> None:
        """Takes in a paragraph whose sentences have all been scored, or scored again."""
        if paragraph.evidence:
            self.tally.remove(paragraph.evidence)
        paragraph.scored = {s.text: paragraph.scored[s.text] for s in paragraph.sentences}
        paragraph.evidence = gather((paragraph.scored[s.text] for s in paragraph.sentences), index)
        paragraph.forget_passage()
        self.tally.add(paragraph.evidence)

    def passage(self, number: int, wishes: Wishes) -> Passage:
        """A paragraph's words, placed from its own start. Empty until it is settled."""
        paragraph = self.paragraphs[number]
        if paragraph.evidence is None:
            return ()
        return paragraph.passage(self.tally.context(paragraph.evidence), wishes)

    def sentences(self) -> list[str]:
        return [sentence.text for paragraph in self.paragraphs for sentence in paragraph.sentences]

    def snapshot(self) -> "Document":
        """A copy that another thread can read while this one is edited."""
        frozen = copy(self)
        frozen.paragraphs, frozen.starts = list(self.paragraphs), list(self.starts)
        frozen.tally = Tally(
            self.tally.names.copy(), self.tally.words.copy(), self.tally.counts.copy()
        )
        return frozen

    def line(
        self, paragraph: Paragraph, sentence: Sentence, scored: Scored, index: Index, wishes: Wishes
    ) -> Line:
        """One sentence's words, for when the rest of its paragraph cannot be waited for."""
        context = self.tally.context(gather([scored], index))
        return resolve(sentence, scored, paragraph.source, 0, context, wishes)

    def passages(self, wishes: Wishes) -> tuple[Passage, ...]:
        """Every settled paragraph's words, placed from the start of the text."""
        return tuple(
            paragraph.resolve(self.tally.context(paragraph.evidence), wishes, start)
            for paragraph, start in zip(self.paragraphs, self.starts, strict=True)
            if paragraph.evidence and paragraph.sentences
        )
