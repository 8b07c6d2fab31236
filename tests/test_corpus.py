import csv
import json
import subprocess
import sys
import time
from importlib.util import find_spec

import pyarrow
import pytest
import spacy
from pyarrow import parquet

import wordrung as library
from marked import wordrung

RECORDS = [
    {"title": f"t{n}", "lang": "en", "text": f"The plan worked, and we\nsold {n} cars."}
    for n in range(30)
]


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def run(source, *options, **expected):
    out = source.with_name(f"out-{len(list(source.parent.iterdir()))}.jsonl")
    wordrung("corpus", source, "-o", out, *options, **expected)
    return out.read_text("utf-8")


def test_any_format_and_any_number_of_workers_give_the_same_output(tmp_path):
    expected = run(write_lines(tmp_path / "a.jsonl", RECORDS), "--workers", 1)
    (tmp_path / "a.json").write_text(json.dumps(RECORDS), "utf-8-sig")
    with (tmp_path / "a.csv").open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=";").writerows(
            [RECORDS[0], *(record.values() for record in RECORDS)]
        )
    parquet.write_table(pyarrow.Table.from_pylist(RECORDS), tmp_path / "a.parquet")
    for name, workers in (("a.json", 2), ("a.csv", 3), ("a.parquet", 2)):
        assert run(tmp_path / name, "--workers", workers) == expected
    first = json.loads(expected.splitlines()[0])
    assert first["source"] == {"title": "t0", "lang": "en"} and first["words"][2]["level"] == "B1"
    assert first["versions"]["lexicon"].startswith("open ") and first["settings"]["target"] == "B1"


def test_a_failed_record_gets_an_error_row(tmp_path):
    (tmp_path / "a.jsonl").write_text(
        '{"body": "Hello there."}\n{"body": \n{"body": null}\n[]\n{"body": "Bye."}\n'
    )
    rows = [
        json.loads(line)
        for line in run(tmp_path / "a.jsonl", "--text-column", "body", "--words").splitlines()
    ]
    assert [(row["record"], row.get("text")) for row in rows] == [
        (0, "Hello"),
        (0, "there"),
        (1, None),
        (2, None),
        (3, None),
        (4, "Bye"),
    ]
    assert (
        "--text-column"
        in wordrung("corpus", tmp_path / "a.jsonl", "-o", tmp_path / "b", status=2).stderr
    )


def test_after_a_kill_nothing_is_lost_or_doubled(tmp_path):
    source, out = write_lines(tmp_path / "a.jsonl", RECORDS * 100), tmp_path / "out.jsonl"
    first = subprocess.Popen([sys.executable, "-m", "wordrung", "corpus", source, "-o", out])
    while not (tmp_path / "out.jsonl.resume").exists() and first.poll() is None:
        time.sleep(0.005)
    first.kill()
    first.wait()
    with out.open("a") as file:
        file.write('{"half a li')
    assert (
        "other settings" in wordrung("corpus", source, "-o", out, "--target", "C1", status=2).stderr
    )
    wordrung("corpus", source, "-o", out)
    assert [json.loads(line)["record"] for line in out.read_text("utf-8").splitlines()] == list(
        range(3000)
    )


@pytest.mark.extras
@pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")
def test_a_local_ray_cluster_gives_the_same_output(tmp_path):
    source = write_lines(tmp_path / "a.jsonl", RECORDS)
    assert run(source, "--ray") == run(source)


def test_the_library_streams():
    endless = ("The plan worked." for _ in iter(int, 1))
    assert next(library.analyse_many(endless, target="A2")).words[2].level == "B1"


def test_the_spacy_component():
    nlp = spacy.blank("en")
    nlp.add_pipe("wordrung")
    doc = nlp("The plan worked.")
    assert (doc[2]._.level, doc[3]._.level, doc._.wordrung["selector"]) == ("B1", None, "encoder")
