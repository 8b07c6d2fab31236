URI = "untitled:Untitled-1"


def hover(server, text, column):
    server.open(URI, text)
    server.settled(URI)
    return server.hover(URI, 0, column)


def colours(server):
    data = server.request("textDocument/semanticTokens/full", {"textDocument": {"uri": URI}})[
        "data"
    ]
    legend = server.initialized["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"]
    return [(*data[at : at + 3], legend[data[at + 3]]) for at in range(0, len(data), 5)]


def test_the_hover_explains_the_sense_and_lists_the_others(server):
    text = hover(server, "The plan worked.", 10)["contents"]["value"]
    assert text.startswith("**B1** · **work**")
    assert all(
        part in text for part in ("plan **worked**", "Grammar:", "Often:", "Other senses", "(A1)")
    )


def test_a_phrase_is_explained_as_one_unit(server):
    found = hover(server, "She gave the idea up.", 19)
    assert "**give up**" in found["contents"]["value"]
    assert (found["range"]["start"]["character"], found["range"]["end"]["character"]) == (4, 20)


def test_the_hover_says_when_it_is_unsure_or_estimating(server):
    assert "Unsure" in hover(server, "Draft", 1)["contents"]["value"]
    assert "estimated" in hover(server, "An obstreperous dog.", 5)["contents"]["value"]


def test_a_pupils_text_stays_text(server):
    server.open(URI, "See http://a.test/![x]<img>*a", "plaintext")
    server.settled(URI)
    assert r"\!\[x\]\<img\>\*a" in server.hover(URI, 0, 8)["contents"]["value"]


def test_colours_change_with_the_meaning_and_the_settings(server):
    server.open(URI, "The plan worked.")
    server.settled(URI)
    assert colours(server) == [(0, 9, 6, "levelB1")]
    server.edit(URI, (0, 0), (0, 16), "My dad worked at the hospital.")
    assert colours(server) == []
    server.command("configure", URI, {"colours": "all", "labels": True})
    assert [colour[3] for colour in colours(server)] == ["levelA1"] * 6
    assert server.in_lines("inlayHint", URI, 0, 1)[1]["position"]["character"] == 6
