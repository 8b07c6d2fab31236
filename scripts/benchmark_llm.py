"""The LLM's fast path against a plain loop, one prompt at a time, on the same questions.

    benchmark_llm.py MODEL [--words 12] [--random-7b]

--random-7b keeps only MODEL's tokenizer, and runs a 7B configuration with random weights, which
needs no download. Such a model never agrees with itself, so it shows the worst case.
"""

import argparse
import time
from random import Random
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, Qwen2Config

from evp_index.checks import by_headword
from evp_index.files import read_senses
from wordrung.models.download import no_progress
from wordrung.models.hub import model_folder
from wordrung.models.llm import Llm, best_device
from wordrung.models.voting import vote
from wordrung.senses.llm import question_about

SEVEN_B: dict[str, Any] = {
    "hidden_size": 3584,
    "intermediate_size": 18944,
    "num_hidden_layers": 28,
    "num_attention_heads": 28,
    "num_key_value_heads": 4,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("model")
    parser.add_argument("--words", type=int, default=12)
    parser.add_argument("--random-7b", action="store_true")
    options = parser.parse_args()
    folder = model_folder(options.model, no_progress)
    if options.random_7b:
        with torch.device(best_device()):
            model = AutoModelForCausalLM.from_config(Qwen2Config(**SEVEN_B), dtype=torch.bfloat16)
        llm = Llm(model, AutoTokenizer.from_pretrained(folder))
    else:
        llm = Llm.load(folder)
    entries = [e for e in by_headword(list(read_senses())).values() if 3 <= len(e) <= 6]
    questions = [
        question_about(e[0].examples[-1], e[0].headword, e)
        for e in Random(0).sample(entries, options.words)
    ]
    rates = {}
    for name, stop_early, plainly in (
        ("plain", False, True),
        ("shared", False, False),
        ("fast", True, False),
    ):
        began = time.perf_counter()
        vote(llm, questions, stop_early=stop_early, plainly=plainly)
        rates[name] = len(questions) / (time.perf_counter() - began)
        print(
            f"{name}, {best_device()}: {rates[name]:.2f} words a second, {rates[name] / rates['plain']:.1f} times"
        )


if __name__ == "__main__":
    main()
