"""A copy of an essay as a Word document, with levels in colour and findings as comments."""

import copy
import io
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import docx
from docx.document import Document
from docx.oxml.ns import qn
from docx.shared import RGBColor
from docx.text.run import Run

from wordrung.advice.findings import Topic, all_findings
from wordrung.measures.overall import estimate_for, notices_for
from wordrung.pipeline.results import Analysis, Word
from wordrung.prose.docx import open_docx, pieces
from wordrung.reports.palette import ON_LIGHT
from wordrung.words.readings import Kind

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def annotated_copy(analysis: Analysis, original: bytes | None) -> bytes:
    """`original` is the .docx that the text came from, whose layout is then kept."""
    document = open_docx(original, "the document") if original else _from_text(analysis.text)
    target = analysis.settings.target
    coloured = [w for w in analysis.words if w.level and w.level >= target and _is_shown(w)]
    notes = list(_notes(analysis))
    spans = [(start, end) for start, end, _ in notes] + [(w.start, w.end) for w in coloured]
    cuts = {offset for span in spans for offset in span}
    starts, runs = _runs_cut_at(document, sorted(cuts))

    def between(start: int, end: int) -> list[Run]:
        return runs[bisect_left(starts, start) : bisect_left(starts, end)]

    for word in coloured:
        for run in between(word.start, word.end):
            run.font.color.rgb = RGBColor.from_string(ON_LIGHT[word.level or target][1:])
    for start, end, note in notes:
        if found := between(start, end):
            document.add_comment(found, note, author="Wordrung", initials="W")
    _add_key(document, analysis)
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def _is_shown(word: Word) -> bool:
    return word.kind is Kind.CONTENT and word.correction is None


def _from_text(text: str) -> Document:
    """Keeps every offset: a line end becomes a break, and a CR before it a space."""
    document = docx.Document()
    for paragraph in _NOT_IN_XML.sub(" ", text).split("\n\n"):
        document.add_paragraph(paragraph)
    return document


def _notes(analysis: Analysis) -> Iterator[tuple[int, int, str]]:
    entries = {word.start: word.entry for word in analysis.words}
    for finding in all_findings(analysis):
        entry = entries.get(finding.start) if finding.topic is Topic.LEVEL else None
        meaning = f": {entry.sense.definition}" if entry and entry.sense.definition else ""
        yield finding.start, finding.end, finding.message + meaning


def _runs_cut_at(document: Document, cuts: list[int]) -> tuple[list[int], list[Run]]:
    """Gives each stretch of text between two cuts a run of its own."""
    starts, runs, start = [], [], 0
    for text, element in list(pieces(document)):
        end = start + len(text)
        if element is not None and text:
            inner = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
            whole = _isolated(element)
            for first, last in pairwise([start, *inner, end]):
                part = copy.deepcopy(whole)
                part[-1].text = text[first - start : last - start]
                part[-1].set(qn("xml:space"), "preserve")
                whole.addprevious(part)
                starts.append(first)
                runs.append(Run(part, document))
            whole.getparent().remove(whole)
        start = end
    return starts, runs


def _isolated(element: Any) -> Any:
    """Moves the text, and what follows it in its run, to new runs with the same look."""
    run = element.getparent()
    for children in (list(element.itersiblings()), [element]):
        new = run.makeelement(run.tag)
        new.extend(copy.deepcopy(look) for look in run.findall(qn("w:rPr")))
        new.extend(children)
        if children:
            run.addnext(new)
    return new


def _add_key(document: Document, analysis: Analysis) -> None:
    paragraph = document.add_paragraph()
    paragraph.add_run("\nWordrung. Colours: ").italic = True
    for level, colour in ON_LIGHT.items():
        if level >= analysis.settings.target:
            paragraph.add_run(f"{level} ").font.color.rgb = RGBColor.from_string(colour[1:])
    found = estimate_for(analysis)
    guide = [f"Level: {found.label}. This is a guide, not an exam result."] if found else []
    paragraph.add_run("\n" + " ".join([*guide, *notices_for(analysis)])).italic = True
