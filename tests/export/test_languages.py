"""Exports of items that are not in English: fillers, conditions and the pages of a study."""

import csv
import json
import re
import tomllib
from pathlib import Path

import pytest
import tomli_w

from tests.export.banks import read

FAMILY = """
title = "Growth"
language = "{language}"
about = {{ norm = "n", heuristic = "h", control = "c" }}
numbers.start = {{ {span} }}
numbers.rate = {{ values = [10, 20, 30], unit = "%" }}
words.money = "a currency"
units."żuk" = {{ one = "# żuk", few = "# żuki", many = "# żuków", other = "# żuka" }}
trap = {{ key = "start * (1 + rate)^2", lure = "start * (1 + 2 * rate)", unit = "{unit}" }}
stories.one = {{ text.trap = "Ab {{start}} cd {{rate}}?", words.money = "JPY" }}
examples = [{{ numbers = {{ start = 1000, rate = 10 }}, trap = {{ key = 1210, lure = 1200 }} }}]
"""


def generate(run, language, unit, span="from = 8000, to = 40000, step = 5", n=12):
    Path("families").mkdir(exist_ok=True)
    Path("families/growth.toml").write_text(FAMILY.format(language=language, unit=unit, span=span), encoding="utf-8")
    run("generate", "growth", "-n", n, "-o", "items/a.jsonl")
    return read("items/a.jsonl")


@pytest.mark.parametrize(
    ("language", "unit", "shape"),
    [
        ("pl", "PLN", r"\d\d? \d{3}(,\d\d)? zł"),
        ("de", "EUR", r"\d\d?\.\d{3}(,\d\d)? €"),
        ("fr", "EUR", r"\d\d? \d{3}(,\d\d)? €"),
        ("cs", "CZK", r"\d\d? \d{3}(,\d\d)? Kč"),
        ("en", "PLN", r"\d\d?,\d{3}(\.\d\d)? PLN"),
        ("ja", "JPY", r"￥\d\d?,\d{3}"),
        ("ja", "{money}", r"￥\d\d?,\d{3}"),
    ],
)
def test_keys_and_fillers_are_written_alike_in_whole_coins(run, language, unit, shape):
    generate(run, language, unit)
    run("export", "items", "--condition", "choice", "-o", "rows.jsonl")
    rows = read("rows.jsonl")
    assert len(rows) == 12
    assert [choice for row in rows for choice in row["choices"] if not re.fullmatch(shape, choice)] == []


def test_a_filler_has_the_plural_that_its_number_needs(run):
    generate(run, "pl", "żuk", "from = 100, to = 900, step = 100")
    run("export", "items", "--condition", "choice", "-o", "rows.jsonl")
    choices = [choice.rsplit(" ", 1) for row in read("rows.jsonl") for choice in row["choices"]]
    assert len(choices) >= 30
    for digits, word in choices:
        number = int(digits.replace(" ", ""))
        assert word == ("żuki" if number % 10 in (2, 3, 4) and number % 100 not in (12, 13, 14) else "żuków")


def test_english_around_a_question_is_named_until_it_is_translated(run):
    generate(run, "de", "EUR")
    assert "English" not in run("export", "items", "-o", "bare.jsonl").stderr
    assert "cot adds English to items in de" in run("export", "items", "--condition", "cot", "-o", "a.jsonl").stderr
    Path("de.toml").write_text('[conditions.qa]\nprompt = "Frage: {question}\\nAntwort:"\n')
    said = run("export", "items", "--condition", "qa,choice", "--conditions-file", "de.toml", "-o", "b.jsonl").stderr
    assert "qa adds" not in said and "translate its before_options," in said
    assert {row["answer_label"] for row in read("b.jsonl")} == {"Antwort"}


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_an_export_that_is_imported_keeps_its_language_and_values(run, name):
    made = generate(run, "de", "EUR", "from = 8000, to = 9900, step = 100")
    run("export", "items", "-o", name)
    run("import", name, "-o", "back.jsonl")
    kept = [[(one["language"], one["key"], one["lure"]) for one in items] for items in (made, read("back.jsonl"))]
    assert kept[0] == kept[1]


def test_a_spreadsheets_language_column_is_read(run):
    rows = [("Kosten?", "2,50 €", "German"), ("Custo?", "1.050", "PT_br"), ("Cost?", "3", ""), ("Sum?", "4", "C++")]
    lines = (f'{question},"{key}",{language}\n' for question, key, language in rows)
    Path("sheet.csv").write_text("Question,Answer,Language\n" + "".join(lines), encoding="utf-8")
    run("import", "sheet.csv", "-o", "bank.jsonl")
    german, portuguese, _, code = items = read("bank.jsonl")
    assert [one.get("language") for one in items] == ["de", "pt-BR", None, None]
    assert (german["key"]["value"], code["extra"]) == ("2.5", {"Language": "C++"})
    assert "1.050 was read as in English" in portuguese["flags"][0]


def test_a_release_states_its_language(run):
    generate(run, "ja", "JPY", n=2)
    run("release", "items", "-o", "v1", "--version", "1.0.0")
    assert '\nlanguage:\n- "ja"\n' in Path("v1/README.md").read_text("utf-8")
    assert json.loads(Path("v1/croissant.json").read_text("utf-8"))["inLanguage"] == ["ja"]


def translate(run):
    words = tomllib.loads(run("conditions", "--words", "de").stdout)["words"]["de"]
    checks = [{"question": f"Wähle {n}: {{answer}}", "options": ["rot", "blau", "grün", "gelb"]} for n in "ab"]
    german = {name: f"Ü<{name}" for name in words} | {"checks": checks, "yes": "Ja", "no": "Nein"}
    Path("de.toml").write_text(tomli_w.dumps({"words": {"de": german}}), encoding="utf-8")
    return [text for text in words.values() if isinstance(text, str) and " " in text]


@pytest.mark.parametrize("tool", ["jspsych", "qualtrics", "survey"])
def test_a_study_has_no_english_once_its_words_are_given(run, tool):
    generate(run, "de", "EUR")
    command = ["export", "items", "--to", tool, "--attention-checks", 2]
    assert "participants will get English for" in run(*command, "-o", "mixed").stderr
    english = [*translate(run), "Whatever your own taste"]
    assert "English" not in run(*command, "--conditions-file", "de.toml", "-o", "s").stderr
    shown = "".join(
        path.read_text("utf-8") for path in Path("s").rglob("*.*") if path.suffix not in (".json", ".jsonl")
    )
    assert [text for text in english if text in shown] == []
    assert tool != "jspsych" or ('<html lang="de"' in shown and "<title>Ü&lt;title</title>" in shown)


def test_score_knows_the_studys_word_for_yes(run):
    generate(run, "de", "EUR", n=2)
    translate(run)
    run("export", "items", "--to", "survey", "--seen-before", "--conditions-file", "de.toml", "-o", "s")
    with Path("answers.csv").open("w", encoding="utf-8", newline="") as stream:
        answers = [
            ["p", row["id"], row["target"], seen]
            for row, seen in zip(read("s/rows.jsonl"), ["Ja", "Nein"], strict=True)
        ]
        csv.writer(stream).writerows([["participant", "id", "response", "seen before"], *answers])
    run("score", "s", "answers.csv", "-o", "scores.jsonl")
    (scored,) = map(json.loads, Path("scores.jsonl").read_text("utf-8").splitlines())
    assert (scored["outcome"], scored["excluded_replies"]) == ("correct", 1)
