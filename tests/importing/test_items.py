"""Ids, derived answers, faults and round trips."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from itemforge.authoring.importing import derivation
from itemforge.bank.item import Answer
from tests.making import items_of, write_bank

TRAP = "A cap and a pin cost $26 together. The cap costs $20 more than the pin. How much does the pin cost?"
CONTROL = "A cap and a pin cost $26 together. The cap costs $20. How much does the pin cost?"


def test_ids_are_kept_unique_and_stable(imported):
    rows = [
        {"id": i, "question": q} for i, q in [("a", "One?"), ("a", "Two?"), ("a~2", "Six?"), ("", "Ten?"), ("", "Ten?")]
    ]
    ids = [item.id for item in imported(rows)]
    assert ids == ["a", "a~3", "a~2", ids[3], f"{ids[3]}~2"]
    assert imported([{"question": "New?"}, {"question": "Ten?"}], name="other.jsonl")[1].id == ids[3]


def test_a_missing_key_is_derived_and_marked(imported, faults):
    (item,) = imported(TRAP, name="in.txt")
    assert (item.family, item.key.value, item.lure.value) == ("crt1", "3", "6")
    assert item.origin.derived == ("key", "lure", "family")
    assert faults() == []


def test_a_derived_key_names_its_option(imported):
    (item,) = imported([{"question": TRAP, "options": ["$6", "300 cents", "$20"]}])
    assert (item.key, item.lure) == (Answer("300 cents", option=1), Answer("$6", option=0))


def test_a_given_key_is_never_overwritten(imported, faults):
    (item,) = imported([{"question": TRAP, "answer": 6}])
    assert (item.key.text, item.lure, faults()) == ("6", None, [(1, "wrong-key")])


def test_a_lone_control_is_no_trap_of_its_family_and_no_broken_set(imported, faults):
    (item,) = imported([{"question": CONTROL}])
    assert (item.family, item.key.value, item.lure, faults()) == ("crt1-control", "6", None, [])


def test_roles_and_sets_are_taken_from_columns(imported, faults):
    items = imported([{"question": q, "role": r, "set": "s"} for q, r in [(TRAP, "Trap"), (CONTROL, "control")]])
    assert [(item.family, item.role, item.set) for item in items] == [("crt1", "trap", "s"), ("crt1", "control", "s")]
    assert faults() == []


def test_type_is_a_hint_only_beside_crt_questions(imported):
    odd = {"question": "What then of the widgets?", "type": 2}
    assert [item.family for item in imported([odd, {"question": TRAP, "type": 1}])] == ["crt2", "crt1"]
    assert imported([odd])[0].family == "imported"
    assert imported([odd], "--family", "quiz")[0].family == "quiz"
    assert imported([odd | {"family": "CRT 3"}])[0].family == "crt3"


def test_faulty_items_are_imported_for_validate_to_report(imported, faults):
    text = """question,A,B,C,D,answer
