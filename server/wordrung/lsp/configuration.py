"""Taking settings from the client, and noticing when the user's files change."""

import asyncio
from collections.abc import Mapping

from lsprotocol import types

from wordrung.lsp.session import Session
from wordrung.settings import DECLARED

_BETWEEN_LOOKS = 1.0


def register(session: Session) -> None:
    initial: dict[str, object] = {}

    def take(values: object) -> None:
        session.take_settings(initial | _ours(values))

    async def pull() -> None:
        workspace = session.client_capabilities.workspace
        if workspace and workspace.configuration:
            wanted = types.ConfigurationParams([types.ConfigurationItem(section="wordrung")])
            answers = await session.workspace_configuration_async(wanted)
            if answers and answers[0]:
                take(answers[0])

    async def watch() -> None:
        """Looking works in every editor, and also sees what another editor has saved."""
        while True:
            await asyncio.sleep(_BETWEEN_LOOKS)
            session.reconfigure()

    @session.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        options = params.initialization_options
        initial.update(_ours(options))
        session.wants_status = isinstance(options, Mapping) and options.get("status") is True

    @session.feature(types.INITIALIZED)
    def initialized(_params: types.InitializedParams) -> None:
        take({})
        session.start("configuration", pull())
        session.start("watch", watch())

    @session.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change(params: types.DidChangeConfigurationParams) -> None:
        if _ours(params.settings):
            take(params.settings)
        else:
            session.start("configuration", pull())


def _ours(values: object) -> dict[str, object]:
    """Clients send the section, or everything; and the extension has settings of its own there."""
    if not isinstance(values, Mapping):
        return {}
    if "wordrung" in values:
        return _ours(values["wordrung"])
    return {name: value for name, value in values.items() if name in DECLARED and value is not None}
