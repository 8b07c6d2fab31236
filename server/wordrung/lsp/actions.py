"""Quick fixes: edits to the text first, then the ways to have the last word."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from wordrung.advice.findings import Fix, correction_fix, gloss_fix
from wordrung.advice.suggestions import WORTH_A_LOOK
from wordrung.lsp.findings import Findings
from wordrung.lsp.pointing import Pointed, point
from wordrung.lsp.session import Session
from wordrung.measures.profile import is_beyond
from wordrung.userdata.overrides import place_of
from wordrung.words.readings import Kind

_QUICK_FIX = types.CodeActionKind.QuickFix
_MOST_RIVALS = 6


def register(session: Session) -> None:
    @session.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([_QUICK_FIX]))
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        found = await point(session, params.text_document.uri, params.range.start)
        if found is None:
            return []
        ours = [d for d in params.context.diagnostics if d.source == "wordrung"] or None
        fixes = dict.fromkeys(fix for fix in _fixes(found) if fix)
        edits = [types.CodeAction(f.title, _QUICK_FIX, ours, edit=_edit(found, f)) for f in fixes]
        # Editors ask at each move of the cursor, and a light bulb on every word would only nag.
        is_asked = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
        commands = _commands(found, has_offer=bool(edits)) if is_asked or edits or ours else ()
        return edits + [types.CodeAction(c.title, _QUICK_FIX, command=c) for c in commands]


def _fixes(found: Pointed) -> Iterator[Fix | None]:
    word, adviser = found.word, found.adviser
    yield correction_fix(found.around.line, word)
    for finding in Findings(found.draft).of(found.number):
        if finding.start <= word.start < finding.end:
            yield from finding.fixes
    suggestions = adviser.suggest(found.around, word)
    yield from map(Fix.of, suggestions)
    target = adviser.settings.target
    if adviser.settings.mode == "reading" and is_beyond(word, target, adviser.overrides):
        if not any(suggestion.level <= target for suggestion in suggestions):
            yield gloss_fix(found.around, word)
        yield from map(Fix.of, adviser.suggest(found.around, word, least=WORTH_A_LOOK))


def _edit(found: Pointed, fix: Fix) -> types.WorkspaceEdit:
    edits = [types.TextEdit(found.range(edit.start, edit.end), edit.text) for edit in fix.edits]
    return types.WorkspaceEdit(changes={found.draft.uri: edits})


def _commands(found: Pointed, *, has_offer: bool) -> Iterator[types.Command]:
    word, line, adviser = found.word, found.around.line, found.adviser
    tokens = line.scored.tokens
    yield from _other_senses(found)
    if word.correction is not None:
        places = [word.token] if word.phrase is not None else word.reading.tokens
        written = " ".join(tokens[at].norm for at in places)
        yield _command(f"Leave “{written}” as it is, always", "know", [written])
    if word.kind is not Kind.NAME and (word.text[0].isupper() or not word.sense or word.correction):
        yield _command("This is a name", "markName", [tokens[word.token].norm])
    if word.entry is None or word.level is None:
        return
    headword = word.entry.sense.headword
    if adviser.settings.mode == "reading" and is_beyond(
        word, adviser.settings.target, adviser.overrides
    ):
        yield _command(f"My class knows “{headword}”", "know", [word.sense or headword])
    if has_offer and word.sense and word.correction is None:
        yield _command(f"Stop suggesting replacements for “{headword}”", "mute", [word.sense])
    place = found.range(word.start, word.end).start
    where = [found.draft.uri, place.line, place.character]
    yield _command(f"Save “{headword}” to my words", "saveWord", where)


def _other_senses(found: Pointed) -> Iterator[types.Command]:
    word, scored = found.word, found.around.line.scored
    rivals = {
        entry.id: (max(reading.weight, 0.1) * chance, entry.sense)
        for reading in scored.readings
        if word.token in reading.tokens and reading.correction is None
        for entry, chance in zip(reading.candidates.entries, reading.probabilities, strict=True)
        if entry.id and entry.id != word.sense
    }
    for sense_id, (_, sense) in sorted(rivals.items(), key=lambda item: -item[1][0])[:_MOST_RIVALS]:
        title = f"I meant “{sense.headword}” ({sense.level}): {sense.definition or sense.guideword}"
        yield _command(title, "chooseSense", [place_of(scored.tokens, word.token), sense_id])


def _command(title: str, name: str, arguments: Sequence[object]) -> types.Command:
    return types.Command(title=title, command=f"wordrung.{name}", arguments=arguments)
