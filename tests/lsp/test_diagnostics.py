import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsp_client import ResponseError
from marked import ESSAY, findings_of

URI = "untitled:Untitled-1"
PUBLISH = "textDocument/publishDiagnostics"


def spans(diagnostics):
    return [
        (
            d["range"]["start"]["line"],
            d["range"]["start"]["character"],
            d["range"]["end"]["character"],
        )
        for d in diagnostics
    ]


@pytest.mark.parametrize(("encoding", "start"), [("utf-16", 18), ("utf-8", 23), ("utf-32", 16)])
def test_ranges_cover_the_word_in_each_encoding(start_server, encoding, start):
    server = start_server({"target": "B2"}, {"general": {"positionEncodings": [encoding]}})
    server.open(URI, "😀😀 René address the problem.")
    after_name = start - len(" we must ") + 1
    server.edit(URI, (0, after_name - 1), (0, after_name - 1), " we must")
    assert spans(server.settled(URI)) == [(0, start, start + 7)]


@pytest.mark.parametrize("uri", [URI, "file:///c%3A/a%20b/e.md", "file:///C:/a/e.md"])
def test_any_kind_of_address_works(server, uri):
    server.open(uri, "We must address the problem.")
    [found] = server.settled(uri)
    assert (found["message"], found["severity"]) == ("C1 word", 4)


def test_a_git_diff_view_and_an_unopened_file_are_left_alone(server):
    server.open("git:/a/e.md?ref=HEAD", "We must address the problem.")
    server.open(URI, "Hello.")
    server.settled(URI)
    assert {params["uri"] for params in server.received(PUBLISH)} == {URI}
    assert server.hover(ESSAY.as_uri(), 2, 1) is None


def test_open_edit_and_close_at_once_ends_empty_and_in_order(server):
    server.open("untitled:warm", "Hello.")
    server.settled("untitled:warm")
    server.open(URI, "We must address the problem.\n\n" * 50)
    for _ in range(20):
        server.edit(URI, (0, 0), (0, 0), "Yes. ")
    server.close(URI)
    server.open("untitled:last", "Hello again.")
    server.settled("untitled:last")
    published = [params for params in server.received(PUBLISH) if params["uri"] == URI]
    assert published[-1]["diagnostics"] == []
    assert [p["version"] for p in published] == sorted(p["version"] for p in published)


def test_settings_apply_at_once_even_while_typing(server):
    server.open(URI, "We must address the problem.")
    assert len(server.settled(URI)) == 1
    for column, key in enumerate("Yes. "):
        server.edit(URI, (0, column), (0, column), key)
        server.notify(
            "workspace/didChangeConfiguration", {"settings": {"wordrung": {"target": "C1"}}}
        )
    assert server.settled(URI, target="C1") == []
    server.notify(
        "workspace/didChangeConfiguration", {"settings": {"mode": "reading", "target": "B1"}}
    )
    [found] = server.settled(URI, mode="reading")
    assert (found["message"], found["severity"]) == ("C1 word: teach or replace", 3)
    server.notify("workspace/didChangeConfiguration", {"settings": {"hidden": True}})
    assert server.settled(URI, hidden=True) == []
    assert server.hover(URI, 0, 14) is None


def test_a_wordrung_toml_is_followed_as_it_changes(server, tmp_path):
    uri = (tmp_path / "a.md").as_uri()
    server.open(uri, "We must address the problem.")
    assert len(server.settled(uri)) == 1
    (tmp_path / "wordrung.toml").write_text('target = "C2"')
    assert server.settled(uri, target="C2") == []


def test_bad_settings_give_a_message_and_the_defaults(start_server):
    server = start_server({"target": "Z9", "lexicon": "none"})
    server.open(URI, "We must address the problem.")
    assert len(server.settled(URI, target="B1")) == 1
    said = " ".join(params["message"] for params in server.received("window/showMessage"))
    assert "Z9" in said and "none" in said


