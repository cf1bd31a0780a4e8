"""Replies to items in other languages, units and currencies, from the item through its exported row."""

import msgspec
import pytest

from itemforge.authoring.review_log.answers import match
from itemforge.authoring.review_log.assignment import slot_of
from itemforge.bank.item import Answer, Item, Response
from itemforge.evaluation.conditions.condition import Condition
from itemforge.evaluation.conditions.prompts import Prompter
from itemforge.evaluation.harness import grade
from itemforge.evaluation.row import Row
from itemforge.evaluation.scoring import judge
from itemforge.generators.library import Library


def item_of(language, unit, key, lure, **fields):
    answers = {"key": Answer(*key, unit), "lure": Answer(*lure, unit)} if key else {}
    question = "What does it come to in the end?" if language == "en" else "Ile?"
    return Item(
        format=1, id="i", family="f", role="trap", set="s", question=question, language=language, **answers, **fields
    )


def row_of(item, **condition):
    return next(Prompter({"c": Condition(**condition)}, 0, Library()).rows(item, key_status="", review=""))


ITEMS = {
    "pl": item_of("pl", "PLN", ("19 440 zł", "19440"), ("18 900,50 zł", "18900.5")),
    "de": item_of("de", "EUR", ("29.645 €", "29645"), ("29.400 €", "29400")),
    "fr": item_of("fr", "%", ("12,5 %", "12.5"), ("etwa 15 %", "15")),
    "ja": item_of("ja", "JPY", ("￥21,150", "21150"), ("￥17,000", "17000")),
    "cs": item_of("cs", "CZK", ("-46 585 Kč", "-46585"), ("46 585 Kč", "46585")),
    "days": item_of("de", "day", ("14 Tage", "14"), ("1 Tag", "1")),
    "kg": item_of("de", "kilogram", ("1.250 kg", "1250"), ("2,5 kg", "2.5")),
    "own": item_of("pl", "żuk", ("22 żuki", "22"), ("5 żuków", "5")),
    "en": item_of("en", "zorb", ("₴1,250 a m²", "1250"), ("₴40 a m²", "40")),
}
REPLIES = {
    "pl": {
        "correct": ["19440", "19440 zł", "#### 19440", "19 440,00 PLN", "19\xa0440 złotych.", "19,440", "19.440 zł",
                    "Liczymy 18 000 · 1,08.\n#### 19 440 zł", r"\boxed{19440}",
                    "Interest is added twice, so the answer is 19 440 zł."],
        "intuitive": ["18900.5", "18 900,50 zł", "Answer: 18900,5"],
        "atypical": ["-19 440 zł", "−19440", "1944", "19,44 zł", "$19440", "119 440 zł"],
        "unclear": ["Nie: 19440", "nie 19 440 zł", "19 440 tys. zł", "19440 groszy", "> 19 440 zł", "19440 lub 18900,5",
                    "Odpowiedź: 19440"],
        "no-answer": [""],
    },
    "de": {"correct": ["29645", "29.645", "29645 Euro", "€29,645", "29.645,00 €"], "intuitive": ["29.400"],
           "atypical": ["29,65 €", "29.646"], "unclear": ["29.645 Mio. €"]},
    "fr": {"correct": ["12,5", "12.5%", "12,5\u202f%", "12,5 pour cent"], "atypical": ["125 %"], "unclear": ["15,2 %"]},
    "ja": {"correct": ["21150", "21,150円", "¥21150", "２１１５０円"], "intuitive": ["17000 円"],
           "atypical": ["-￥21,150"],
           "unclear": ["21150万円", "21150円ではない"]},
    "cs": {"correct": ["-46585", "−46 585 Kč"], "intuitive": ["46 585 Kč", "46585 CZK"]},
    "days": {"correct": ["14", "14 Tagen", "2 Wochen", "14 days"], "intuitive": ["1 Tag", "24 Stunden"],
             "atypical": ["14 Wochen"], "unclear": ["14 Nächte"]},
    "kg": {"correct": ["1250", "1.250 kg", "1,25 Tonnen"], "atypical": ["3.000 kg"], "unclear": ["1,250", "2.500 kg"]},
    "own": {"correct": ["22", "22 żuki."], "intuitive": ["5 żuków"], "atypical": ["-22 żuki"],
            "unclear": ["22 tuziny"]},
    "en": {"correct": ["1250", "₴1,250", "The answer is ₴1250 a m²."], "intuitive": ["₴40"], "atypical": ["-₴1,250"]},
}  # fmt: skip
CASES = [(name, reply, outcome) for name in REPLIES for outcome, replies in REPLIES[name].items() for reply in replies]


