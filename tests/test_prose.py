import pytest
from hypothesis import given
from hypothesis import strategies as st

from marked import analysis_of, check, words_of
from wordrung.pipeline.document import Document
from wordrung.prose.formats import FORMATS
from wordrung.prose.sentences import sentences

BITS = [
    *(
        "bank",
        "I ",
        "gave",
        " up",
        "Mr.",
        " ",
        "\n",
        "\r\n",
        "\r",
        "\n\n",
        ". ",
        "!",
        "’s",
        "é",
        "😀",
    ),
    *("**", "`", "```\n", "$", "$$\n", "---\n", "a: b\n", "# ", "> ", "- ", "[", "](", ")", "|"),
    *("<!--", "-->", "<p>", "</p>", "<script>", "</script>", "&amp;", "&#0;", "\\", "\\emph{", "}"),
    *("%", "\\begin{align}", "\\end{align}", "\\'e", "\u00ad", "\u2028", "\u2029", "\0", "ﬁ", "İ"),
]
messy = st.lists(st.sampled_from(BITS) | st.characters(), max_size=40).map("".join)


def split(text, format="text"):
    return [line.sentence.text for line in analysis_of(text, format).lines()]


@pytest.mark.parametrize("gap", ["\r\n", "\n", "\r", " \n  "])
def test_a_wrapped_sentence_is_one_sentence_and_one_phrase(gap):
    text = f"I gave{gap}up."
    assert split(text) == ["I gave up."]
    _, gave, up = analysis_of(text).words
    assert gave.phrase == up.phrase is not None


@pytest.mark.parametrize("apostrophe", ["'", "’", "´", "`"])
def test_contractions_are_read_in_full(apostrophe):
    marked = (
        "She['s:=be] late. I do[n't:=not] swim. We['ve:=have] tried but [wo:=will][n't:=not] stay."
    )
    check(marked.replace("'", apostrophe))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I like it.It is good", ["I", "like", "it", "It", "is", "good"]),
        ("good,but", ["good", "but"]),
        ("good，but", ["good", "but"]),
        ("\ufeffgood day", ["good", "day"]),
        ("good" + "!" * 4000 + "bad", ["good", "bad"]),
        ("see(www.a.test/seldom)now", ["see", "www.a.test/seldom", "now"]),
    ],
)
def test_words_are_found(text, words):
    assert words_of(text) == words


@pytest.mark.parametrize("word", ["im\u00adportant", "ﬁnd", "cafe\u0301"])
def test_a_word_with_a_hidden_or_joined_letter_is_whole(word):
    [found] = analysis_of(word).words
    assert (found.text, found.kind, found.correction) == (word, "content", None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("---\ntitle: Ubiquitous\n---\nI like cats.", "I like cats"),
        ("Let $x$ be big. Tea is $5 and cake is $7.", "Let be big Tea is 5 and cake is 7"),
        ("It is **un**fair. See [two `tag`s](http://x.test/seldom).", "It is un**fair See two"),
        ("One\n```py\nseldom\n\nrare\n```\ntwo <!-- rare --> ![seldom](a.png)", "One two"),
        ("| cat | dog |\n|---|---|\n| _red_ | snake_case |", "cat dog red snake case"),
        ("---\n\nA rule, then text.\n\n---\n", "A rule then text"),
    ],
)
def test_markdown(text, words):
    assert words_of(text, "markdown") == words.split()


def test_markup_inside_a_word_leaves_one_word():
    assert analysis_of("It is **un**fair.", "markdown").words[-1].entry.sense.headword == "unfair"


def test_latex():
    text = "\\newtheorem{a}[b]{C}\nIt rose $5~\\%$ today. % note\n\\section{A \\emph{big} day}See \\cite{x}."
    assert words_of(text, "latex") == ["It", "rose", "today", "A", "big", "day", "See"]


def test_html():
    text = "<head><title>x</title></head><p>Fish &amp; <b>chi</b>ps</p><script>let a</script><p>It&rsquo;s"
    assert split(text, "html") == ["Fish & chips", "It's"]


def test_sentence_ends():
    text = 'My day\nDr. Lee came at 5.30 p.m. on Monday. "Why?" she asked. we left...and ran'
    assert split(text) == [
        "My day",
        "Dr. Lee came at 5.30 p.m. on Monday.",
        '"Why?" she asked.',
        "we left...and ran",
    ]


@pytest.mark.parametrize("format", FORMATS)
@given(text=messy)
def test_any_text_is_analysed_and_every_word_is_where_it_says(format, text):
    assert len(FORMATS[format].mask(text)) == len(text)
    words = analysis_of(text, format).words
    assert all(text[word.start : word.end] == word.text != "" for word in words)
    assert [word.start for word in words] == sorted(word.start for word in words)


@pytest.mark.parametrize("format", FORMATS.values(), ids=FORMATS)
@given(
    text=messy, edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), messy), max_size=6)
)
def test_edited_paragraphs_are_those_of_the_whole_text(format, text, edits):
    filler = "A long line of words and more words. " * 60
    document = Document(text + filler + text + "\n\n" + filler * 3 + text + "\n\nThe end.", format)
    for where, length, inserted in edits:
        start = int(where * len(document.text))
        document.edit(start, min(start + length, len(document.text)), inserted)
    fresh = Document(document.text, format)
    assert document.starts == fresh.starts
    assert [(p.source, p.format) for p in document.paragraphs] == [
        (p.source, p.format) for p in fresh.paragraphs
    ]


@pytest.mark.parametrize("text", ["word " * 5000, "a" * 20000, "(a" * 10000])
def test_a_text_with_no_breaks_is_cut_into_short_sentences(text):
    document = Document(text, FORMATS["text"])
    found = [s for p in document.paragraphs for s in sentences(p.source, FORMATS["text"])]
    assert max(len(sentence.text) for sentence in found) <= 400
    assert "".join(sentence.text for sentence in found).replace(" ", "") == text.replace(" ", "")
