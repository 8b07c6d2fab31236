"""The learner's own list of words."""

from datetime import date
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from evp_index.records import Entry
from evp_index.sense import unbracket
from wordrung.home import data_folder
from wordrung.userdata import files


class SavedWord(Struct, frozen=True, forbid_unknown_fields=True):
    """Holds its own copy of the sense, so it stays whole whatever becomes of the lexicon."""

    sense: str
    headword: str
    pos: str
    level: str
    definition: str
    example: str
    sentences: tuple[str, ...]
    saved: str

    @classmethod
    def of(cls, entry: Entry, sentence: str) -> "SavedWord":
        sense = entry.sense
        example = unbracket(sense.examples[0])[0] if sense.examples else ""
        return cls(
            entry.id or sense.id,
            sense.headword,
            sense.pos,
            sense.level.name,
            sense.definition,
            example,
            (sentence,),
            date.today().isoformat(),
        )


class WordList(files.Stored, frozen=True):
    words: tuple[SavedWord, ...] = ()


def words_file() -> Path:
    return data_folder() / "words.json"


def saved_words() -> list[SavedWord]:
    return list(files.load(words_file(), WordList).words)


def save_word(word: SavedWord) -> None:
    """Saving a sense again adds the new sentence to it."""

    def add(current: WordList) -> WordList:
        words = {old.sense: old for old in current.words}
        old = words.get(word.sense, word)
        words[word.sense] = replace(
            old, sentences=tuple(dict.fromkeys(old.sentences + word.sentences))
        )
        return replace(current, words=tuple(words.values()))

    files.change(words_file(), WordList, add)


def forget_word(sense: str) -> None:
    files.change(
        words_file(),
        WordList,
        lambda current: replace(current, words=tuple(w for w in current.words if w.sense != sense)),
    )
