"""Reports as self-contained HTML pages."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import jinja2

from evp_index.levels import Level
from wordrung.measures.repetition import overused, shared_words
from wordrung.reports.overview import Overview
from wordrung.reports.palette import ON_LIGHT, UNDERLINES
from wordrung.reports.records import Failure

_TEMPLATES = Path(__file__).with_name("templates")


def text_page(text: Overview, earlier: Overview | None = None) -> str:
    return _render("text.html", title=text.title, text=text, earlier=earlier)


def class_page(rows: Sequence[Overview | Failure]) -> str:
    texts = [row for row in rows if isinstance(row, Overview)]
    analyses = [text.analysis for text in texts]
    return _render(
        "class.html",
        title="Class report",
        texts=texts,
        failures=[row for row in rows if isinstance(row, Failure)],
        shared=shared_words(analyses),
        overused=overused(analyses),
    )


def _render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script = (_TEMPLATES / "report.js").read_text("utf-8")
    environment.filters["percent"] = lambda part: f"{part:.0%}"
    environment.globals.update(
        levels=list(Level),
        colours=ON_LIGHT,
        underlines=UNDERLINES,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return environment
