"""What `import wordrung` offers."""

from collections.abc import Iterable, Iterator

from wordrung.errors import WordrungError
from wordrung.pipeline.analyser import shared_analyser
from wordrung.prose.formats import FORMATS
from wordrung.reports.records import Report, report
from wordrung.settings import Settings
from wordrung.userdata.overrides import load_overrides


def analyse(text: str, *, format: str = "text", **settings: object) -> Report:
    """The level of each word in `text`, as `wordrung check --format json` gives it.

    `format` is `text`, `markdown`, `latex` or `html`. The other keywords are settings, such as
    `target="B2"` or `mode="reading"`.
    """
    return next(analyse_many([text], format=format, **settings))


def analyse_many(
    texts: Iterable[str], *, format: str = "text", **settings: object
) -> Iterator[Report]:
    """Like `analyse`, for any number of texts, one at a time."""
    if format not in FORMATS:
        raise WordrungError(f"format cannot be {format!r}: use {', '.join(FORMATS)}")
    chosen = Settings().updated(settings)
    analyser, overrides = shared_analyser(chosen), load_overrides()
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"the text must be a str, not {type(text).__name__}")
        yield report(analyser.analyse(text, chosen, overrides, FORMATS[format]))
