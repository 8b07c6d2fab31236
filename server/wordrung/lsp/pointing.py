"""Finding the word that the user points at, even while its paragraph waits its turn."""

from dataclasses import dataclass

from lsprotocol import types

from wordrung.advice.suggestions import Adviser, surroundings
from wordrung.advice.surroundings import Surroundings
from wordrung.lsp.draft import Draft
from wordrung.lsp.session import Session
from wordrung.pipeline.results import Passage, Word


@dataclass(frozen=True)
class Pointed:
    draft: Draft
    adviser: Adviser
    number: int
    """The paragraph's. The word is placed from that paragraph's start."""
    around: Surroundings
    word: Word

    def range(self, start: int, end: int) -> types.Range:
        offset = self.draft.document.starts[self.number]
        return self.draft.positions.range(offset + start, offset + end)


async def point(session: Session, uri: str, position: types.Position) -> Pointed | None:
    draft = session.drafts.get(uri)
    if not (draft and draft.document.paragraphs and draft.adviser) or draft.settings.hidden:
        return None
    document, version = draft.document, draft.version
    offset = draft.positions.offset(position)
    number = document.paragraph_at(offset)
    place = offset - document.starts[number]
    session.look_at(draft, offset)
    passage = draft.passage(number) or await _sentence_alone(session, draft, number, place)
    if (draft.document, draft.version) != (document, version):
        return None
    for around in surroundings(passage):
        touching = [word for word in around.line.words if word.start <= place <= word.end]
        if touching:
            return Pointed(draft, draft.adviser, number, around, touching[-1])
    return None


async def _sentence_alone(session: Session, draft: Draft, number: int, place: int) -> Passage:
    document, analyser = draft.document, draft.analyser
    paragraph = document.paragraphs[number]
    for sentence in paragraph.sentences:
        if analyser and sentence.offsets[0] <= place <= sentence.ends[-1]:
            scored = paragraph.scored.get(sentence.text)
            scored = scored or await session.scheduler.score(analyser, sentence.text)
            return (document.line(paragraph, sentence, scored, analyser.index, draft.wishes),)
    return ()
