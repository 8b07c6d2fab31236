"""What `workspace/executeCommand` can do. docs/editors.md lists the arguments."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from evp_index.index import Index
from wordrung.errors import WordrungError
from wordrung.lsp.pointing import point
from wordrung.lsp.progress import ProgressBar
from wordrung.lsp.session import Session
from wordrung.reports.explanation import dictionary_page
from wordrung.reports.flashcards import export_words
from wordrung.userdata import overrides, saved
from wordrung.words.lookup import look_up, pronunciation

Handler = Callable[..., Awaitable[object]]


def command(session: Session, name: str) -> Callable[[Handler], None]:
    """Registers a command whose failures reach the user as one plain message."""

    def add(handler: Handler) -> None:
        async def run(*arguments: Any) -> object:
            try:
                return msgspec.to_builtins(await handler(*arguments))
            except WordrungError as error:
                raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None
            except TypeError:
                raise JsonRpcInvalidParams(f"wordrung.{name} was given wrong arguments") from None

        session.command(f"wordrung.{name}")(run)

    return add


def register(session: Session) -> None:
    _register_overrides(session)
    _register_learning(session)

    @command(session, "importLexicon")
    async def import_list(path: str, name: str) -> list[str]:
        from wordrung.userdata.importing import import_lexicon

        bar, loop = ProgressBar(session), asyncio.get_running_loop()

        def progress(task: str, part: float | None) -> None:
            loop.call_soon_threadsafe(bar.report, task, part)

        try:
            summary = await asyncio.to_thread(import_lexicon, Path(path), name, "en", progress)
        finally:
            bar.end()
        session.engines.forget(name)
        session.reconfigure()
        return summary

    @command(session, "configure")
    async def configure(uri: str | None, values: dict[str, object]) -> None:
        """For one document, or for all that are open, until it is closed. Null undoes a choice."""
        for draft in session.drafts.values():
            if uri in (None, draft.uri):
                chosen = {name: v for name, v in (draft.chosen | values).items() if v is not None}
                draft.settings.updated(chosen)
                draft.chosen = chosen
        session.reconfigure()


def _register_overrides(session: Session) -> None:
    async def remember(change: Callable[[str, str], None], key: str, value: str) -> None:
        if not (isinstance(key, str) and isinstance(value, str)):
            raise TypeError
        await asyncio.to_thread(change, key, value)
        session.reconfigure()

    command(session, "chooseSense")(lambda place, id: remember(overrides.choose_sense, place, id))
    command(session, "markName")(lambda word: remember(overrides.add_to, "names", word))
    command(session, "know")(lambda word: remember(overrides.add_to, "known", word))
    command(session, "mute")(lambda id: remember(overrides.add_to, "muted", id))


def _register_learning(session: Session) -> None:
    async def index() -> Index:
        while (analyser := session.engines.best_for(session.settings)) is None:
            await asyncio.sleep(0.05)
        return analyser.index

    @command(session, "lookUp")
    async def look(text: str) -> str:
        pages = [
            dictionary_page(
                entries, await asyncio.to_thread(pronunciation, entries[0].sense.headword)
            )
            for entries in look_up(str(text), await index())
        ]
        return "\n\n".join(pages)

    @command(session, "saveWord")
    async def save(uri: str, line: int, character: int) -> None:
        found = await point(session, uri, types.Position(line, character))
        if found is None or found.word.entry is None:
            raise WordrungError("there is no word with a level at the cursor")
        word = saved.SavedWord.of(found.word.entry, found.around.line.sentence.text)
        await asyncio.to_thread(saved.save_word, word)
        session.tell(f"“{word.headword}” is in your words.")

    @command(session, "savedWords")
    async def words() -> list[saved.SavedWord]:
        return saved.saved_words()

    @command(session, "forgetWord")
    async def forget(sense: str) -> None:
        await asyncio.to_thread(saved.forget_word, sense)

    @command(session, "exportWords")
    async def export(path: str) -> None:
        await asyncio.to_thread(export_words, saved.saved_words(), Path(path))
