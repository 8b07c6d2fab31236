"""Signs in the words themselves that a match is, or is not, the phrase."""

import math

from evp_index.patterns import POSSESSIVES
from wordrung.words.propose import Proposal
from wordrung.words.readings import Reading

_OPENS_A_NOUN_PHRASE = POSSESSIVES | {"a", "an", "the", "this", "these", "that", "those"}
_PRONOUNS = frozenset(["me", "you", "him", "her", "it", "us", "them"])


def phrase_cues(proposal: Proposal, reading: Reading) -> dict[str, float]:
    words, places = proposal.words, reading.tokens
    sense = reading.candidates.entries[0].sense
    between = [words[at] for at in range(places[0], places[-1]) if at not in places]
    after = words[places[-1] + 1] if places[-1] + 1 < len(words) else "."
    before = words[places[0] - 1] if places[0] else "."
    is_verb = sense.pos == "verb"
    return {
        "bias": 1,
        "share": math.log(reading.weight / (1 - reading.weight)),
        "length": min(len(places), 4),
        "gap": 0 if _PRONOUNS.issuperset(between) else min(len(between), 3),
        "preposition": is_verb and bool(between) and after in _OPENS_A_NOUN_PHRASE,
        "noun_not_verb": is_verb and before in _OPENS_A_NOUN_PHRASE - {"that", "this"},
        "ends_clause": not after[0].isalnum(),
        "is_verb": is_verb,
        "is_noun": sense.pos == "noun",
    }
