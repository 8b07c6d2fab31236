"""Looking a word up by itself, as in a dictionary."""

from evp_index.index import Index
from evp_index.patterns import split_words
from evp_index.records import Entry
from wordrung.errors import WordrungError
from wordrung.words.slips import Neighbours


def look_up(text: str, index: Index) -> list[list[Entry]]:
    """The senses of each headword that the text is a form of, easiest first."""
    word = " ".join(text.lower().replace("’", "'").split())
    words = split_words(word)
    uses = sorted(index.written(word).uses, key=lambda use: -use.part)
    numbers = [use.number for use in uses] + [
        number
        for template, places in index.matches(words)
        if len(words) > 1 and (places[0], places[-1]) == (0, len(words) - 1)
        for number in template.numbers
    ]
    headwords = dict.fromkeys([word, *(index.entry(n).sense.headword.lower() for n in numbers)])
    found = [sorted(e, key=lambda e: e.sense.level) for e in map(index.senses_of, headwords) if e]
    if found:
        return found
    if estimated := index.estimated(word):
        return [[estimated]]
    near = list(Neighbours(index).of(word))[:3] if word.isalpha() else []
    hint = f". Did you mean {' or '.join(near)}?" if near else ""
    raise WordrungError(f"“{text}” is not in the lexicon{hint}")


def pronunciation(headword: str) -> str:
    """American pronunciations in IPA, from the CMU Pronouncing Dictionary. Empty if it has none."""
    import eng_to_ipa

    words: list[list[str]] = eng_to_ipa.ipa_list(headword.replace("-", " "))
    if any(ways[0].endswith("*") for ways in words):  # its mark for a word that it lacks
        return ""
    whole = words[0] if len(words) == 1 else [" ".join(ways[0] for ways in words)]
    return " ".join(f"/{way}/" for way in whole[:3])
