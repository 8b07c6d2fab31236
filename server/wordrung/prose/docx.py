"""The text of a Word document's body, with tracked changes accepted."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple

import docx
from docx.document import Document
from docx.oxml.ns import qn

from wordrung.errors import WordrungError

LARGEST_UNPACKED = 100_000_000

_LEFT_OUT = {
    *map(qn, ("w:del", "w:moveFrom", "w:pPr", "w:rPr", "w:drawing", "w:pict", "w:object")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent",
}
_SIGNS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class Piece(NamedTuple):
    text: str
    element: Any = None
    """The `w:t` that holds the text, if one does."""


def open_docx(data: bytes, name: object) -> Document:
    if data.startswith(_COMPOUND_FILE):
        raise WordrungError(
            f"{name} has a password or is an old Word file: save it as a plain .docx"
        )
    if not data:
        raise WordrungError(f"{name} is empty")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise WordrungError(f"{name} unpacks to over {LARGEST_UNPACKED // 10**6} MB")
        return docx.Document(io.BytesIO(data))
    except WordrungError:
        raise
    except Exception as error:  # zipfile, zlib, lxml and python-docx each raise their own
        is_deep = "depth" in str(error)
        reason = (
            "is nested over 256 levels deep" if is_deep else "is damaged, or is not a Word document"
        )
        raise WordrungError(f"{name} {reason}") from error


def pieces(document: Document) -> Iterator[Piece]:
    return _pieces(document.element.body)


def _pieces(parent: Any) -> Iterator[Piece]:
    for element in parent:
        if element.tag == qn("w:t"):
            yield Piece(element.text or "", element)
        elif element.tag in _SIGNS:
            yield Piece(_SIGNS[element.tag])
        elif element.tag not in _LEFT_OUT and not _is_gone(element):
            yield from _pieces(element)
            if element.tag == qn("w:p") and _child(element, "w:pPr", "w:rPr", "w:del") is None:
                yield Piece("\n\n")


def _is_gone(element: Any) -> bool:
    """A deleted table row, or a run of hidden text."""
    if element.tag == qn("w:tr"):
        return _child(element, "w:trPr", "w:del") is not None
    hidden = _child(element, "w:rPr", "w:vanish") if element.tag == qn("w:r") else None
    return hidden is not None and hidden.get(qn("w:val")) not in ("0", "false", "off")


def _child(element: Any, *path: str) -> Any:
    return element.find("/".join(map(qn, path)))
