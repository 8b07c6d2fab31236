import json
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from marked import ESSAY, reports
from wordrung import home as places
from wordrung.errors import WordrungError
from wordrung.userdata import overrides, saved


def test_a_corrupt_cache_is_made_again(home):
    expected = reports(ESSAY)
    for path in (home / "cache").iterdir():
        start = path.read_bytes()[:100_000]
        path.unlink()
        path.write_bytes(start)
    assert reports(ESSAY) == expected


def test_a_home_that_cannot_be_written_gets_a_passing_cache(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("WORDRUNG_HOME", str(tmp_path / "file/home"))
    places.cached_file("a").write_text("kept")
    assert places.cached_file("a").read_text() == "kept"
    assert overrides.load_overrides().names == frozenset()
    with pytest.raises(WordrungError, match="cannot be written"):
        overrides.add_to("names", "rose")


def test_a_full_disk_leaves_the_old_file_whole(home, monkeypatch):
    overrides.add_to("names", "rose")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(WordrungError, match="No space left"):
        overrides.add_to("names", "bill")
    assert overrides.load_overrides().names == {"rose"}
    assert not list(home.glob(".partial*"))


def test_two_editors_at_once_lose_nothing():
    names = [f"name{n}" for n in range(40)]
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        list(pool.map(overrides.add_to, ["names"] * len(names), names))
    assert overrides.load_overrides().names == set(names)


def test_files_of_version_1_open_and_newer_ones_are_left_alone(home):
    (home / "overrides.json").write_text(
        '{"version": 1, "senses": {"a [b]": "b|noun|B"}, "names": ["Rose"], "known": ["k"], "muted": ["m"]}'
    )
    word = {
        "sense": "cat|noun|ANIMAL",
        "headword": "cat",
        "pos": "noun",
        "level": "A1",
        "definition": "a pet",
        "example": "",
        "sentences": ["My cat."],
        "saved": "2027-01-01",
    }
    (home / "words.json").write_text(json.dumps({"version": 1, "words": [word]}))
    assert overrides.load_overrides() == overrides.Overrides(
        {"a [b]": "b|noun|B"}, {"rose"}, {"k"}, {"m"}
    )
    assert saved.saved_words()[0].sentences == ("My cat.",)
    (home / "words.json").write_text('{"version": 2}')
    with pytest.raises(WordrungError, match="newer Wordrung"):
        saved.forget_word("cat|noun|ANIMAL")


def test_an_override_follows_a_sense_that_has_been_renamed(home, monkeypatch):
    monkeypatch.setattr(overrides, "successors", lambda: {"old|noun|A": "new|noun|A"})
    overrides.add_to("muted", "old|noun|A")
    assert overrides.load_overrides().muted == {"new|noun|A"}
