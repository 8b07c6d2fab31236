"""How likely each sense is, given only the written form: is *saw* a tool or the past of *see*?"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from evp_index.inflection import Form, form_by_text, paradigm, spellings
from evp_index.sense import Sense, unbracket

_USUAL_WEIGHT = {
    Form.BASE: 1.0,
    Form.PLURAL: 0.35,
    Form.THIRD: 0.17,
    Form.PAST: 0.4,
    Form.PARTICIPLE: 0.4,
    Form.GERUND: 0.35,
    Form.COMPARATIVE: 0.03,
    Form.SUPERLATIVE: 0.02,
}
_SPELLING_WEIGHT = {"": 1.0, "US": 3.0, "also": 0.3}  # the frequency lists are mostly American
_EXAMPLES_WORTH_OF_HABIT = 6
_ROUNDS = 8
_RAREST = 1.0


def form_frequencies(
    senses: Sequence[Sense], zipf: Mapping[str, float]
) -> dict[str, dict[int, float]]:
    """For each written form, its uses in a billion words as each sense, by place in `senses`.

    Only the forms' frequencies are known. Each headword's own is found by expectation
    maximisation, so *saws* and *sawed* tell how little of *saw* belongs to the tool.
    """
    parts: dict[str, dict[int, float]] = defaultdict(dict)
    for number, sense in enumerate(senses):
        if not sense.is_phrase:
            for text, part in _form_parts(sense).items():
                parts[text][number] = part * sense.share / 100
    uses = {text: 10 ** zipf.get(text, _RAREST) for text in parts}
    claims: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for text, by_sense in parts.items():
        for number, part in by_sense.items():
            claims[text][senses[number].headword] += part
    mass = _headword_frequencies(claims, uses)
    result = {}
    for text, by_sense in parts.items():
        weights = {n: part * mass[senses[n].headword] for n, part in by_sense.items()}
        total = sum(weights.values())
        result[text] = {n: uses[text] * weight / total for n, weight in weights.items()}
    return result


def _headword_frequencies(
    claims: Mapping[str, Mapping[str, float]], uses: Mapping[str, float]
) -> dict[str, float]:
    own: dict[str, float] = defaultdict(float)
    shared = {text: claim for text, claim in claims.items() if len(claim) > 1}
    for text, claim in claims.items():
        for headword in claim:
            own[headword] += 0 if text in shared else uses[text]
    mass = dict.fromkeys(own, 1.0)
    for _ in range(_ROUNDS):
        found = dict(own)
        for text, claim in shared.items():
            total = sum(part * mass[headword] for headword, part in claim.items())
            for headword, part in claim.items():
                found[headword] += uses[text] * part * mass[headword] / total
        mass = found
    return mass


def _form_parts(sense: Sense) -> dict[str, float]:
    """The part of a sense's uses that each form takes: the usual split, moved by its examples."""
    forms = form_by_text(sense)
    seen = Counter(
        forms.get(text[start:end].lower())
        for text, spans in map(unbracket, sense.examples)
        for start, end in spans
    )
    scale = _EXAMPLES_WORTH_OF_HABIT / sum(_USUAL_WEIGHT[form] for form in paradigm(sense))
    counts: dict[str, float] = defaultdict(float)
    for spelling, mark in spellings(sense).items():
        for form, texts in paradigm(sense, spelling).items():
            count = _USUAL_WEIGHT[form] * scale + seen[form]
            for text in texts:
                counts[text.lower()] += _SPELLING_WEIGHT[mark] * count / len(texts)
    total = sum(counts.values())
    return {text: count / total for text, count in counts.items()}
