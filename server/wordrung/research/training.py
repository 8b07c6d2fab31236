"""Training an estimator: on linguistic features, or by fine-tuning an encoder."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from msgspec.structs import replace

from evp_index.levels import Level
from wordrung.errors import WordrungError
from wordrung.measures.any_language import WORDING
from wordrung.measures.estimators import (
    ANY,
    FILE_NAME,
    Estimator,
    Model,
    Tree,
    prose_of,
    text_features,
)
from wordrung.models.download import Progress
from wordrung.models.hub import model_folder, require_llm_extra
from wordrung.pipeline.analyser import shared_analyser
from wordrung.research.texts import Text
from wordrung.settings import LANGUAGES, Settings
from wordrung.userdata import files
from wordrung.userdata.overrides import Overrides

if TYPE_CHECKING:
    from wordrung.models.classifier import Classifier

Values = Mapping[str, float]

DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"

_STRENGTH = 0.12
_UNPENALISED = 20
_TREES = 150
_FEWEST_USES = 5


@dataclass(frozen=True)
class Recipe:
    classifier: str = "logistic"
    pipeline: str = ""
    model: str = ""
    epochs: int = 3
    rate: float = 4e-5


def featurise(texts: Sequence[Text], pipeline: str, progress: Progress) -> list[Values]:
    """By the path that `check` takes, so that an estimator meets the features it was fitted on."""
    found: list[Values] = []
    for done, text in enumerate(texts):
        progress("Measuring the texts", done / len(texts))
        settings = Settings(lang=text.lang if text.lang in LANGUAGES else "auto")
        analysis = shared_analyser(settings).analyse(text.text, settings, Overrides())
        english = (analysis.passages, analysis.index) if text.lang == "en" else None
        found.append(text_features(prose_of(analysis.passages), text.lang, pipeline, english))
    return found


def fit_model(values: Sequence[Values], levels: Sequence[Level], classifier: str) -> Model:
    from sklearn.ensemble import RandomForestClassifier

    uses = Counter(name for row in values for name in row)
    common = sorted(name for name, count in uses.items() if count >= min(_FEWEST_USES, len(values)))
    names = [name for name in common if not name.startswith(WORDING)]
    raw = np.array([[row.get(name, 0.0) for name in names] for row in values])
    seen = [level.name for level in sorted(set(levels))]
    model = Model(seen, names, _short(raw.mean(axis=0)), _short(raw.std(axis=0) + 1e-4))
    rows = [model.standardised(row) for row in values]
    if len(seen) == 1:
        return replace(model, weights=[0.0] * len(names))
    if classifier == "forest":
        forest = RandomForestClassifier(_TREES, min_samples_leaf=3, random_state=0).fit(
            rows, levels
        )
        return replace(model, trees=[_tree(member.tree_) for member in forest.estimators_])
    grams = [name for name in common if name.startswith(WORDING)]
    weights, thresholds = _ordinal(rows, values, grams, levels)
    wording = dict(zip(grams, weights[len(names) :], strict=True))
    return replace(model, weights=weights[: len(names)], wording=wording, thresholds=thresholds)


def _ordinal(
    rows: Sequence[list[float]],
    values: Sequence[Values],
    grams: Sequence[str],
    levels: Sequence[Level],
) -> tuple[list[float], list[float]]:
    """One regression answers “is it above this level?” for every level, each with its own threshold."""
    from scipy import sparse
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    wording = DictVectorizer().fit([dict.fromkeys(grams, 1)]).transform(values)
    steps, texts = sorted(set(levels))[:-1], sparse.hstack([sparse.csr_matrix(rows), wording])
    which_step = np.repeat(np.eye(len(steps)) * _UNPENALISED, len(rows), axis=0)
    inputs = sparse.hstack([sparse.vstack([texts] * len(steps)), which_step]).tocsr()
    is_above = [level > step for step in steps for level in levels]
    fitted = (
        LogisticRegression(C=_STRENGTH, fit_intercept=False, solver="newton-cg")
        .fit(inputs, is_above)
        .coef_[0]
    )
    return _short(fitted[: -len(steps)]), sorted(_short(-_UNPENALISED * fitted[-len(steps) :]))


def _tree(tree: Any) -> Tree:
    structure = (tree.children_left, tree.children_right, tree.feature)
    left, right, feature = (part.tolist() for part in structure)
    return Tree(left, right, feature, _short(tree.threshold), _short(tree.value[:, 0]))


def _short(numbers: Any) -> Any:
    return numbers.round(4).tolist()


def importance(model: Model, values: Sequence[Values]) -> list[tuple[str, float]]:
    """How far the expected level moves, on average, when one feature is set to its mean."""
    levels, sample = [Level[name] for name in model.levels], values[:: max(len(values) // 60, 1)]

    def score(row: Values) -> float:
        return float(np.dot(levels, model.probabilities(row)))

    scores = [score(row) for row in sample]
    moves = {
        name: np.mean(
            [abs(score({**row, name: mean}) - s) for row, s in zip(sample, scores, strict=True)]
        )
        for name, mean in zip(model.features, model.means, strict=True)
    }
    return sorted(
        ((name, round(float(move), 3)) for name, move in moves.items()), key=lambda item: -item[1]
    )


def fit_by_language(
    texts: Sequence[Text], values: Sequence[Values], classifier: str
) -> dict[str, Model]:
    models = {}
    for lang in sorted({text.lang for text in texts}):
        own = [at for at, text in enumerate(texts) if text.lang == lang]
        models[lang] = fit_model(
            [values[at] for at in own], [texts[at].level for at in own], classifier
        )
    return models


def fine_tune(
    texts: Sequence[Text], recipe: Recipe, progress: Progress
) -> tuple["Classifier", list[str]]:
    """One model for all the languages."""
    require_llm_extra()
    from wordrung.models.classifier import Classifier

    levels = sorted({text.level for text in texts})
    try:
        classifier = Classifier(
            model_folder(recipe.model or DEFAULT_ENCODER, progress), len(levels)
        )
    except (OSError, ValueError) as error:
        raise WordrungError(f"{recipe.model} cannot be loaded as an encoder ({error})") from None
    labels = [levels.index(text.level) for text in texts]
    classifier.fit([text.text for text in texts], labels, recipe.epochs, recipe.rate, progress)
    return classifier, [level.name for level in levels]


def train(
    texts: Sequence[Text], method: str, recipe: Recipe, folder: Path, progress: Progress
) -> dict[str, list[tuple[str, float]]]:
    """Gives each language's features, those that matter most first."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise WordrungError(f"{folder} is not empty: name a new folder")
    ranked = {}
    if method == "encoder":
        classifier, levels = fine_tune(texts, recipe, progress)
        classifier.save(folder)
        models = {ANY: Model(levels)}
    else:
        values = featurise(texts, recipe.pipeline, progress)
        models = fit_by_language(texts, values, recipe.classifier)
        for lang, model in models.items():
            ranked[lang] = importance(
                model, [v for v, t in zip(values, texts, strict=True) if t.lang == lang]
            )
    is_short = all(text.format == "sentence-level" for text in texts)
    files.save(folder / FILE_NAME, Estimator(models, is_short, recipe.pipeline))
    return ranked
