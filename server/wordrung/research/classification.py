"""`evaluate texts`: the three methods of the UniversalCEFR paper, beside two baselines."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from sklearn.metrics import cohen_kappa_score, confusion_matrix, f1_score

from evp_index.levels import Level
from wordrung.measures.any_language import general_features
from wordrung.measures.estimators import as_estimate
from wordrung.models.download import Progress
from wordrung.research.levels import folds
from wordrung.research.tables import Cell, Table
from wordrung.research.texts import Text
from wordrung.research.training import Recipe, Values, fine_tune, fit_by_language

Method = Callable[[list[int], list[int]], list[Level]]
"""From the places of the training texts and of the held-out ones, to levels for the latter."""


def by_features(texts: Sequence[Text], values: Sequence[Values], classifier: str) -> Method:
    def predict(seen: list[int], held: list[int]) -> list[Level]:
        models = fit_by_language(
            [texts[at] for at in seen], [values[at] for at in seen], classifier
        )
        found = ((models.get(texts[at].lang) or next(iter(models.values())), at) for at in held)
        return [Level[as_estimate(m.levels, m.probabilities(values[at])).level] for m, at in found]

    return predict


def by_encoder(texts: Sequence[Text], recipe: Recipe, progress: Progress) -> Method:
    def predict(seen: list[int], held: list[int]) -> list[Level]:
        classifier, levels = fine_tune([texts[at] for at in seen], recipe, progress)
        return [
            Level[as_estimate(levels, classifier.probabilities(texts[at].text)).level]
            for at in held
        ]

    return predict


def _majority(texts: Sequence[Text]) -> Method:
    def predict(seen: list[int], held: list[int]) -> list[Level]:
        counts = Counter((texts[at].lang, texts[at].level) for at in seen)
        return [max(Level, key=lambda level: counts[texts[at].lang, level]) for at in held]

    return predict


def evaluate_texts(
    texts: Sequence[Text], method: Method, fold_count: int, note: str
) -> Iterator[Table]:
    """Holds out each of the first `fold_count` fifths in turn."""
    lengths = [{"log_words": general_features(text.text, "")["log_words"]} for text in texts]
    methods = [method, by_features(texts, lengths, "logistic"), _majority(texts)]
    fold = folds([text.group for text in texts]).tolist()
    found: list[dict[int, Level]] = [{} for _ in methods]
    for number in sorted(set(fold))[:fold_count]:
        seen, held = (
            [at for at, f in enumerate(fold) if (f == number) is is_held]
            for is_held in (False, True)
        )
        for predict, levels in zip(methods, found, strict=True):
            levels.update(zip(held, predict(seen, held), strict=True))
    rows: list[list[Cell]] = []
    for facet in ("lang", "format", "category"):
        for value in sorted({getattr(texts[at], facet) for at in found[0]}):
            own = [at for at in found[0] if getattr(texts[at], facet) == value]
            truth = [texts[at].level for at in own]
            guesses = [[levels[at] for at in own] for levels in found]
            scores = [
                round(100 * f1_score(truth, g, average="weighted", zero_division=0), 1)
                for g in guesses
            ]
            rows.append(
                [f"{facet}: {value}", len(own), scores[0], _kappa(truth, guesses[0]), *scores[1:]]
            )
    yield Table(
        "Held-out texts",
        ["", "Texts", "Weighted F1", "Quadratic kappa", "F1, length", "F1, majority"],
        rows,
        note,
    )
    for lang in sorted({texts[at].lang for at in found[0]}):
        pairs = [
            (texts[at].level, level) for at, level in found[0].items() if texts[at].lang == lang
        ]
        matrix = confusion_matrix(*zip(*pairs, strict=True), labels=list(Level)).tolist()
        yield Table(
            f"Confusions, {lang} (rows are the truth)",
            ["", *Level.__members__],
            [[level.name, *row] for level, row in zip(Level, matrix, strict=True)],
        )


def _kappa(truth: Sequence[Level], guesses: Sequence[Level]) -> float | None:
    if len({*truth, *guesses}) < 2:
        return None
    return round(
        float(cohen_kappa_score(truth, guesses, labels=list(Level), weights="quadratic")), 3
    )
