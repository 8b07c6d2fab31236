"""Reading a user's file as text, or saying why that cannot be done."""

from contextlib import suppress
from pathlib import Path

from wordrung.errors import WordrungError

LARGEST_FILE = 20_000_000
LONGEST_TEXT = 5_000_000

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"]
"""Those that Notepad, Word and TextEdit save."""
ADVICE = {
    ".doc": "is an old Word file: open it and save it as .docx",
    ".odt": "is an OpenDocument file: open it and save it as .docx",
    ".rtf": "is a Rich Text file: open it and save it as .docx or plain text",
    ".pages": "is a Pages file: open it and export it as .docx",
    ".pdf": "is a PDF: copy its text into a .txt file, or use the document that it was made from",
}


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_file() and path.stat().st_size > LARGEST_FILE:
            raise WordrungError(f"{path} is over the limit of {LARGEST_FILE // 10**6} MB: split it")
        with path.open("rb") as file:
            return file.read(LARGEST_FILE)
    except FileNotFoundError:
        raise WordrungError(f"{path} does not exist") from None
    except OSError as error:
        raise WordrungError(f"{path} cannot be read: {error.strerror}") from None


def decode(data: bytes, name: object) -> str:
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=LARGEST_FILE)[
        "encoding"
    ]
    with suppress(UnicodeDecodeError):
        if encoding and "\0" not in (text := data.decode(encoding)):
            return text
    raise WordrungError(f"{name} is not text that can be read: if it is text, save it as UTF-8")


def read_text(path: Path) -> str:
    data = read_bytes(path)
    if advice := ADVICE.get(path.suffix.lower()):
        raise WordrungError(f"{path} {advice}")
    if path.suffix.lower() == ".docx":
        from wordrung.prose.docx import open_docx, pieces

        return checked("".join(piece.text for piece in pieces(open_docx(data, path))), path)
    return checked(decode(data, path), path)


def checked(text: str, name: object) -> str:
    if not text.strip():
        raise WordrungError(f"{name} is empty")
    if len(text) > LONGEST_TEXT:
        raise WordrungError(f"{name} is over the limit of {LONGEST_TEXT:,} characters: split it")
    return text
