"""Word vectors from any model that transformers loads, for the cohesion measures. Needs torch."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from wordrung.models.encoder import Vectors
from wordrung.models.llm import best_device


class Embedder:
    def __init__(self, folder: Path) -> None:
        model: Any = AutoModel.from_pretrained(folder, use_safetensors=True, dtype=torch.float32)
        model = model.get_encoder() if model.config.is_encoder_decoder else model
        self._model, self._tokenizer = (
            model.to(best_device()).eval(),
            AutoTokenizer.from_pretrained(folder),
        )

    def encode(self, sentence: str, spans: Sequence[tuple[int, int]]) -> Vectors:
        """For each span, the mean of the last layer over the pieces that touch it."""
        inputs = self._tokenizer(
            sentence, return_offsets_mapping=True, truncation=True, return_tensors="pt"
        )
        starts, ends = inputs.pop("offset_mapping")[0].numpy().T
        with torch.inference_mode():
            states = self._model(**inputs.to(self._model.device)).last_hidden_state[0].cpu().numpy()
        touching = np.array([(starts < end) & (start < ends) for start, end in spans], np.float32)
        return np.asarray(
            touching @ states / np.maximum(touching.sum(axis=1, keepdims=True), 1), np.float32
        )
