"""The one piece of statistics that the fitting scripts share."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.optimize import minimize

Choice = tuple[Sequence[Mapping[str, float]], int]
"""Each option's features, and which option is right."""


def fit_choices(choices: Sequence[Choice], penalty: float) -> dict[str, float]:
    """The weights under which a softmax over the options best predicts the right ones."""
    rows = [option for options, _ in choices for option in options]
    names = sorted({name for row in rows for name in row})
    values = np.array([[row.get(name, 0) for name in names] for row in rows], float)
    lengths = [len(options) for options, _ in choices]
    starts = np.cumsum([0, *lengths[:-1]])
    right = starts + [answer for _, answer in choices]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = values @ weights
        scores -= np.logaddexp.reduceat(scores, starts).repeat(lengths)
        gradient = np.exp(scores) @ values - values[right].sum(axis=0) + 2 * penalty * weights
        return penalty * weights @ weights - scores[right].sum(), gradient

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, fitted.round(3).tolist(), strict=True))


def accuracy(choices: Sequence[Choice], weights: Mapping[str, float]) -> float:
    def best(options: Sequence[Mapping[str, float]]) -> int:
        return int(np.argmax([sum(weights.get(n, 0) * x for n, x in o.items()) for o in options]))

    return 100 * sum(best(options) == answer for options, answer in choices) / len(choices)


def fit_and_report(name: str, choices: Sequence[Choice], penalty: float) -> dict[str, float]:
    fifths = [choices[len(choices) * n // 5 : len(choices) * (n + 1) // 5] for n in range(5)]
    scores = [
        accuracy(
            held, fit_choices([c for other in fifths if other is not held for c in other], penalty)
        )
        for held in fifths
    ]
    print(f"{name}: {np.mean(scores):.1f}% of {len(choices)} right, cross-validated")
    return fit_choices(choices, penalty)
