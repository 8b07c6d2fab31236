import os
import pickle
import signal
import sqlite3
import subprocess

import pytest

from marked import reports
from wordrung.models.download import no_progress
from wordrung.models.hub import has_llm_extra, model_folder
from wordrung.models.voting import Question, orderings, vote

pytestmark = [
    pytest.mark.extras,
    pytest.mark.skipif(not has_llm_extra(), reason="needs the llm extra"),
]

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
LLM = {"selector": "llm", "model": MODEL}
URI = "untitled:1"


@pytest.fixture(scope="module")
def llm():
    from wordrung.models.llm import Llm

    return Llm.load(model_folder(MODEL, no_progress))


def test_the_fast_path_gives_the_plain_loops_probabilities(llm):
    questions = [
        Question("Pick the animal.", ("a cat", "a car", "a cup"), "None"),
        Question("Pick.", tuple("abcdefghijkl"), "None"),
    ]
    fast, plain = (
        vote(llm, questions, stop_early=False, plainly=plainly) for plainly in (False, True)
    )
    assert llm.is_fast
    for ours, theirs in zip(fast, plain, strict=True):
        assert ours == pytest.approx(theirs, abs=1e-4) and sum(ours) == pytest.approx(1)


def test_options_with_two_digits_get_the_models_own_probabilities(llm):
    import torch

    prompt, count = Question("Pick the letter k.", tuple("abcdefghijkl")).prompt(range(12))
    [shares] = llm.probabilities([(prompt, count)])
    one, zero, two = (llm._encode(digit)[0] for digit in "102")
    with torch.inference_mode():
        logits = llm._model(torch.tensor([[*llm._prompt(prompt), one]])).logits[0]
    assert shares[9] / shares[11] == pytest.approx(
        float((logits[-1, zero] - logits[-1, two]).exp()), rel=1e-2
    )
    begins_with_one = shares[0] + sum(shares[9:])
    assert begins_with_one / shares[1] == pytest.approx(
        float((logits[-2, one] - logits[-2, two]).exp()), rel=1e-2
    )


def test_orderings_are_all_for_three_options_and_ten_for_more():
    assert [len(set(orderings(count))) for count in (1, 2, 3, 4, 12)] == [1, 2, 6, 10, 10]


def test_the_papers_own_way_runs_from_the_command_line(tmp_path, home):
    (tmp_path / "a.txt").write_text("Zebras sleep. So do I.")
    [report] = reports(
        tmp_path / "a.txt",
        "--selector",
        "llm",
        "--model",
        MODEL,
        "--llm-words",
        "all",
        "--llm-context",
        "essay",
    )
    assert (report["selector"], report["notices"]) == ("llm", [])
    stored = b"".join(path.read_bytes() for path in (home / "cache/decisions").iterdir())
    assert b"sleep" not in stored and b"[0." in stored


def test_a_pickle_in_the_cache_is_not_opened(home):
    from wordrung.models.decisions import Decisions

    decisions = Decisions()
    decisions.put([0.5], "question")
    assert decisions.get("question") == [0.5]
    with sqlite3.connect(home / "cache/decisions/cache.db") as database:
        database.execute("UPDATE Cache SET mode = 4, value = ?", [pickle.dumps("[0.7]")])
    assert decisions.get("question") is None


def test_if_the_llm_dies_the_editor_carries_on_and_says_so_once(start_server):
    server = start_server(LLM)
    server.open(URI, "Draft.")
    server.settled(URI, asked=1)
    children = subprocess.check_output(["pgrep", "-P", str(server.process.pid), "-f", "spawn_main"])
    os.kill(int(children), signal.SIGKILL)
    for word in ("Draft! ", "Stock? "):
        server.edit(URI, (0, 0), (0, 0), word)
        server.settled(URI, selector="encoder")
    assert server.hover(URI, 0, 1)
    assert ["has stopped" in said["message"] for said in server.received("window/showMessage")] == [
        True
    ]
