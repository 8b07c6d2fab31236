import pytest

from marked import analysis_of, check, findings_of
from wordrung.measures.overall import notices_for


@pytest.mark.parametrize(
    "marked",
    [
        "I [work:A1] in a shop.",
        "My phone doesn't [work:A2].",
        "The plan [worked:B1].",
        "We saw the [works:B2] of Goya.",
        "I [saw:=see] her, and she [left:=leave].",
        "Turn [left:=left] after the [meeting:=meeting].",
        "[The:function] [color:=colour] is [3:number] or [four:number] shades darker.",
        "She is a [well-known:=well-known] singer.",
    ],
)
def test_the_sense_follows_the_sentence(marked):
    check(marked)


def test_likely_gives_the_commonest_sense_whatever_the_sentence():
    check("The plan [worked:A1].", selector="likely")


def test_a_real_word_outside_the_lexicon_is_estimated():
    word = analysis_of("The obstreperous dog barked.").words[1]
    assert (word.entry.is_estimated, str(word.level), word.correction) == (True, "C2", None)


@pytest.mark.parametrize(
    "marked",
    [
        "She [gave:=give up] the whole idea [up:=give up].",
        "The tests were [carried:=carry out] [out:=carry out] in May.",
        "He [changed:=change your mind] his [mind:=change your mind].",
        "I [ran:=run into] [into:=run into] an old friend.",
        "I [ran:=run] into the kitchen.",
        "He [put:=put] the book on the table.",
        "[For:=for example] [exemple:=for example], cats sleep.",
    ],
)
def test_phrases_compete_with_the_literal_reading(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "I left [becuse:>because] it was late.",
        "The [Goverment:>Government] must protect the [enviroment:>environment].",
        "They have three [childs:>children] and [alot:>a lot] of work.",
        "They did it [them self:>themselves].",
        "One [dis advantage:>disadvantage] is the cost.",
        "I [dont:>don't] know.",
        "It had a negative [affect:>effect] on me.",
        "She [made:>took] a photo of us.",
        "Noise can [affect:>] sleep in a [non:>]-urban [area:>].",
    ],
)
def test_mistakes_get_the_intended_word(marked):
    check(marked)


def test_a_misspelling_gets_the_intended_sense_but_no_credit():
    text = "The goverment will adress this problem."
    check("The goverment will [adress:=address] this problem.")
    assert [topic for _, topic, _ in findings_of(text, target="A1") if topic != "level"] == [
        "spelling"
    ] * 2
    assert "adress" not in [
        word for word, topic, _ in findings_of(text, target="A1") if topic == "level"
    ]


@pytest.mark.parametrize(
    "marked",
    [
        "We met [Bill:name] and [Zorvath:name] in [New:name] [York:name].",
        "i live in [dubai:name] with [ahmed:name] and [john:name]",
        "I LIVE IN [DUBAI:name] WITH MY [FAMILY:content]",
        "I love my [Family:content] on [Monday:content].",
        "Write to [ana@school.test:name] or see [www.school.test:name].",
        "She said [gracias:unknown] and left.",
        "[Rose:name] is kind. I often see [Rose:name] at school.",
        "Why [Social:content] Media Is [Important:content]",
    ],
)
def test_names_get_no_level(marked):
    check(marked)


@pytest.mark.parametrize(
    "text",
    [
        "Ich war gestern in der Stadt. Es war sehr schön, und wir haben viel gelacht.",
        "Ayer fui al mercado con mi madre. Compramos pan y fruta para la semana.",
        "Вчера я был в городе. Было очень хорошо.",
    ],
)
def test_another_language_gets_one_message_and_no_marks(text):
    analysis = analysis_of(text)
    assert len(notices_for(analysis)) == 1
    assert not any(word.level or word.correction for word in analysis.words)
    assert findings_of(text) == []


def test_a_beginners_spelling_is_still_english():
    check("Socail madia is [importent:>important] becuse pepole comunicate.")


def test_confidence_is_lower_where_the_sentence_gives_no_help():
    [alone] = analysis_of("run").words
    in_context = analysis_of("She can run very fast in a race.").words[2]
    assert alone.confidence < in_context.confidence <= 1
