import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evp_index.importers.phrases import patterns_for
from evp_index.importers.rows import read_rows
from evp_index.importers.sheets import UnreadableError, read_sheets
from marked import analyser_for, analysis_of, check, reports, wordrung
from wordrung.prose.files import decode

HEADER = ["Base Word", "Guideword", "Level", "Part of Speech", "Topic", "Details"]
ROWS = [
    ["bank", "MONEY", "B2", "noun", "money", "Details"],
    ["bank", "RIVER", "C2", "noun", "natural world", "Details"],
    ["true", "NOT FALSE", "A1", "adjective", "", "Details"],
    ["zorbing", "", "A2", "noun", "", "Details"],
    ["give up (sth) or give (sth) up", "STOP", "C1", "phrasal verb", "", "Details"],
    ["test sb's patience", "", "C2", "phrase", "", "Details"],
]


def rows_of(path):
    return read_rows(read_sheets(path.read_bytes(), path.suffix, lambda data: decode(data, path)))


def as_workbook(path, header):
    book = openpyxl.Workbook()
    for sheet, rows in (
        (book.active, [HEADER] * header + ROWS),
        (book.create_sheet("money"), [HEADER, ROWS[0]]),
    ):
        for row in rows:
            sheet.append([True if row[0] == "true" else row[0], *row[1:]])
    book.save(path)
    return path


def test_every_shape_gives_the_same_rows(tmp_path):
    keys = ["baseword", "guideword", "level", "partofspeech", "topic", "url"]
    (tmp_path / "a.json").write_text(
        json.dumps([{k: v or None for k, v in zip(keys, row, strict=True)} for row in ROWS])
    )
    (tmp_path / "a.csv").write_text("\n".join(map(",".join, [HEADER, *ROWS, ROWS[0]])))
    numbered = [["id", *HEADER], *([str(n), *row] for n, row in enumerate(ROWS))]
    (tmp_path / "b.csv").write_text(
        "My list\r\n\r\n" + "\r\n".join(map(";".join, numbered)), "utf-8-sig"
    )
    files = [
        *tmp_path.iterdir(),
        as_workbook(tmp_path / "a.xlsx", True),
        as_workbook(tmp_path / "b.xlsx", False),
    ]
    found = [[row.id for row in rows_of(path).rows] for path in files]
    assert found == [found[0]] * 5 and len(set(found[0])) == len(ROWS)


def test_a_list_with_definitions_and_a_slip(tmp_path):
    (tmp_path / "a.csv").write_text(
        '"bank (RIVER)","noun","C2","the land along a river"\n"cat ()","noun","A1","a small furry pet"\n'
        '"tune in (to sth)","verb","C1","to start to listen"\n"dog ()","noun","BI","a pet that can bark"\n'
    )
    read = rows_of(tmp_path / "a.csv")
    assert [(row.headword, row.guideword) for row in read.rows] == [
        ("bank", "RIVER"),
        ("cat", ""),
        ("tune in (to sth)", ""),
    ]
    assert read.rows[0].definition == "the land along a river"
    assert read.skipped == ["row 4: “dog ()” has the level “BI”, not A1 to C2"]


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("wipe sth off or wipe off sth", ["wipe {sth} off", "wipe off"]),
        ("tune in (to sth)", ["tune in", "tune in to"]),
        ("catch a bus/ferry, etc.", ["catch a bus/ferry"]),
        ("test sb's patience", ["test {sb's} patience"]),
        ("sink or swim", ["sink or swim"]),
        ("pride yourself on doing sth; take pride", ["pride {oneself} on", "take pride"]),
    ],
)
def test_phrase_notation(notation, expected):
    assert patterns_for(notation) == expected


@given(
    st.lists(
        st.sampled_from([*"a b,;\t\n\"()/.{}[]*|'", "B1", "word", "level", "sth", " or ", "etc"]),
        max_size=40,
    ).map("".join)
)
def test_any_text_is_read_or_refused(text):
    assert all(pattern.strip() for pattern in patterns_for(text))
    for suffix in (".csv", ".json", ".xlsx"):
        try:
            assert all(
                row.id for row in read_rows(read_sheets(text.encode(), suffix, bytes.decode)).rows
            )
        except UnreadableError as error:
            assert str(error)


def test_an_import_gives_its_levels_by_sense_and_the_rest_falls_back(tmp_path, home):
    said = wordrung(
        "lexicon", "import", as_workbook(tmp_path / "evp.xlsx", True), "--name", "evp"
    ).stdout
    assert "Read 6 rows" in said and "row 5: zorbing" in said and "1 repeats" in said
    check("I keep my money in the [bank:B2]. We sat on the [bank:C2] of the river.", lexicon="evp")
    check("She [gave:C1] up [zorbing:A2]. He [tested:C2] my [patience:C2].", lexicon="evp")
    (tmp_path / "a.txt").write_text("A true story.")
    assert [
        word["lexicon"] for word in reports(tmp_path / "a.txt", "--lexicon", "evp")[0]["words"]
    ] == ["open", "evp", "open"]

    kept = (home / "lexicons/evp.json").read_bytes()
    (tmp_path / "bad.csv").write_text("no,levels\nat,all\n")
    assert (
        "no column of words"
        in wordrung("lexicon", "import", tmp_path / "bad.csv", "--name", "evp", status=2).stderr
    )
    assert (home / "lexicons/evp.json").read_bytes() == kept
    assert "evp\t6 rows" in wordrung("lexicon", "list").stdout
    wordrung("lexicon", "remove", "evp")
    assert "no lexicon called" in wordrung("define", "cat", "--lexicon", "evp", status=2).stderr
    analyser_for.cache_clear()


def test_a_name_cannot_leave_the_data_folder(tmp_path):
    assert (
        "cannot name" in wordrung("lexicon", "import", tmp_path, "--name", "../x", status=2).stderr
    )


@pytest.mark.parametrize(
    ("lang", "lemma", "text"),
    [
        ("de", "Haus", "Die Häuser"),
        ("fr", "maison", "Les maisons"),
        ("es", "casa", "Las casas"),
        ("it", "albero", "Gli alberi"),
        ("pt", "casa", "As casas"),
        ("nl", "huis", "De huizen"),
        ("cs", "strom", "Ty stromy"),
        ("ru", "дом", "За домом"),
        ("et", "raamat", "Need raamatud"),
        ("cy", "llyfr", "Y llyfrau"),
        ("hi", "किताब", "मेरी किताबें"),
        ("ar", "كتاب", "هذا الكتاب"),
    ],
)
def test_another_languages_list_gives_levels_by_lemma(tmp_path, lang, lemma, text):
    from wordrung.userdata.importing import import_lexicon

    (tmp_path / "list.csv").write_text(f"headword,level\n{lemma},A2\n", "utf-8")
    import_lexicon(tmp_path / "list.csv", lang, lang, lambda *_: None)
    assert [word.level for word in analysis_of(text, lexicon=lang).words] == [None, 2]
