"""The EVP's notation for phrases, as our patterns."""

import re
from collections.abc import Iterator

_SLOTS = {
    **dict.fromkeys(["sb", "sth", "swh", "someone", "something", "somebody"], "{sth}"),
    **dict.fromkeys(["sb's", "sth's", "your", "one's", "someone's"], "{sb's}"),
    **dict.fromkeys(["yourself", "oneself", "itself"], "{oneself}"),
}
_ACTION = re.compile(r"\b(?:do|doing) sth\b(?:/(?=do|to do|doing|that))?")
_OPEN_LIST = re.compile(r"(?:\S+/)+\S+?,? etc\b\.?")
_BRACKETS = re.compile(r" ?\(([^()]*)\)")


def patterns_for(headword: str, *, open_lists: bool = False) -> list[str]:
    """With `open_lists`, a list that ends in *etc.* stands for anything, not only its items."""
    found: list[str] = []
    for variant in _variants(headword.lower().replace("...", " sth ").replace("…", " sth ")):
        variant = _OPEN_LIST.sub("sth", variant) if open_lists else variant
        variant = re.sub(r",? etc\b\.?|[!?,\"*{}\[\]]|\.$", "", _ACTION.sub("sth ", variant))
        found += (" ".join(_trimmed(list(_parts(text)))) for text in _with_and_without(variant))
    return [pattern for pattern in dict.fromkeys(found) if pattern]


def fixed_words(pattern: str) -> list[str]:
    return [part for part in pattern.split() if not part.startswith("{")]


def _variants(text: str) -> Iterator[str]:
    """*Or* parts two ways to say it only if they share a word: in *sink or swim* it is literal."""
    for part in text.split(";"):
        sides = part.split(" or ")
        shared = set.intersection(*(set(re.findall(r"[\w']+", side)) for side in sides))
        is_choice = (
            len(sides) > 1 and shared - {"sth", "sb"} and all(" " in side.strip() for side in sides)
        )
        yield from sides if is_choice else [part]


def _with_and_without(text: str) -> Iterator[str]:
    if (match := _BRACKETS.search(text)) and text.count("(") < 5:
        before, after = text[: match.start()], text[match.end() :]
        yield from _with_and_without(before + after)
        yield from _with_and_without(f"{before}{' ' * match[0].startswith(' ')}{match[1]}{after}")
    else:
        yield text.replace("(", " ").replace(")", " ")


def _parts(text: str) -> Iterator[str]:
    last = ""
    for word in re.sub(r" ?/ ?", "/", text).split():
        choices = [choice for choice in word.split("/") if any(map(str.isalnum, choice))]
        slot = next((_SLOTS[choice] for choice in choices if choice in _SLOTS), None)
        simple = [choice for choice in choices if choice.isalnum()] or choices[:1]
        part = slot or "/".join(simple)
        if part and (part != last or not slot):
            yield part
        last = part


def _trimmed(parts: list[str]) -> list[str]:
    """What comes before or after the fixed words does not help to find them."""
    while parts and parts[-1] == "{sth}":
        parts.pop()
    while parts and parts[0] == "{sth}":
        parts.pop(0)
    return parts if fixed_words(" ".join(parts)) else []
