"""The first four layers of all-MiniLM-L6-v2, which give each word a vector in its context."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordrung.errors import WordrungError
from wordrung.home import cached_file, replacing
from wordrung.models.download import Progress, download, no_progress

Vectors = NDArray[np.float32]

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
NAME = f"{REPOSITORY}@{REVISION[:7]}"
WIDTH = 384

_WEIGHTS, _TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
_WEIGHTS_SHA256 = "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
_LAYERS = [f"/encoder/layer.{layer}/output/LayerNorm/Add_1_output_0" for layer in (2, 3)]
_INPUTS = ["input_ids", "attention_mask", "token_type_ids"]
_MOST_PIECES_IN_A_WORD = 6
_MOST_PIECES = 510


class Encoder:
    def __init__(self, path: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        # More threads gain nothing on one sentence, and take the core that the editor needs.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        onnxruntime.disable_telemetry_events()
        options.enable_cpu_mem_arena = False  # it would hold on to what loading needed
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        metadata = self._session.get_modelmeta().custom_metadata_map
        self._tokenizer = Tokenizer.from_str(metadata[_TOKENIZER])
        self._tokenizer.no_padding()
        self._start, self._end, self._unknown = self._tokenizer.encode("[CLS][SEP][UNK]").ids[1:-1]
        self._pieces = lru_cache(16_000)(self._split)

    def _split(self, word: str) -> list[int]:
        pieces = self._tokenizer.encode(word, add_special_tokens=False).ids
        return list(pieces[:_MOST_PIECES_IN_A_WORD] or [self._unknown])

    def encode(self, words: Sequence[str]) -> Vectors:
        """One row a word.

        One sentence a call: int8 scales are taken over the whole input, so in a batch a sentence's
        result would depend on its neighbours.
        """
        pieces = [self._pieces(word) for word in words]
        if sum(map(len, pieces)) > _MOST_PIECES:
            half = len(words) // 2
            return np.concatenate([self.encode(words[:half]), self.encode(words[half:])])
        ids = np.array([[self._start, *(p for word in pieces for p in word), self._end]], np.int64)
        inputs = zip(_INPUTS, (ids, np.ones_like(ids), np.zeros_like(ids)), strict=True)
        third, fourth = self._session.run(None, dict(inputs))
        states: Vectors = (third + fourth)[0, 1:-1]
        if len(states) == len(words):
            return states
        lengths = [len(word) for word in pieces]
        sums: Vectors = np.add.reduceat(states, [0, *accumulate(lengths[:-1])])
        return sums / np.array(lengths, np.float32)[:, None]


def installed_encoder() -> Encoder | None:
    """The encoder if it is on this machine, whole. Makes no network call."""
    if _file().is_file():
        with suppress(Exception):  # onnxruntime's errors for a damaged file share no other base
            return Encoder(_file())
    return None


def install_encoder(folder: str = "", progress: Progress = no_progress) -> Encoder:
    """Takes the model from the hub, or from a copy of its files in `folder`, and cuts it short."""
    from onnx import load_from_string
    from onnx.utils import Extractor

    weights, tokenizer = (
        _from_folder(Path(folder), name)
        if folder
        else download(REPOSITORY, name, REVISION, progress)
        for name in (_WEIGHTS, _TOKENIZER)
    )
    progress("Preparing the sense model", None)
    whole = weights.read_bytes()
    if hashlib.sha256(whole).hexdigest() != _WEIGHTS_SHA256:
        raise WordrungError(f"{weights} is damaged, or is not the model of {NAME}")
    model = Extractor(load_from_string(whole)).extract_model(_INPUTS, _LAYERS)
    model.metadata_props.add(key=_TOKENIZER, value=tokenizer.read_text("utf-8"))
    with replacing(_file()) as partial:
        partial.write_bytes(model.SerializeToString())
    return Encoder(_file())


def _from_folder(folder: Path, name: str) -> Path:
    path = folder.expanduser() / name
    if not path.is_file():
        raise WordrungError(f"{path} is missing: the folder must be a copy of {REPOSITORY}")
    return path


def _file() -> Path:
    return cached_file(f"encoder-{REVISION[:7]}.onnx")
