"""An instruction model's probabilities for the numbered options of a prompt. Needs torch.

Prompts that begin alike are merged into a tree, and the tree is run as one sequence in which each
token sees only its ancestors. So whatever prompts share is computed once. The tree is kept, with
the model's keys and values, so that further orderings of the same question only add branches.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

Tokens = tuple[int, ...]
Choice = tuple[str, int]
"""A prompt, and the number of its options."""

_TOLERANCE = 0.1


def best_device() -> str:
    return (
        "cuda"
        if torch.cuda.is_available()
        else "mps"
        if torch.backends.mps.is_available()
        else "cpu"
    )


@dataclass
class _Tree:
    tokens: list[int] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    children: dict[tuple[int, int], int] = field(default_factory=dict)
    cache: DynamicCache = field(default_factory=DynamicCache)
    done: int = 0
    """How many of the tokens have been run."""
    ends: dict[Tokens, int] = field(default_factory=dict)
    """The sequences that are waiting for their logits."""

    def add(self, sequence: Tokens) -> None:
        node = -1
        for depth, token in enumerate(sequence):
            first_usable = self.done if depth == len(sequence) - 1 else 0
            if self.children.get((node, token), -1) < first_usable:
                self.children[node, token] = len(self.tokens)
                self.tokens.append(token)
                self.parents.append(node)
                self.depths.append(depth)
            node = self.children[node, token]
        self.ends[sequence] = node

    def shared(self, sequence: Tokens) -> int:
        node = -1
        for depth, token in enumerate(sequence):
            if (node := self.children.get((node, token), -1)) < 0:
                return depth
        return len(sequence)

    def visible(self) -> torch.Tensor:
        """A row for each token that has not been run."""
        seen = torch.eye(len(self.tokens), dtype=torch.bool).numpy()
        for node, parent in enumerate(self.parents):
            if parent >= 0:
                seen[node] |= seen[parent]
        return torch.from_numpy(seen[self.done :])


class Llm:
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self._model, self._tokenizer = model.eval(), tokenizer
        self._tree_size, self.questions_at_once = (
            (400, 1) if model.device.type == "cpu" else (4096, 12)
        )
        self._tree = _Tree()
        self.is_fast = self._trees_work()

    @classmethod
    def load(cls, folder: Path) -> "Llm":
        device = best_device()
        # On most processors, half precision is emulated and far slower.
        dtype = torch.float32 if device == "cpu" else "auto"
        model: Any = AutoModelForCausalLM.from_pretrained(folder, dtype=dtype, use_safetensors=True)
        return cls(model.to(device), AutoTokenizer.from_pretrained(folder))

    def probabilities(
        self, choices: Sequence[Choice], *, plainly: bool = False
    ) -> list[list[float]]:
        """`plainly` runs one whole prompt at a time, as a reference."""
        prompts = [self._prompt(text) for text, _ in choices]
        answers = [[self._encode(str(n)) for n in range(1, count + 1)] for _, count in choices]
        needed = {
            prompt + begun: None
            for prompt, numbers in zip(prompts, answers, strict=True)
            for begun in _branches(numbers)
        }
        run = self._merged if self.is_fast and not plainly else self._one_by_one
        with torch.inference_mode():
            logits = dict(run(list(needed)))
        return [self._shares(*pair, logits) for pair in zip(prompts, answers, strict=True)]

    def _shares(
        self, prompt: Tokens, numbers: list[Tokens], logits: dict[Tokens, torch.Tensor]
    ) -> list[float]:
        """A softmax at each token. After `1`, ending the answer competes with going on to `10`."""
        shares = [1.0] * len(numbers)
        for begun, following in _branches(numbers).items():
            tokens = [self._tokenizer.eos_token_id if t is None else t for t in following]
            odds = dict(
                zip(
                    following,
                    logits[prompt + begun][tokens].float().softmax(0).tolist(),
                    strict=True,
                )
            )
            for at, number in enumerate(numbers):
                if number[: len(begun)] == begun:
                    shares[at] *= odds[(*number, None)[len(begun)]]
        return shares

    def _prompt(self, text: str) -> Tokens:
        chat = [{"role": "user", "content": text}]
        return self._encode(
            self._tokenizer.apply_chat_template(
                chat, add_generation_prompt=True, tokenize=False, enable_thinking=False
            )
        )

    def _encode(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False))

    def _one_by_one(self, sequences: Sequence[Tokens]) -> Iterator[tuple[Tokens, torch.Tensor]]:
        for sequence in sequences:
            ids = torch.tensor([sequence], device=self._model.device)
            yield sequence, self._model(ids, use_cache=False).logits[0, -1].cpu().clone()

    def _merged(self, sequences: Sequence[Tokens]) -> Iterator[tuple[Tokens, torch.Tensor]]:
        tree, self._tree = self._tree, _Tree()  # a run that fails leaves its tree unusable
        for sequence in sorted(sequences):
            is_related = tree.shared(sequence) > len(sequence) / 3
            most = 3 * self._tree_size + len(sequence) if is_related else self._tree_size
            if len(tree.tokens) > most:
                yield from self._run(tree)
                tree = _Tree()
            tree.add(sequence)
        yield from self._run(tree)
        self._tree = tree

    def _run(self, tree: _Tree) -> Iterator[tuple[Tokens, torch.Tensor]]:
        if not tree.ends:
            return
        device, dtype = self._model.device, self._model.dtype
        hidden = ~tree.visible().to(device)
        logits = self._model(
            torch.tensor([tree.tokens[tree.done :]], device=device),
            position_ids=torch.tensor([tree.depths[tree.done :]], device=device),
            attention_mask=(hidden.to(dtype) * torch.finfo(dtype).min)[None, None],
            logits_to_keep=torch.tensor(list(tree.ends.values()), device=device) - tree.done,
            cache=tree.cache,
            use_cache=True,
        ).logits[0]
        yield from zip(tree.ends, logits.cpu(), strict=True)
        tree.done, tree.ends = len(tree.tokens), {}

    def _trees_work(self) -> bool:
        """They do not in a model with recurrent layers, which no mask can blind."""
        pair = [
            self._prompt(text) for text in ("Is a cat big? Say yes or no.", "What is two and two?")
        ]
        with torch.inference_mode():
            plain = dict(self._one_by_one(pair))
            try:
                merged = dict(self._merged(pair[:1])) | dict(self._merged(pair[1:]))
            except (AttributeError, IndexError, TypeError, ValueError, RuntimeError):
                return False
        gaps = (merged[s].float().softmax(0) - plain[s].float().softmax(0) for s in pair)
        return all(float(gap.abs().sum()) < _TOLERANCE for gap in gaps)


def _branches(numbers: Sequence[Tokens]) -> dict[Tokens, list[int | None]]:
    """Each beginning of an answer after which there is a choice. None is the answer's end."""
    following: dict[Tokens, dict[int | None, None]] = {}
    for number in numbers:
        for at, token in enumerate((*number, None)):
            following.setdefault(number[:at], {})[token] = None
    return {begun: list(tokens) for begun, tokens in following.items() if len(tokens) > 1}