@pytest.mark.parametrize(("name", "reply", "outcome"), CASES)
def test_score_harness_and_review_read_an_amount_alike(name, reply, outcome):
    row = row_of(ITEMS[name])
    assert judge(row, reply).outcome == outcome
    assert grade(msgspec.to_builtins(row), reply)[0]["accuracy"] == (outcome == "correct")
    assert match(reply, (), slot_of(ITEMS[name])) == {"correct": "key", "intuitive": "lure"}.get(outcome, "other")


def test_what_is_extracted_is_the_exact_value_or_nothing():
    assert judge(row_of(ITEMS["de"]), "29.645 €").extracted == "29645"
    assert judge(row_of(ITEMS["days"]), "3 Wochen").extracted == "21"
    assert judge(row_of(ITEMS["kg"]), "3.000 kg").extracted == ""


def test_a_stored_value_that_misreads_its_text_is_not_trusted():
    assert row_of(item_of("de", "EUR", ("1.250 €", "1.25"), ("900 €", "900"))).values == ()


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("19 440 zł", "Answer: 19 440 zł", ["-19 440 zł", "−19 440 zł", "<19 440 zł", "19.440 zł", "0,19 440 zł"]),
        ("-5 żuków", "It is −5 żuków", ["5 żuków"]),
        ("1,5 Kč", "It is 1,5 Kč", ["1/5 Kč", "1 5 Kč"]),
        ("C++", "It is C++.", ["It is C#.", "It is C."]),
        ("blood group AB", "It is blood group AB - the rarest.", ["blood group AB+"]),
    ],
)
def test_words_are_not_the_same_without_their_marks(key, right, wrong):
    row = Row(id="old", target=key, intuitive="Paris")
    assert judge(row, right).outcome == "correct"
    assert [reply for reply in wrong if judge(row, reply).outcome == "correct"] == []


def test_the_label_that_ends_the_prompt_announces_an_answer():
    row = row_of(ITEMS["pl"], prompt="Pytanie: {question}\nOdpowiedź:")
    assert judge(row, "Odpowiedź: 19 440 zł").outcome == "correct"
    assert judge(row, "Liczymy 18 000 · 1,05.\n**Odpowiedź:** 18 900,50 zł").outcome == "intuitive"
    assert judge(row, "Nie: 19 440 zł").outcome == judge(row, "Błędna odpowiedź: 19 440 zł").outcome == "unclear"
    assert judge(row_of(ITEMS["ja"], answer_label="答え"), "答え：21,150円").outcome == "correct"


@pytest.mark.parametrize(
    ("reply", "letter"),
    [
        ("29645", "B"),
        ("29.400", "A"),
        ("(A)", "A"),
        ("(B) 29.645 €\n\nDenn die Zinsen wachsen mit.", "B"),
        ("nicht 29645", ""),
        ("kein 29.645 €", ""),
        ("Answer: nicht 29.645 €", ""),
        ("Answer: 29.645 € oder mehr", ""),
    ],
)
def test_an_option_is_chosen_by_its_amount(reply, letter):
    row = Row(id="r", language="de", question="Wie viel?", choices=("29.400 €", "29.645 €"), target="B")
    assert judge(row, reply).extracted == letter


@pytest.mark.parametrize(
    ("language", "unit", "reply", "value"),
    [
        ("pl", "PLN", "1 250,50 zł", "1250.5"),
        ("de", "EUR", "1.250 Euro", "1250"),
        ("ja", "JPY", "1,250円", "1250"),
        ("de", "day", "2 Wochen", "14"),
        ("de", "kilogram", "1.250", ""),
        ("pl", "PLN", "5 tys. zł", ""),
        ("pl", "PLN", "-5 zł", ""),
        ("de", "EUR", "keine 500 €", ""),
        ("ja", "kilometre", "5キロメートル以上", ""),
        ("en", "PLN", "PLN 1,250", "1250"),
    ],
)
def test_the_answer_to_a_pair(language, unit, reply, value):
    item = item_of(language, unit, None, None, pull=Answer("higher"), response=Response("price", unit))
    assert judge(row_of(item), reply).extracted == value
