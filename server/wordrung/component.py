"""Wordrung as a spaCy component: `nlp.add_pipe("wordrung", config={"settings": {"target": "B2"}})`."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token


@Language.factory("wordrung", default_config={"settings": {}})
def make_component(nlp: Language, name: str, settings: dict[str, Any]) -> Callable[[Doc], Doc]:
    """Sets `doc._.wordrung` to the JSON report, and `token._.level` and `token._.sense`."""
    import msgspec

    from wordrung.library import analyse

    Doc.set_extension("wordrung", default=None, force=True)
    for attribute in ("level", "sense"):
        Token.set_extension(attribute, default=None, force=True)

    def annotate(doc: Doc) -> Doc:
        found = analyse(doc.text, **settings)
        doc._.wordrung = msgspec.to_builtins(found)  # plain values, so that the Doc can be saved
        for word in found.words:
            for token in doc.char_span(word.start, word.end, alignment_mode="expand") or ():
                token._.level, token._.sense = word.level, word.sense
        return doc

    return annotate
