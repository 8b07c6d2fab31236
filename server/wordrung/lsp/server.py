"""Putting the language server together."""

import sys

from wordrung.lsp import actions, colours, commands, configuration, hover, reports, sync
from wordrung.lsp.protocol import private_stdout
from wordrung.lsp.session import Session
from wordrung.settings import Settings


def run(settings: Settings) -> None:
    stdout = private_stdout()
    session = Session(settings)
    for feature in (sync, configuration, hover, colours, actions, commands, reports):
        feature.register(session)
    # By default a thread may keep the interpreter for 5 ms, a third of a frame.
    sys.setswitchinterval(0.0005)
    session.start_io(sys.stdin.buffer, stdout)
