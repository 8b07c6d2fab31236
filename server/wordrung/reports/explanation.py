"""A word explained in Markdown, for a hover or a dictionary page."""

import re
from collections.abc import Iterator, Sequence

from evp_index.index import Index
from evp_index.notation import TOPICS
from evp_index.records import OPEN, Entry
from evp_index.sense import Sense
from wordrung.advice.suggestions import WORTH_A_LOOK, Adviser, Suggestion
from wordrung.advice.surroundings import Surroundings
from wordrung.pipeline.results import Word
from wordrung.words.readings import Kind

_MARKUP = re.compile(r"[\\`*_{}\[\]<>()#+!|~&$:@]")
_BRACKETED = re.compile(r"\\\[(.+?)\\\]")
_SHORTHAND = {
    "sth": "something",
    "sb": "someone",
    "wh": "what/how…",
    "adj": "(adjective)",
    "adv": "(adverb)",
    "noun": "(noun)",
    "verb": "(verb)",
}
_MOST_OTHERS = 14


def escape(text: str) -> str:
    """Text that stays text, whoever wrote it: the pupil, or the author of an imported list."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def explain(around: Surroundings, word: Word, adviser: Adviser) -> str:
    parts = list(_mistake(word))
    if word.entry and word.level:
        parts += [_heading(word.entry), *_caveats(word, word.entry), *_body(word.entry)]
        if suggestions := adviser.suggest(around, word, least=WORTH_A_LOOK):
            title = "Simpler" if adviser.settings.mode == "reading" else "Higher"
            parts += [f"**{title}, with the same meaning**", "\n".join(map(_offer, suggestions))]
        parts += _other_senses(word.entry, adviser.index)
    elif word.kind is Kind.NAME and not parts:
        parts.append(f"**{escape(word.text)}** is taken to be a name, so it has no level.")
    return "\n\n".join(parts)


def dictionary_page(entries: Sequence[Entry], pronunciation: str) -> str:
    parts = [f"# {escape(entries[0].sense.headword)}", escape(pronunciation)]
    for entry in entries:
        parts += ["---", _heading(entry), *_body(entry)]
    return "\n\n".join(filter(None, parts))


def _mistake(word: Word) -> Iterator[str]:
    if word.correction is not None:
        meant = f"Did you mean **{escape(word.correction)}**? " if word.correction else ""
        yield meant + escape(word.reading.note)


def _heading(entry: Entry) -> str:
    sense = entry.sense
    facts = ", ".join([sense.pos, *(label for label in sense.labels if label not in TOPICS)])
    guideword = f" · {escape(sense.guideword)}" if sense.guideword else ""
    return f"**{sense.level}** · **{escape(sense.headword)}**{guideword} · *{escape(facts)}*"


def _caveats(word: Word, entry: Entry) -> Iterator[str]:
    if entry.is_estimated:
        yield "*Not in the lexicon. The level is estimated from its frequency and its family.*"
    elif not word.is_sure:
        rivals = zip(word.reading.probabilities, word.reading.candidates.entries, strict=True)
        ranked = [e.sense for _, e in sorted(rivals, key=lambda rival: -rival[0])]
        rival = next((sense for sense in ranked if sense.level != word.level), None)
        could_be = (
            f"It could also mean {_brief(rival)}." if rival else "It could be something else."
        )
        yield f"*Unsure of the sense.* {could_be}"
    if word.reading.is_refined:
        yield "*The LLM has had its say on this sense.*"
    if word.is_copied:
        yield "*The task's prompt has this word, so it earns no credit.*"


def _body(entry: Entry) -> Iterator[str]:
    sense = entry.sense
    example = f"*{_example(sense)}*" if sense.examples else ""
    if sense.definition or example:
        yield "  \n".join(filter(None, [escape(sense.definition), example]))
    frames = [" ".join(_SHORTHAND.get(w, w) for w in frame.split()) for frame in sense.grammar]
    lines = [
        f"{title}: " + " · ".join(escape(item.replace("~", sense.headword)) for item in items)
        for title, items in (("Grammar", frames), ("Often", sense.collocations))
        if items
    ]
    if entry.lexicon != OPEN:
        lines.append(f"Level from your lexicon “{escape(entry.lexicon)}”")
    if lines:
        yield "  \n".join(lines)


def _example(sense: Sense) -> str:
    return _BRACKETED.sub(r"**\1**", escape(sense.examples[0])) if sense.examples else ""


def _offer(suggestion: Suggestion) -> str:
    sense = suggestion.entry.sense
    heading = f"**{escape(suggestion.text)}** ({suggestion.label})"
    return f"- {heading}: {escape(sense.definition)}  \n  {_example(sense)}"


def _brief(sense: Sense) -> str:
    return f"{escape(sense.guideword.lower() or sense.pos)} ({sense.level})"


def _other_senses(entry: Entry, index: Index) -> Iterator[str]:
    others = [e.sense for e in index.senses_of(entry.sense.headword) if e.number != entry.number]
    others = sorted(others[:_MOST_OTHERS], key=lambda sense: sense.level)
    by_pos: dict[str, list[str]] = {entry.sense.pos: []}
    for sense in others:
        by_pos.setdefault(sense.pos, []).append(_brief(sense))
    if others:
        lines = [f"*{pos}*: {' · '.join(briefs)}" for pos, briefs in by_pos.items() if briefs]
        yield "  \n".join(["**Other senses**", *lines])