def test_invalid_params_are_answered_and_no_text_is_logged(start_server):
    server = start_server()
    with pytest.raises(ResponseError, match="Invalid"):
        server.request("textDocument/hover", {"textDocument": "my secret diary"})
    server.request("shutdown", None)
    assert "secret" not in start_server.log.read_text()
    start_server.log.write_text("")


def test_the_word_being_typed_is_not_flagged_until_it_is_left(server):
    server.open(URI, "The goverme")
    server.edit(URI, (0, 11), (0, 11), "n")
    assert server.settled(URI) == []
    server.edit(URI, (0, 12), (0, 12), " ")
    assert [found["code"] for found in server.settled(URI)] == ["spelling"]


def test_typing_comes_before_the_backlog_and_only_the_nearest_500_are_sent(start_server):
    server = start_server(capabilities={"window": {"workDoneProgress": True}})
    server.open(URI, "\n\n".join(f"We must address problem {n}." for n in range(2500)))
    server.diagnostics(URI)
    server.edit(URI, (4998, 0), (4998, 0), "The goverment agrees. ")
    assert (4998, 4, 13) in spans(server.diagnostics(URI))
    assert server.wait_for("wordrung/status", version=2)["busy"]
    last = spans(server.settled(URI))
    assert len(last) == 500 and min(last)[0] > 3900
    server.hover(URI, 0, 9)
    assert spans(server.settled(URI))[0] == (0, 8, 15)
    steps = [params["value"]["kind"] for params in server.received("$/progress")]
    assert (steps[0], steps[-1]) == ("begin", "end")


def test_while_the_model_is_missing_likely_answers_and_the_user_is_told(
    start_server, home, monkeypatch
):
    next(home.glob("cache/encoder-*")).unlink()
    server = start_server()
    server.open(URI, "The plan worked.")
    assert "commonest sense" in server.wait_for("window/showMessage")["message"]
    server.settled(URI, selector="encoder")
    assert server.hover(URI, 0, 10)["contents"]["value"].startswith("**B1**")


BITS = [
    "\n",
    "\n\n",
    ". ",
    " ",
    "Rose ",
    "the plan worked",
    "goverment",
    "```\n",
    "**",
    "good ",
    "# ",
    '"',
]


def test_after_any_edits_the_results_are_those_of_a_fresh_analysis(start_server):
    server = start_server({"target": "A2"})
    places = st.tuples(st.integers(0, 14), st.integers(0, 90))

    @settings(max_examples=40)
    @given(
        st.lists(
            st.tuples(places, st.integers(0, 2), st.integers(0, 30), st.sampled_from(BITS)),
            max_size=8,
        )
    )
    def run(edits):
        text, uri = ESSAY.read_text("utf-8"), f"untitled:{len(server.versions)}"
        server.open(uri, text)
        for start, down, across, inserted in edits:
            end = (start[0] + down, start[1] + across)
            server.edit(uri, start, end, inserted)
            text = text[: offset(text, *start)] + inserted + text[offset(text, *end) :]
        server.edit(uri, (0, 0), (0, 0), "")
        found = [
            (
                text[
                    offset(text, *d["range"]["start"].values()) : offset(
                        text, *d["range"]["end"].values()
                    )
                ],
                d["code"],
                d["message"],
            )
            for d in server.settled(uri)
        ]
        assert sorted(found) == sorted(findings_of(text, format="markdown", target="A2"))
        server.open(f"{uri}-fresh", text)
        server.settled(f"{uri}-fresh")
        assert server.in_lines("semanticTokens/range", uri, 0, 99) == server.in_lines(
            "semanticTokens/range", f"{uri}-fresh", 0, 99
        )
        server.close(uri)
        server.close(f"{uri}-fresh")

    run()


def offset(text, line, column):
    lines = text.split("\n")
    if line >= len(lines):
        return len(text)
    return sum(len(above) + 1 for above in lines[:line]) + min(column, len(lines[line]))
