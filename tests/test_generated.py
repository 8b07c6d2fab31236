import generate


def test_the_manifest_and_the_manual_follow_the_settings():
    assert generate.MANIFEST.read_text("utf-8") == generate.manifest(), "run scripts/generate.py"
    assert generate.MANUAL.read_text("utf-8") == generate.manual(), "run scripts/generate.py"
