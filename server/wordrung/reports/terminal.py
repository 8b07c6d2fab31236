"""A report for the terminal: the text in colour, its level profile, and the findings."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from evp_index.levels import Level
from evp_index.records import Entry
from evp_index.sense import unbracket
from wordrung.advice.findings import Topic, all_findings
from wordrung.measures.profile import earns_credit, profile
from wordrung.pipeline.results import Analysis
from wordrung.reports.overview import Overview
from wordrung.words.readings import Kind

# The terminal's own colours, which its theme has already fitted to its background.
STYLES = dict(zip(Level, ("default", "green", "blue", "yellow", "red", "magenta"), strict=True))

_BAR = 30
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A pupil's text must not be able to steer the terminal. Keeps every offset."""
    return _CONTROL.sub(" ", text)


def terminal_report(text: Overview) -> RenderableType:
    analysis = text.analysis
    parts: list[RenderableType] = [Rule(Text(printable(text.name), "bold"), align="left")]
    if analysis.has_levels:
        parts += [_coloured(analysis), "", _profile(analysis), *_findings(analysis), ""]
    parts += _summary(text)
    return Group(*parts, *(Text(f"Note: {notice}", "italic") for notice in text.notices), "")


def _coloured(analysis: Analysis) -> Text:
    source, target = printable(analysis.text), analysis.settings.target
    text, done = Text(), 0
    for line in analysis.lines():
        for word in line.words:
            text.append(source[done : word.start])
            done = word.end
            if word.correction is not None:
                text.append(source[word.start : done], "underline")
            elif word.kind is Kind.CONTENT and word.level and word.level >= target:
                text.append(source[word.start : done], STYLES[word.level])
                if word.level > target and word is line.unit(word)[-1]:
                    text.append(f"·{word.level}", f"dim {STYLES[word.level]}")
            else:
                text.append(source[word.start : done])
    return text.append(source[done:].rstrip())


def _profile(analysis: Analysis) -> Table:
    levels = profile(analysis.words)
    table = Table.grid(padding=(0, 1))
    for justify in ("left", "left", "right", "right"):
        table.add_column(justify=justify, no_wrap=True)
    table.add_column(no_wrap=True, max_width=44)
    for level, share in levels.shares.items():
        words = (w.entry for w in analysis.words if w.level is level and earns_credit(w))
        headwords = dict.fromkeys(entry.sense.headword for entry in words if entry)
        table.add_row(
            Text(level.name, f"bold {STYLES[level]}"),
            Text("█" * round(share * _BAR), STYLES[level]),
            f"{share:.0%}",
            str(levels.counts[level]),
            Text(", ".join(list(headwords)[:8]), "dim"),
        )
    return table


def _summary(text: Overview) -> Iterator[Text]:
    if found := text.estimate:
        subject = "Reading difficulty" if text.is_reading else "Level of the writing"
        caveat = "  A guide, not an exam result. Grammar is not checked."
        yield Text.assemble(f"{subject}: ", (found.label, "bold"), (caveat, "dim"))
        for reason in found.reasons:
            yield Text(f"  {'+' if reason.effect > 0 else '-'} {reason.text}")
    if text.is_reading and text.analysis.has_levels:
        yield Text(f"A class at {text.target} can read {text.coverage:.1%} of the words.")


def _findings(analysis: Analysis) -> list[RenderableType]:
    starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", analysis.text))]
    table = Table.grid(padding=(0, 2))
    for finding in all_findings(analysis):
        if finding.topic is not Topic.LEVEL or not finding.is_hint:
            row = bisect_right(starts, finding.start)
            place = f"{row}:{finding.start - starts[row - 1] + 1}"
            quoted = Text(
                " ".join(printable(analysis.text[finding.start : finding.end]).split()), "bold"
            )
            quoted.truncate(24, overflow="ellipsis")
            table.add_row(Text(place, "dim"), quoted, Text(printable(finding.message)))
    return ["", table] if table.rows else []


def definitions(entries: Sequence[Entry], pronunciation: str = "") -> RenderableType:
    first = entries[0].sense
    parts: list[RenderableType] = [
        Text.assemble((first.headword, "bold"), (f"  {pronunciation}", "dim"))
    ]
    for entry in entries:
        sense = entry.sense
        facts = " · ".join(
            [sense.pos, *sense.labels, *(["estimated"] if entry.is_estimated else [])]
        )
        heading = Text.assemble(
            (sense.level.name, f"bold {STYLES[sense.level]}"),
            f"  {sense.guideword}  ",
            (facts, "dim"),
        )
        details = [
            Text(sense.definition or "Not in the lexicon: the level is a guess from frequency.")
        ]
        details += [Text(unbracket(example)[0], "italic") for example in sense.examples[:1]]
        details += [
            Text(", ".join(items), "dim") for items in (sense.grammar, sense.collocations) if items
        ]
        parts += ["", heading, Padding(Group(*details), (0, 0, 0, 4), expand=False)]
    return Group(*parts, "")
