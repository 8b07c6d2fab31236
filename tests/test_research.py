import json
from importlib.util import find_spec
from random import Random

import pytest

from marked import reports, wordrung
from wordrung.models.hub import has_llm_extra
from wordrung.research.levels import folds
from wordrung.research.texts import load_texts

needs_llm = pytest.mark.skipif(not has_llm_extra(), reason="needs the llm extra")

EASY = [
    "I like my dog.",
    "We work in a shop.",
    "My mum is nice.",
    "The cat is big.",
    "It is a good day.",
    "I go to school by bus.",
    "She has two red bags.",
    "We play in the park.",
]
HARD = [
    "Nevertheless, considerable uncertainty surrounds the proposed legislation.",
    "The works of earlier painters profoundly influenced subsequent generations.",
    "Sustainable development requires substantial and consistent investment.",
    "Critics have consistently undermined the credibility of this approach.",
    "Economic inequality inevitably generates widespread resentment.",
    "The committee reluctantly acknowledged its fundamental weaknesses.",
]
GERMAN = (
    "Liebe Anna, wie geht es dir? Ich wohne jetzt in Berlin und ich habe eine neue Wohnung. Sie ist "
    "klein aber schön. Am Samstag mache ich eine Party. Kommst du auch? Viele Grüße, Maria"
)


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture
def labelled(tmp_path):
    random = Random(0)
    records = [
        {"lang": "en", "cefr_level": label, "text": " ".join(random.choices(pool, k=7))}
        for label, pool in (("a2", EASY), ("C1+", HARD))
        for _ in range(15)
    ]
    return write(
        tmp_path / "texts.jsonl",
        records + [{"cefr_level": label, "text": "No."} for label in ("B", "NA", "")],
    )


def tables(*arguments):
    return [
        json.loads(line) for line in wordrung("evaluate", *arguments, "--json").stdout.splitlines()
    ]


def test_copies_do_not_cross_a_split(tmp_path):
    records = [
        {"lang": "en", "cefr_level": f"A{n % 2 + 1}", "text": text}
        for n in range(20)
        for text in (f"Text {n}.", f"text  {n}")
    ]
    texts, _ = load_texts([write(tmp_path / "a.jsonl", records)])
    found = folds([text.group for text in texts]).tolist()
    assert found[::2] == found[1::2] and len(set(found)) == 5


def test_evaluate_texts_reports_baselines_and_what_was_left_out(labelled):
    summary, confusions = tables("texts", labelled)
    _, count, f1, kappa, _, majority = summary["rows"][0]
    assert (count, f1, kappa) == (30, 100, 1) and majority < 60
    assert "3 left out" in summary["note"] and confusions["rows"][1][2] == 15


@pytest.mark.parametrize(
    "options",
    [
        ["--classifier", "logistic"],
        ["--classifier", "forest"],
        pytest.param(
            ["--pipeline", "en_core_web_sm"],
            marks=[
                pytest.mark.extras,
                pytest.mark.skipif(not find_spec("en_core_web_sm"), reason="needs a pipeline"),
            ],
        ),
        pytest.param(
            [
                "--method",
                "encoder",
                "--model",
                "sentence-transformers/all-MiniLM-L6-v2",
                "--epochs",
                5,
                "--rate",
                2e-4,
            ],
            marks=[pytest.mark.extras, needs_llm],
        ),
    ],
)
def test_a_trained_estimator_is_data_that_check_can_use(labelled, tmp_path, options):
    wordrung("train", labelled, "-o", tmp_path / "mine", *options)
    assert {path.suffix for path in (tmp_path / "mine").iterdir()} <= {
        ".json",
        ".safetensors",
        ".txt",
    }
    for name, pool in (("easy.txt", EASY), ("hard.txt", HARD)):
        (tmp_path / name).write_text(" ".join(pool))
    easy, hard = reports("easy.txt", "hard.txt", "--estimator", "mine", cwd=tmp_path)
    assert (easy["estimate"]["level"], hard["estimate"]["level"]) == ("A2", "C1")
    assert "only A2 to C1" in easy["notices"][0]


@pytest.mark.extras
@needs_llm
def test_prompting_with_a_real_model(labelled):
    options = ["--method", "prompt", "--folds", 1, "--model", "HuggingFaceTB/SmolLM2-135M-Instruct"]
    _, confusions = tables("texts", labelled, *options)
    assert sum(count for row in confusions["rows"] for count in row[1:]) == 6


def test_german_is_detected_and_the_report_says_what_is_known(tmp_path, server):
    (tmp_path / "a.txt").write_text(GERMAN, "utf-8")
    [report] = reports(tmp_path / "a.txt")
    assert report["lang"] == "de" and report["estimate"]["level"] in ("A1", "A2")
    assert "German writing has seen only A1 to C1" in report["notices"][0]
    server.open("untitled:1", GERMAN)
    assert [
        found["message"]
        for found in server.settled("untitled:1", estimate=report["estimate"]["label"])
    ] == report["notices"]


def test_evaluate_words(tmp_path):
    words = [
        {"start": 9, "level": "B1", "ambiguous": True},
        {"start": 4, "level": "C2", "ambiguous": False},
    ]
    path = write(tmp_path / "a.jsonl", [{"text": "The plan worked.", "words": words}])
    assert tables("words", path)[0]["rows"][0] == ["encoder", 100, 0, 50]
    assert tables("words", path, "--selector", "likely")[0]["rows"][0] == ["likely", 0, 0, 0]


@pytest.mark.extras
@pytest.mark.skipif(not find_spec("en_core_web_sm"), reason="needs a pipeline")
def test_the_pos_selector_gives_the_lowest_level_for_the_tag(tmp_path):
    (tmp_path / "a.txt").write_text("They will book the plan that worked.")
    words = reports(tmp_path / "a.txt", "--selector", "pos")[0]["words"]
    assert (words[2]["pos"], words[6]["pos"], words[6]["level"]) == ("verb", "verb", "A1")


def test_evaluate_essays_senses_and_consistency(labelled, tmp_path):
    assert tables("essays", labelled, "--plot", tmp_path / "plot.png")[0]["rows"][0][1] > 0.9
    assert (tmp_path / "plot.png").stat().st_size > 10_000
    ours, chance = tables("senses", "--headwords", 10)[0]["rows"]
    assert all(score > luck for score, luck in zip(ours[1:], chance[1:], strict=True))
    work = tables("consistency", labelled, "--word", "work")[0]["rows"]
    assert [(row[0], row[-1]) for row in work] == [("A1", 100), ("B2", 100)]


def test_evaluate_cohesion(tmp_path):
    random = Random(0)
    native, learner = (
        write(
            tmp_path / name,
            [
                {
                    "text": " ".join(
                        random.choices([s[:-1] + " and " + s.lower() for s in pool], k=25)
                    )
                }
                for _ in range(10)
            ],
        )
        for name, pool in (("native.jsonl", HARD), ("learner.jsonl", EASY))
    )
    separation, advice = tables("cohesion", native, learner)
    assert separation["rows"][-1] == ["All", 1] and advice["rows"][0][0] > 50
