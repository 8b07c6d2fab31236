import json
import socket

import pytest

import wordrung as library
from marked import ESSAY, reports, wordrung

SENTENCE = "She’s at the café – “the plan worked”, and it cost £5 to give up."


def test_the_json_has_one_row_a_word(tmp_path):
    (tmp_path / "a.txt").write_bytes("😀 I gave\r\nup becuse of Tom.".encode())
    [report] = reports(tmp_path / "a.txt")
    _, gave, up, because, _, tom = report["words"]
    assert (gave["start"], gave["end"], up["start"]) == (4, 8, 10)
    assert gave["sense"] == up["sense"] and gave["sense"].startswith("give up|verb|")
    assert gave["phrase"] == up["phrase"] == 0
    assert because["correction"] == "because"
    assert (tom["kind"], tom["level"]) == ("name", None)
    assert (report["estimate"], report["selector"], report["notices"]) == (None, "encoder", [])


def test_the_library_and_the_command_line_agree():
    [report] = reports(ESSAY, "--target", "B2")
    found = library.analyse(ESSAY.read_text("utf-8"), format="markdown", target="B2")
    assert [(w.start, w.sense, w.confidence) for w in found.words] == [
        (w["start"], w["sense"], w["confidence"]) for w in report["words"]
    ]
    assert found.estimate.score == report["estimate"]["score"]


def test_the_text_report():
    output = wordrung("check", ESSAY).stdout
    assert "address·C1" in output
    assert "Did you mean “government”?" in output
    assert "Level of the writing: about" in output


def test_each_bad_file_gets_one_line_and_the_others_go_on(tmp_path):
    bad = {
        "empty.txt": (b" \n", "is empty"),
        "photo.txt": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not text"),
        "broken.docx": (b"PK\x03\x04 nonsense", "damaged"),
        "old.doc": (b"\xd0\xcf\x11\xe0", "save it as .docx"),
        "huge.txt": (b"a" * 20_000_001, "limit of 20 MB"),
        "missing.txt": (None, "does not exist"),
    }
    for name, (data, _) in bad.items():
        if data is not None:
            (tmp_path / name).write_bytes(data)
    result = wordrung("check", "--format", "json", *bad, ESSAY, status=2, cwd=tmp_path)
    for line, (name, (_, cause)) in zip(result.stderr.splitlines(), bad.items(), strict=True):
        assert name in line and cause in line
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert ["error" in row for row in rows] == [True] * len(bad) + [False]


def test_files_as_notepad_word_and_macos_save_them(tmp_path):
    encodings = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac_roman"]
    for encoding in encodings:
        (tmp_path / f"{encoding}.txt").write_text(SENTENCE, encoding)
    first, *others = reports(*(tmp_path / f"{encoding}.txt" for encoding in encodings))
    assert [report["words"] for report in others] == [first["words"]] * 4


def test_a_wordrung_toml_applies_below_it_and_options_outrank_it(tmp_path):
    (tmp_path / "wordrung.toml").write_text('mode = "reading"\ntarget = "a2"', "utf-8-sig")
    (tmp_path / "week").mkdir()
    (tmp_path / "week/a.txt").write_text("Hello.")
    [report] = reports(tmp_path / "week/a.txt", "--target", "C1")
    assert (report["settings"]["mode"], report["settings"]["target"]) == ("reading", "C1")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('model = "evil/model"', "your own setting"),
        ('target = "B3"', "A1, A2"),
        ("target =", "line 1"),
    ],
)
def test_a_bad_wordrung_toml_is_named(tmp_path, line, cause):
    (tmp_path / "wordrung.toml").write_text(line + "\n")
    (tmp_path / "a.txt").write_text("Hello.")
    error = wordrung("check", tmp_path / "a.txt", status=2).stderr
    assert "wordrung.toml" in error and cause in error


def test_without_the_model_likely_answers_and_says_so(home, monkeypatch):
    next(home.glob("cache/encoder-*")).unlink()
    monkeypatch.setenv("HF_HOME", str(home / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    [report] = reports(ESSAY)
    assert report["selector"] == "likely"
    assert "could not be downloaded" in report["notices"][0]
    assert "commonest" in wordrung("check", ESSAY).stdout


def test_after_the_first_run_no_network_call_is_made(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as hub:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.getsockname()[1]}")
        assert reports(ESSAY, timeout=100)[0]["selector"] == "encoder"
        hub.setblocking(False)
        with pytest.raises(BlockingIOError):
            hub.accept()


def test_fail_above_sets_the_exit_status():
    assert "above A1" in wordrung("check", ESSAY, "--fail-above", "a1", status=1).stderr
    wordrung("check", ESSAY, "--fail-above", "C2", status=0)


def test_a_text_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "a.txt").write_text(
        "A nice day [bold] and \x1b]0;owned\x07 more words to read here. " + "I like it. " * 40
    )
    output = wordrung("check", tmp_path / "a.txt").stdout
    assert "\x1b" not in output and "[bold" in output


def test_define():
    output = wordrung("define", "gave", "up").stdout
    assert "give up" in output and "B1" in output
    assert "/wərk/" in wordrung("define", "Worked").stdout
    assert "Did you mean government" in wordrung("define", "goverment", status=2).stderr


def test_export_has_the_columns_as_keys():
    rows = [json.loads(line) for line in wordrung("lexicon", "export").stdout.splitlines()]
    colour = next(row for row in rows if row["headword"] == "colour")
    assert "color" in colour["forms"] and len(colour["examples"]) >= 8 and colour["level"] == "A1"
