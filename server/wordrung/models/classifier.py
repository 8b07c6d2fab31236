"""An encoder fine-tuned to give a text its level. Needs torch."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch
from transformers import (
    AutoModelForSequenceClassification,
    AutoTokenizer,
    get_linear_schedule_with_warmup,
)

from wordrung.models.download import Progress
from wordrung.models.llm import best_device

_BATCH = 16
_MOST_TOKENS = 512
_SPREAD = 0.05
"""The part of a label given to each level beside it, since raters often differ by one."""


class Classifier:
    def __init__(self, folder: Path, classes: int) -> None:
        torch.manual_seed(0)
        model: Any = AutoModelForSequenceClassification.from_pretrained(
            folder, num_labels=classes, use_safetensors=True, ignore_mismatched_sizes=True
        )
        self._model, self._tokenizer = (
            model.to(best_device()),
            AutoTokenizer.from_pretrained(folder),
        )

    def fit(
        self,
        texts: Sequence[str],
        labels: Sequence[int],
        epochs: int,
        rate: float,
        progress: Progress,
    ) -> None:
        # Most of a multilingual model is its word table, and a few thousand texts cannot improve it.
        self._model.get_input_embeddings().requires_grad_(False)
        optimiser = torch.optim.AdamW(
            (p for p in self._model.parameters() if p.requires_grad), rate, fused=True
        )
        batches = [batch for epoch in range(epochs) for batch in _batches(texts, Random(epoch))]
        schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 10, len(batches))
        classes = torch.arange(self._model.config.num_labels)
        self._model.train()
        for done, batch in enumerate(batches):
            progress("Fine-tuning", done / len(batches))
            gaps = (torch.tensor([labels[at] for at in batch])[:, None] - classes).abs()
            wanted = (gaps == 0) + _SPREAD * (gaps == 1)
            logits = self._logits([texts[at] for at in batch])
            torch.autograd.backward(torch.nn.functional.cross_entropy(logits, wanted.to(logits)))
            torch.nn.utils.clip_grad_norm_(self._model.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()

    def probabilities(self, text: str) -> list[float]:
        """One text a call, so that a result never depends on its neighbours."""
        self._model.eval()
        with torch.inference_mode():
            return list(self._logits([text])[0].softmax(0).tolist())

    def save(self, folder: Path) -> None:
        self._model.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)

    def _logits(self, texts: list[str]) -> torch.Tensor:
        inputs = self._tokenizer(
            texts, padding=True, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt"
        )
        device = self._model.device
        is_quicker = self._model.training and _has_bfloat16(device.type)
        with torch.autocast(device.type, torch.bfloat16, enabled=is_quicker):
            logits: torch.Tensor = self._model(**inputs.to(device)).logits
        return logits.float()


def _has_bfloat16(device: str) -> bool:
    """Where it is emulated, it is many times slower."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


def _batches(texts: Sequence[str], random: Random) -> Iterator[list[int]]:
    """Texts of about one length go together, so that little time is spent on padding."""
    order = sorted(range(len(texts)), key=lambda at: len(texts[at]) * random.uniform(0.6, 1.6))
    starts = list(range(0, len(order), _BATCH))
    return (order[start : start + _BATCH] for start in random.sample(starts, len(starts)))
