"""Fetching a model's files from the Hugging Face hub."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from wordrung.errors import ModelUnavailableError

Progress = Callable[[str, float | None], None]
"""Told what is being done and, where that is known, what part of it is finished."""


def no_progress(_task: str, _part: float | None) -> None:
    """For callers that show none."""


def download(repository: str, name: str, revision: str, progress: Progress) -> Path:
    """The hub's own cache keeps the file, and goes on with a download that was cut off."""
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(total=options.get("total"), disable=True)
            self.done = options.get("initial", 0)

        def update(self, n: float | None = 1) -> None:
            self.done += n or 0
            progress("Downloading the sense model", self.done / self.total if self.total else None)

    try:
        return Path(hf_hub_download(repository, name, revision=revision, tqdm_class=Reporter))
    except Exception as error:  # the hub client raises its own errors, httpx's and the system's
        reason = f"{repository} could not be downloaded ({reason_of(error)})"
        raise ModelUnavailableError(reason) from error


def reason_of(error: BaseException) -> str:
    """The first sentence of a library's long message."""
    return str(error).strip().partition("\n")[0].partition(". ")[0] or type(error).__name__
