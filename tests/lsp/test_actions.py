import csv

import pytest

from lsp_client import ResponseError
from marked import reports

URI = "untitled:Untitled-1"


def action(server, column, title):
    return next(a for a in server.actions(URI, 0, column) if title in a["title"])


def run(server, column, title):
    command = action(server, column, title)["command"]
    server.request(
        "workspace/executeCommand", {key: command[key] for key in ("command", "arguments")}
    )


def opened(server, text):
    server.open(URI, text)
    server.settled(URI)
    return server


def edits(found):
    return [
        (e["range"]["start"]["character"], e["range"]["end"]["character"], e["newText"])
        for e in found["edit"]["changes"][URI]
    ]


def test_a_fix_is_one_edit_with_the_article_mended(server):
    opened(server, "It is a importent day.")
    assert edits(action(server, 9, "Change to")) == [(6, 7, "an"), (8, 17, "important")]


def test_a_chosen_sense_outlasts_a_restart_and_reaches_the_command_line(start_server, tmp_path):
    run(opened(start_server(), "The plan worked."), 10, "I meant “work” (A2)")
    again = opened(start_server(), "Hello there. The plan worked.")
    assert again.hover(URI, 0, 23)["contents"]["value"].startswith("**A2**")
    (tmp_path / "a.txt").write_text("The plan worked.")
    assert reports(tmp_path / "a.txt")[0]["words"][2]["level"] == "A2"


def test_this_is_a_name(server):
    run(opened(server, "Courage is my dog."), 1, "This is a name")
    assert "taken to be a name" in server.hover(URI, 0, 1)["contents"]["value"]


def test_my_class_knows_this_word(start_server):
    server = opened(start_server({"mode": "reading"}), "We must address the problem.")
    run(server, 9, "My class knows")
    assert server.settled(URI, coverage=1.0) == []


def test_stop_suggesting(start_server):
    server = opened(start_server({"target": "B2"}), "It is an important change.")
    run(server, 10, "Stop suggesting")
    assert not any("edit" in found for found in server.actions(URI, 0, 10))


def test_a_quotation_is_glossed_and_not_changed(start_server):
    server = opened(start_server({"mode": "reading", "target": "A2"}), 'He said "we purchased it".')
    [fix] = [found for found in server.actions(URI, 0, 13) if "edit" in found]
    assert edits(fix) == [(21, 21, " [buy]")]


def test_a_broken_file_gets_a_message_and_is_never_overwritten(start_server, home):
    (home / "overrides.json").write_text('{"names": ["rose",]')
    server = opened(start_server(), "Courage is my dog.")
    assert "overrides.json" in server.received("window/showMessage")[0]["message"]
    with pytest.raises(ResponseError, match="left as it is"):
        run(server, 1, "This is a name")
    assert (home / "overrides.json").read_text() == '{"names": ["rose",]'


def test_saved_words_are_listed_exported_and_forgotten(server, tmp_path):
    run(opened(server, "=Plan <b> worked well."), 11, "Save “work”")
    [saved] = server.command("savedWords")
    assert saved["headword"] == "work" and len(saved["sentences"]) == 1
    server.command("exportWords", str(tmp_path / "words.csv"))
    [row] = csv.DictReader((tmp_path / "words.csv").read_text("utf-8-sig").splitlines())
    assert row["my sentence"].startswith("'=Plan")
    server.command("exportWords", str(tmp_path / "anki.txt"))
    assert "<b>work</b> (verb)<br>=Plan" in (tmp_path / "anki.txt").read_text("utf-8")
    server.command("forgetWord", saved["sense"])
    assert server.command("savedWords") == []


def test_look_up(server):
    assert "/wərk/" in server.command("lookUp", "worked")
    with pytest.raises(ResponseError, match="not in the lexicon"):
        server.command("lookUp", "zzzq")
