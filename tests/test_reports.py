import csv
import re
import zipfile

import docx
import numpy as np
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from marked import ESSAY, analysis_of, reports, wordrung
from wordrung.errors import WordrungError
from wordrung.measures.cohesion import cohesion
from wordrung.measures.overall import estimate_for
from wordrung.prose.files import read_text

SIMPLE = (
    "i like my famly. my famly is big. i have a dog and i like my dog. we go to park and we play. "
    "my dog is good and he is big and i like he very much becuse he is good."
)
ADVANCED = (
    "Although urban expansion has undoubtedly generated considerable prosperity, its environmental "
    "consequences are frequently underestimated. Governments that neglect sustainable infrastructure "
    "risk undermining the very communities they claim to protect, and the burden inevitably falls on "
    "those who are least able to bear it."
)


def score(text, **settings):
    return estimate_for(analysis_of(text, **settings)).score


@pytest.mark.parametrize("mode", ["writing", "reading"])
def test_the_estimate_orders_texts_and_gives_reasons(mode):
    found = [
        estimate_for(analysis_of(text, mode=mode))
        for text in (SIMPLE, ESSAY.read_text("utf-8"), ADVANCED)
    ]
    assert found[0].score < found[1].score < found[2].score
    assert all(e.low <= e.level <= e.high and e.reasons for e in found)


def test_length_and_rare_words_alone_earn_little():
    rare = "ubiquitous ephemeral meticulous quintessential paradigm juxtapose cacophony serendipity esoteric ameliorate"
    for text in (SIMPLE, ESSAY.read_text("utf-8")):
        assert score(f"{text}\n\n{text}") == pytest.approx(score(text), abs=0.15)
        assert score(f"{text} {rare}") == pytest.approx(score(text), abs=0.3)


def test_words_from_the_prompt_do_not_raise_the_score():
    assert score(ADVANCED, prompt=ADVANCED) < score(ADVANCED) - 0.5


def test_cohesion_on_vectors_with_known_angles():
    east, north = [1, 0], [0, 1]
    sentence = np.array([east, east, north, east, east], np.float32)
    found = cohesion([sentence, sentence[2:4]], np.array([east, north], np.float32))
    assert found["k1"]["mean"] == pytest.approx((1 + 0.5 + 0.5 + 1 + 0.5) / 5)
    assert found["mv5"]["median"] == pytest.approx((6 * 1 + 4 * 0.5) / 10)
    assert (found["foc"]["q95"], found["soc"], found["mv10"], found["k5"]) == (
        0.5,
        None,
        None,
        None,
    )


@pytest.fixture
def word_file(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Header"
    paragraph = document.add_paragraph("They will ad")
    paragraph.add_run("dress the\tproblem ").bold = True
    for change in (
        "<w:del {}><w:r><w:delText>never</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>soon.</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    document.add_comment(paragraph.runs[0], "Comment")
    document.add_table(1, 1).cell(0, 0).text = "The goverment agrees."
    document.save(tmp_path / "essay.docx")
    return tmp_path / "essay.docx"


def test_a_word_file_is_read_with_changes_accepted(word_file):
    assert (
        read_text(word_file) == "They will address the\tproblem soon.\n\nThe goverment agrees.\n\n"
    )


def test_an_annotated_copy_keeps_the_text_and_never_touches_the_original(word_file):
    original = word_file.read_bytes()
    for _ in range(2):
        wordrung("check", word_file.parent, "--format", "docx")
    assert word_file.read_bytes() == original
    copies = sorted(word_file.parent.glob("*(wordrung).docx"))
    assert len(copies) == 2
    assert read_text(copies[0]).startswith(read_text(word_file))
    copy = docx.Document(copies[0])
    assert "Did you mean “government”?" in [comment.text for comment in copy.comments]
    coloured = [(run.text, run.bold) for run in copy.paragraphs[0].runs if run.font.color.rgb]
    assert coloured == [("ad", None), ("dress", True)]


def test_a_text_file_gets_an_annotated_copy_too(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"One cat\r\nand\ttwo.\r\n\r\nThey will address the problem.")
    wordrung("check", tmp_path / "a.txt", "-o", tmp_path / "marked.docx")
    runs = [
        run
        for paragraph in docx.Document(tmp_path / "marked.docx").paragraphs[:-1]
        for run in paragraph.runs
    ]
    assert [run.text for run in runs if run.font.color.rgb] == ["address"]


def test_a_word_file_that_unpacks_too_far_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 101_000_000)
    with pytest.raises(WordrungError, match="unpacks to over 100 MB"):
        read_text(tmp_path / "bomb.docx")


@pytest.fixture
def essays(tmp_path):
    folder = tmp_path / "essays"
    folder.mkdir()
    for name in ("=1+1.txt", "<img src=x onerror=a>.txt", "pupil 10.txt", "pupil 2.txt"):
        (folder / name).write_text(
            f"Homework and uniforms matter. {SIMPLE} <script>alert(1)</script>"
        )
    (folder / "~$pil.docx").write_bytes(b"lock")
    (folder / "late.pdf").write_bytes(b"%PDF")
    return folder


def test_a_class_table_has_an_error_row_and_no_formulas(essays, tmp_path):
    wordrung("check", essays, "-o", tmp_path / "class.csv", status=2)
    rows = list(csv.DictReader((tmp_path / "class.csv").read_text("utf-8-sig").splitlines()))
    assert [row["file"] for row in rows[1:]] == [
        "'=1+1.txt",
        "late.pdf",
        "pupil 2.txt",
        "pupil 10.txt",
    ]
    assert "is a PDF" in rows[2]["error"] and rows[3]["estimate"].startswith("about")


def test_a_class_page_keeps_pupils_text_as_text_and_is_not_marked_itself(essays):
    for _ in range(2):
        wordrung("check", essays, "-o", essays / "class.html", status=2)
    page = (essays / "class.html").read_text("utf-8")
    assert "The class: 4 texts" in page
    assert "<img" not in page and page.count("<script") == 1
    assert "homework" in re.search(r"Most of the texts use <b>(.*?)</b>", page)[1]


def test_shared_words_can_be_treated_as_the_prompts(essays):
    for options, expected in (([], False), (["--shared-as-prompt"], True)):
        assert reports(essays, *options, status=2)[0]["words"][0]["copied"] is expected


def test_an_essay_is_never_overwritten_by_the_report(essays):
    assert "overwritten" in wordrung("check", essays, "-o", essays / "pupil 2.txt", status=2).stderr


def test_two_drafts_can_be_compared(tmp_path):
    (tmp_path / "first.txt").write_text(SIMPLE)
    (tmp_path / "second.txt").write_text(ADVANCED)
    page = wordrung(
        "check", "second.txt", "--compare", "first.txt", "--format", "html", cwd=tmp_path
    ).stdout
    assert "first.txt" in page and "prosperity" in page.partition("New:")[2][:2000]
