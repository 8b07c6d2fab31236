from pathlib import Path

import pytest

from marked import analysis_of, findings_of, rewrites
from wordrung.measures.profile import profile


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("They live in a very [big] house.", "They live in an enormous house."),
        ("She [found] out the truth.", "She discovered the truth."),
        ("He has [bought] a new ticket.", "He has purchased a new ticket."),
        ("We are [building] a new bridge.", "We are constructing a new bridge."),
        ("[Suddenly] the music stopped.", "Abruptly the music stopped."),
        ("He [gave] his career up.", "He abandoned his career."),
        ("It is an [important] change.", "It is a significant change."),
    ],
)
def test_the_edit_is_correct_english(marked, expected):
    assert expected in rewrites(marked, **({"mode": "writing"}))


def test_markup_around_the_word_survives():
    assert "She **discovered** the truth." in rewrites("She **[found] out** the truth.", "markdown")


def test_the_spelling_follows_the_text():
    for other_word, expected in (("colour", "realised"), ("color", "realized")):
        found = rewrites(f"I like that {other_word}. Then I [understood] why I was wrong.")
        assert any(expected in text for text in found)


@pytest.mark.parametrize(
    "marked",
    [
        'He said, "It is a [big] house. It is old."',
        'He said, "Look. It is a [big] house."',
        "We saw [Big] Ben in London.",
        "It was a [bigg] house.",
    ],
)
def test_some_words_are_never_touched(marked):
    assert rewrites(marked) == []


@pytest.mark.parametrize(
    "marked",
    [
        "I want to [get] my grades up.",
        "You can [ask] your parents for advice.",
    ],
)
def test_part_of_a_longer_expression_is_left_alone(marked):
    assert rewrites(marked, target="C2") == []


def test_a_collocation_is_not_broken():
    assert not any("options" in text for text in rewrites("They make bad [choices]."))


def test_reading_mode_offers_simpler_words():
    found = rewrites("They [purchased] a house.", mode="reading", target="A2")
    assert found[0] == "They bought a house."


def test_suggestions_stop_one_level_above_the_target():
    levels = {"A2": set(), "C2": set()}
    for target, found in levels.items():
        for text in rewrites("It is an [important] change.", target=target):
            found.add(str(analysis_of(text).words[3].level))
    assert max(levels["A2"], default="") <= "B1" < max(levels["C2"])


REPETITIVE = (
    "Sport at school. Running is important for health, and swimming is important for the heart. "
    "Tennis is an important part of our week, and football plays an important role in making friends. "
    "Teachers agree that rest is important too, so we stop at four and walk home through the park "
    "with our neighbours. Next year the school will open a pool, a gym and two more courts for us."
)


def test_a_repeated_word_gets_different_replacements_and_few_marks():
    found = [message for _, topic, message in findings_of(REPETITIVE) if topic == "repetition"]
    assert len(found) == 2 <= 0.03 * len(REPETITIVE.split())
    assert len({message.split("Try ")[1].split(" or ")[0] for message in found}) == 2


def test_the_prompts_words_are_exempt_and_earn_no_credit():
    prompt = "Why is sport important?"
    assert "repetition" not in [topic for _, topic, _ in findings_of(REPETITIVE, prompt=prompt)]
    totals = [profile(analysis_of(REPETITIVE, prompt=given).words).total for given in ("", prompt)]
    assert totals[0] - totals[1] == 6


def test_level_findings_in_both_modes():
    text = "They will address the issue. We must address the issue too."
    assert findings_of(text, target="B2") == [("address", "level", "C1 word")]
    assert findings_of(text, target="B2", mode="reading")[0][2] == "C1 word: probably guessable"
    assert findings_of(text, target="B1", mode="reading")[0][2] == "C1 word: teach or replace"


def test_a_long_sentence_is_marked_for_readers_only():
    text = "I like " + "cats and dogs and " * 5 + "fish."
    assert [topic for _, topic, _ in findings_of(text, mode="reading", target="A2")] == [
        "long-sentence"
    ]
    assert findings_of(text, target="A2") == []


def test_a_sentence_that_repeats_or_jumps_is_placed():
    park = [
        "Our town has a beautiful park with old trees and a lake.",
        "Many families walk in the park and have picnics by the lake.",
        "In summer the trees give shade to the children who play there.",
        "The town keeps the park clean and plants new flowers every spring.",
    ]
    stranger = (
        "Quarterly inflation figures forced the central bank to revise its interest rate forecast."
    )
    again = "Many families have picnics by the lake and walk in the park."
    for extra, expected in (([], []), ([stranger], [stranger]), ([again], [again])):
        text = " ".join(park[:2] + extra + park[2:])
        assert [quoted for quoted, topic, _ in findings_of(text) if topic == "cohesion"] == expected


def test_an_ordinary_essay_gets_no_advice_on_flow():
    essay = (Path(__file__).parents[1] / "examples/essay.md").read_text("utf-8")
    assert "cohesion" not in [topic for _, topic, _ in findings_of(essay, format="markdown")]
