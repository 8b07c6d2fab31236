"""The CEFR level of each English word, in the meaning used.

>>> import wordrung
>>> [word.level for word in wordrung.analyse("The plan worked.").words]
['A1', 'A2', 'B1']
"""

from importlib import import_module
from typing import TYPE_CHECKING

from wordrung.errors import WordrungError

if TYPE_CHECKING:
    from wordrung.library import analyse, analyse_many

__all__ = ["WordrungError", "analyse", "analyse_many"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `wordrung --help` does not wait for the pipeline.
    if name in __all__:
        return getattr(import_module("wordrung.library"), name)
    raise AttributeError(f"module 'wordrung' has no attribute {name!r}")
