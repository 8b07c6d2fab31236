"""Times each feature through the editor, the command line and the library, beside the peers.

    benchmark.py TEXTS.jsonl [--tagger PYTHON]

TEXTS needs 500 or more essays, each with a `text`. For harper.js, run `npm ci` in scripts/peers.
PYTHON must have cefrpy and en_core_web_sm. Memory is read from /proc, so this needs Linux.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, cycle, islice
from pathlib import Path

import wordrung
from lsp_client import Client

WORDRUNG = [sys.executable, "-m", "wordrung"]
PEERS = Path(__file__).with_name("peers")
URI = "untitled:essay.md"
TYPED = "Several councils struggle to maintain their ageing libraries. "


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def run(*command: object) -> float:
    arguments, quiet = list(map(str, command)), subprocess.DEVNULL
    return seconds(partial(subprocess.run, arguments, check=True, stdout=quiet, stderr=quiet))


def spread(times: Sequence[float]) -> str:
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"p50 {1000 * statistics.median(times):.1f} ms, p95 {1000 * p95:.1f} ms"


def megabytes(client: Client, field: str) -> int:
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) // 1024


def document(texts: Sequence[str], words: int) -> str:
    paragraphs = [" ".join(p.split()) for text in texts for p in text.split("\n\n") if p.strip()]
    totals = accumulate(len(paragraph.split()) for paragraph in cycle(paragraphs))
    count = next(at for at, total in enumerate(totals, start=1) if total >= words)
    return "\n\n".join(islice(cycle(paragraphs), count))


def keystroke(client: Client, line: int, column: int, key: str) -> None:
    client.edit(URI, (line, column), (line, column), key)
    client.diagnostics(URI)


def editor(name: str, command: Sequence[str], text: str, keys: int) -> None:
    began = time.perf_counter()
    client = Client(command)
    client.open(URI, text)
    client.diagnostics(URI)
    found, lines = [f"start {time.perf_counter() - began:.2f} s"], text.count("\n") + 1
    if name == "wordrung":
        places = [n * 2 * (lines // 2) // 60 // 2 * 2 for n in range(60)]
        asks: dict[str, Callable[[int], object]] = {
            "hover": lambda line: client.hover(URI, line, 8),
            "fixes": lambda line: client.actions(URI, line, 8),
            "colours": lambda line: client.in_lines("semanticTokens/range", URI, line, line + 20),
        }
        for at, (feature, ask) in enumerate(asks.items()):
            found.append(
                f"{feature} {spread([seconds(partial(ask, line)) for line in places[at::3]])}"
            )
        keystroke(client, 0, 0, " ")
        client.settled(URI)
    middle = lines // 4 * 2
    times = [seconds(partial(keystroke, client, middle, *key)) for key in enumerate(TYPED[:keys])]
    found += [f"keystroke {spread(times)}", f"peak {megabytes(client, 'VmHWM')} MB"]
    print(f"{name}, {len(text.split()):,} words:", "; ".join(found), flush=True)
    client.stop()


def soak(text: str, texts: Sequence[str], edits: int) -> None:
    client, memory = Client([*WORDRUNG, "serve"]), []
    client.open(URI, "\n\n" + text)
    client.settled(URI)
    for done, key in enumerate(" ".join(" ".join(texts).split())[:edits]):
        if done % 200 == 0:
            client.edit(URI, (0, 0), (0, 999), "")
        keystroke(client, 0, 999, key)
        client.seen.clear()
        if done % (edits // 4) == edits // 4 - 1:
            memory.append(megabytes(client, "VmRSS"))
    print(f"memory over {edits:,} edits: {memory} MB", flush=True)
    client.stop()


def command_line(texts: Sequence[str], folder: Path, tagger: str | None) -> None:
    essays, corpus, out = folder / "class", folder / "corpus.jsonl", folder / "out"
    essays.mkdir()
    for number, text in enumerate(texts[:30]):
        (essays / f"{number}.txt").write_text(text, "utf-8")
    print(f"define: {run(*WORDRUNG, 'define', 'run'):.2f} s")
    print(f"check, one essay: {run(*WORDRUNG, 'check', essays / '0.txt'):.2f} s")
    for format in ("html", "csv", "docx"):
        took = run(*WORDRUNG, "check", essays, "--format", format, "-o", f"{out}-{format}")
        print(f"check, 30 essays as {format}: {took:.2f} s")
    corpus.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts[:500]))
    words = sum(len(text.split()) for text in texts[:500])
    for selector in ("encoder", "likely"):
        took = run(*WORDRUNG, "corpus", corpus, "-o", out, "--selector", selector)
        print(f"corpus, 500 essays, {selector}: {words / took:,.0f} words a second")
    if tagger:
        print(
            f"spaCy and cefrpy: {words / run(tagger, PEERS / 'cefrpy_corpus.py', corpus):,.0f} words a second"
        )


def library(texts: Sequence[str], words: int) -> None:
    wordrung.analyse("Warm up.")
    print(
        "analyse, one essay:", spread([seconds(partial(wordrung.analyse, t)) for t in texts[-20:]])
    )
    for size in (words // 10, words):
        book = document(texts, size)
        shapes = {
            "paragraphs": book,
            "one line with no full stops": re.sub(r"[.!?\s]+", " ", book),
            "a run of one sign": "!" * size,
        }
        for shape, text in shapes.items():
            print(
                f"analyse, {size:,}, {shape}: {seconds(partial(wordrung.analyse, text)):.1f} s",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("texts", type=Path)
    parser.add_argument("--tagger")
    parser.add_argument("--parts", nargs="+", default=["editor", "cli", "library", "soak"])
    options = parser.parse_args()
    texts = [json.loads(line)["text"] for line in options.texts.read_text("utf-8").splitlines()]
    run(*WORDRUNG, "check", PEERS.parent.parent / "examples/essay.md")  # fills the caches
    for size in (300, 3000, 30000) if "editor" in options.parts else ():
        editor("wordrung", [*WORDRUNG, "serve"], document(texts, size), len(TYPED))
        if (PEERS / "node_modules").exists():
            keys = len(TYPED) if size < 30000 else 3
            editor("harper.js", ["node", str(PEERS / "harper.mjs")], document(texts, size), keys)
    if "cli" in options.parts:
        with tempfile.TemporaryDirectory() as folder:
            command_line(texts, Path(folder), options.tagger)
    if "library" in options.parts:
        library(texts, 300_000)
    if "soak" in options.parts:
        soak(document(texts, 30000), texts[::-1], 20_000)


if __name__ == "__main__":
    main()