How many legs does an insect have?,6,8,6,12,A
Which of these is a primary colour of light?,green,brown,grey,,D
How many wheels does a sledge have?,None,Two,Four,Six,A
Which genotype is homozygous recessive?,BB,Bb,bb,,C
"""
    assert len(imported(text)) == 4
    assert faults() == [(1, "duplicate-option"), (2, "key-not-an-option")]


def test_a_european_spreadsheet_with_swapped_answers(imported, faults):
    question = (
        "A lamp and a bulb cost €{},00 together. The lamp costs €20,00 more than the bulb. What does the bulb cost?"
    )
    imported(f"Week 2;;\nQuestion;Correct;Intuitive\n{question.format(25)};2,50;5,00\n{question.format(24)};4,00;2,00")
    assert faults() == [(2, "wrong-key")]


@pytest.fixture
def bank(run):
    items = [item for family in ("crt1", "crt3", "sunk-cost", "illusion") for item in items_of(family, 3)]
    items[0].id = "=1+1"
    return items, write_bank("made.jsonl", items)


def test_bank_lines_come_back_unchanged(imported, bank):
    imported(bank[1].read_bytes(), name="in.jsonl")
    assert Path("bank.jsonl").read_bytes() == bank[1].read_bytes()


@pytest.mark.parametrize("kind", ["jsonl", "csv"])
@pytest.mark.parametrize("condition", ["bare", "cot,direct"])
def test_exports_come_back(run, imported, faults, bank, kind, condition):
    def essence(item):
        answers = [answer and (answer.text, answer.aliases) for answer in (item.key, item.lure, item.memorised)]
        return item.id, item.family, item.role, item.set, item.story, item.question, item.options, item.noticed, answers

    export = run("export", bank[1], "--to", kind, "--condition", condition).stdout_bytes
    items = imported(export, name=f"in.{kind}")
    assert list(map(essence, items)) == list(map(essence, bank[0]))
    assert not any(item.extra for item in items)
    assert faults() == []


@pytest.mark.parametrize(
    ("cell", "noticed", "extra"),
    [("Peru; Peruvian", ("Peru", "Peruvian"), {}), ("yes", (), {"noticed": "yes"}), ("40%", (), {"noticed": "40%"})],
)
def test_a_typed_illusion_keeps_the_words_that_show_it_was_noticed(imported, cell, noticed, extra):
    (item,) = imported(f"question,answer,lure,noticed\nWho built Machu Picchu in Chile?,It is in Peru,Incas,{cell}\n")
    assert (item.noticed, item.extra) == (noticed, extra)


def test_options_return_to_their_stored_order(run, imported):
    items = items_of("sunk-cost", 4)
    export = run("export", write_bank("made.jsonl", items), "--condition", "choice-all-orders").stdout.splitlines()
    back = imported("\n".join(reversed(export)), name="in.jsonl")[::-1]
    assert [(item.options, item.key) for item in back] == [(item.options, item.key) for item in items]


def test_standard_input_and_output(run):
    assert '"question":"Who won it?"' in run("import", "-", input="question,answer\nWho won it?,Ann\n").stdout


def test_nothing_is_replaced_unasked(run):
    for name in ("in.csv", "out.jsonl"):
        Path(name).write_text("question\nWhy?")
    assert "--force" in run("import", "in.csv", "-o", "out.jsonl", status=2).stderr
    assert "being imported" in run("import", "out.jsonl", "-o", "out.jsonl", "--force", status=2).stderr
    run("import", "in.csv", "-o", "in.csv", "--force", status=2)
    assert Path("in.csv").read_text() == Path("out.jsonl").read_text() == "question\nWhy?"


def test_family_crt_leaves_the_type_to_the_question(imported):
    items = imported(f"{TRAP}\nHow many are left?", "--family", "crt", name="in.txt")
    assert [item.family for item in items] == ["crt1", "crt"]


def test_a_known_family_may_be_spelt_freely(imported):
    assert imported("Go on or stop?", "--family", "Sunk cost", name="in.txt")[0].family == "sunk-cost"


def test_only_a_workbook_has_sheets(imported):
    assert imported(TRAP, "--sheet", "Week 2", status=2) == [] and "not a workbook" in imported.said


def test_no_key_is_filled_in_from_an_assumption(imported, monkeypatch):
    assumed = replace(derivation.prose.read(TRAP), assumption="Assumes that nothing else was bought.")
    monkeypatch.setattr(derivation.prose, "read", lambda question: assumed)
    (item,) = imported(TRAP, name="in.txt")
    assert (item.key, item.lure, item.family) == (None, None, "crt1")


def test_a_formula_column_keeps_a_mistyped_formula(imported):
    formulas = ["cap + pin = 26; cap - pin = 20; ask pin", "(26 - 20) / 2", "(26 - 20 / 2", ""]
    items = imported([{"question": f"{TRAP} ({n})", "answer": 3, "formula": f} for n, f in enumerate(formulas)])
    assert [item.formula for item in items] == formulas
    assert imported([{"question": TRAP, "Equation": "6 / 2"}], "--map", "formula=Equation")[0].formula == "6 / 2"


@pytest.mark.parametrize("cell", ["H2O", "C6H12O6", r"\\frac{a}{b}", "=SUM(A1:A3)", "divide(1, 2)", "E = m * c^2"])
def test_formulas_of_another_kind_stay_an_extra_column(imported, cell):
    (item,) = imported([{"question": "What is it?", "answer": "water", "formula": cell}])
    assert (item.formula, item.extra) == ("", {"formula": cell})
