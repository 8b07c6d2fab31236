"""Putting a multiple-choice question to the LLM in several orders, to undo its taste for a place."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from wordrung.errors import ModelUnavailableError
from wordrung.models.download import reason_of

if TYPE_CHECKING:
    from wordrung.models.llm import Llm

MOST_ORDERINGS = 10
_A_ROUND = 2


class Question(NamedTuple):
    stem: str
    options: tuple[str, ...]
    last: str = ""
    """An option that always stands last, such as “None of the other options”."""
    shuffled: bool = True

    def prompt(self, order: Sequence[int]) -> tuple[str, int]:
        options = [self.options[at] for at in order] + [self.last] * bool(self.last)
        lines = (f"{number}. {option}" for number, option in enumerate(options, start=1))
        return "\n".join([self.stem, "", *lines]), len(options)


def orderings(count: int) -> list[tuple[int, ...]]:
    """All of them for up to three options, and otherwise ten. Each is followed by its reverse."""
    random = Random(count)
    drawn = (tuple(random.sample(range(count), count)) for _ in range(100))
    orders = [tuple(range(count)), *(permutations(range(count)) if count <= 3 else drawn)]
    return list(dict.fromkeys(o for order in orders for o in (order, order[::-1])))[:MOST_ORDERINGS]


def vote(
    llm: "Llm", questions: Sequence[Question], *, stop_early: bool = True, plainly: bool = False
) -> list[list[float]]:
    """Each option's probability, averaged over the orderings."""
    step = llm.questions_at_once
    groups = (questions[at : at + step] for at in range(0, len(questions), step))
    return [found for group in groups for found in _vote(llm, group, stop_early, plainly)]


def _vote(
    llm: "Llm", questions: Sequence[Question], stop_early: bool, plainly: bool
) -> list[list[float]]:
    plans = [orderings(len(q.options))[: None if q.shuffled else 1] for q in questions]
    answers: list[list[list[float]]] = [[] for _ in questions]
    step = _A_ROUND if stop_early else MOST_ORDERINGS
    for done in range(0, MOST_ORDERINGS, step):
        asked = [
            (at, order)
            for at, plan in enumerate(plans)
            if not _is_agreed(answers[at])
            for order in plan[done : done + step]
        ]
        shares = llm.probabilities(
            [questions[at].prompt(order) for at, order in asked], plainly=plainly
        )
        for (at, order), found in zip(asked, shares, strict=True):
            answers[at].append(
                [found[order.index(n)] for n in range(len(order))] + found[len(order) :]
            )
    return [_means(rows) for rows in answers]


def _is_agreed(answers: Sequence[list[float]]) -> bool:
    """The later half of the orderings has the same winner as the earlier half."""
    half = len(answers) // 2
    return half > 0 and _winner(answers[:half]) == _winner(answers[half:])


def _winner(answers: Sequence[list[float]]) -> int:
    means = _means(answers)
    return means.index(max(means))


def _means(answers: Sequence[list[float]]) -> list[float]:
    return [sum(column) / len(answers) for column in zip(*answers, strict=True)]


@lru_cache(1)
def _loaded(folder: Path) -> "Llm":
    from wordrung.models.llm import Llm

    return Llm.load(folder)


def ask(folder: Path, questions: Sequence[Question], stop_early: bool) -> list[list[float]]:
    """The whole of what runs in the LLM's process. The model is loaded at the first question."""
    try:
        return vote(_loaded(folder), questions, stop_early=stop_early)
    except (MemoryError, OSError, RuntimeError, ValueError) as error:
        raise ModelUnavailableError(f"the LLM has stopped ({reason_of(error)})") from None
