from dataclasses import replace

import pytest

from evp_index import checks, patterns
from evp_index.confusions import Confusion, confusion_faults
from evp_index.files import read_senses, sense_files, write_senses
from evp_index.inflection import all_forms
from evp_index.levels import Level
from evp_index.sense import Sense

CAT = Sense(
    "cat",
    "noun",
    "ANIMAL",
    Level.A1,
    labels=("countable",),
    definition="a pet",
    examples=("A [cat].", "Two [cats]."),
)
GIVE = Sense("give", "verb", "HAND", Level.A1, forms=("gave", "given"))
inflect = checks.inflector({"give": [GIVE]})


@pytest.mark.parametrize(
    ("headword", "pos", "listed", "expected"),
    [
        ("stop", "verb", (), "stop stops stopped stopping"),
        ("carry", "verb", (), "carry carries carried carrying"),
        ("die", "verb", (), "die dies died dying"),
        ("control", "verb", (), "control controls controlled controlling"),
        ("travel", "verb", (), "travel travels travelled traveled travelling traveling"),
        ("begin", "verb", ("began", "begun", "beginning"), "begin begins began begun beginning"),
        ("colour", "noun", ("color (US)",), "colour colours color colors"),
        ("happy", "adjective", (), "happy happier happiest"),
        ("important", "adjective", (), "important"),
    ],
)
def test_forms(headword, pos, listed, expected):
    sense = Sense(headword, pos, "", Level.A1, forms=listed)
    assert {text for text, _ in all_forms(sense)} == set(expected.split())


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ("give {sth} up", "she gave the whole idea up", [(1, 5)]),
        ("give {sth} up", "give it to me and get up", []),
        ("give {sb's} word", "we gave Tom's word", [(1, 4)]),
        ("give (an) {adj} answer", "give a very clear answer", [(0, 1, 4)]),
        ("in/with regard to", "with regard to", [(0, 1, 2)]),
        ("can not stand", "I can't stand it", [(1, 2, 3)]),
        ("{^} on the other [side] ,", "on the other side, on the other side,", [(3,)]),
    ],
)
def test_patterns(pattern, text, expected):
    parsed = patterns.parse(pattern, "verb", inflect)
    assert list(patterns.find(parsed, patterns.split_words(text))) == expected


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"share": 90}, "sum to 90"),
        ({"labels": ("fluffy", "countable")}, "unknown labels"),
        ({"labels": ()}, "countable"),
        ({"grammar": ("~ purring",)}, "outside the notation"),
        ({"level": Level.B1}, "gloss"),
        ({"examples": ("A [cat].",)}, "of 2 needed"),
        ({"examples": ("A [cat].", "A [dog].")}, "no known form"),
        (
            {"headword": "cat flap", "examples": ("A [cat] [flap].", "b [x]", "c [x]", "d [x]")},
            "no pattern",
        ),
    ],
)
def test_the_checker_finds_each_kind_of_fault(change, fault):
    assert not list(checks.entry_faults([CAT], inflect, is_common=False))
    assert fault in next(checks.entry_faults([replace(CAT, **change)], inflect, is_common=False))


def test_the_checker_finds_faults_across_entries():
    loose = replace(CAT, alternatives=("kitty",))
    assert "names 0 senses" in next(checks.alternative_faults({"cat": [loose]}))
    copies = [
        replace(CAT, headword=f"w{n}", examples=(f"I really do like the [w{n}].",))
        for n in range(20)
    ]
    assert "share the frame" in next(checks.frame_faults(copies))
    wrong = Confusion("two [cats]", "dogs", "", "two cats")
    assert "matches good English" in next(confusion_faults([wrong], inflect, [CAT]))


def test_files_are_sorted_split_and_read_back(tmp_path):
    senses = [
        replace(CAT, headword=f"{a}{b}{c}")
        for a in "cba"
        for b in "abcdefghijklmnopqrst"
        for c in "abcdefghijklmnopqrst"
    ]
    write_senses(senses, tmp_path)
    assert len(sense_files(tmp_path)) == 2
    assert list(read_senses(tmp_path)) == sorted(senses, key=lambda sense: sense.headword)
