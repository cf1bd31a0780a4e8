"""Which option a key names, and which column gives which field."""

import pytest

COLOURS = ["red", "green", "blue"]


def rows(keys, options=COLOURS):
    return [{"question": f"Which is number {n}?", "choices": options, "answer": key} for n, key in enumerate(keys)]


def places(items):
    return [item.position(item.key) for item in items]


@pytest.mark.parametrize(
    ("keys", "options", "expected"),
    [
        ([1, 0, 2], COLOURS, [1, 0, 2]),
        (["1", "3", "2"], COLOURS, [0, 2, 1]),
        ([1.0, 3.0], COLOURS, [0, 2]),
        ([0, 0, 0, 0, 3], COLOURS, [0, 0, 0, 0, None]),
        (["A", "blue", "b", "D"], COLOURS, [0, 2, 1, None]),
        (["2", "1", "7"], ["7", "2", "1"], [1, 2, 0]),
        ([0, 1, 2], ["2", "0", "1"], [0, 1, 2]),
        (["20", "30", "10", "2"], ["10", "20", "30"], [1, 2, 0, None]),
        (["O", "A", "AB"], ["B", "A", "O", "AB"], [2, 1, 3]),
        (["C", "A", "D"], ["B", "A", "O", "AB"], [2, 0, 3]),
        (["$5"], ["$5.00", "$6.00"], [0]),
        (["B) red"], COLOURS, [None]),
        ([["A", "C"]], COLOURS, [None]),
    ],
)
def test_the_whole_file_settles_how_keys_name_options(imported, keys, options, expected):
    assert places(imported(rows(keys, options))) == expected


@pytest.mark.parametrize("keys", [[1, 2, 1], [0, 3]])
def test_counting_that_cannot_be_told_asks_for_a_flag(imported, keys):
    assert imported(rows(keys), status=2) == []
    assert "--keys from-0 or --keys from-1" in imported.said


def test_the_flag_settles_it(imported):
    assert places(imported(rows([1, 2]), "--keys", "from-0")) == [1, 2]
    assert places(imported(rows([1, 2]), "--keys", "from-1")) == [0, 1]


def test_an_empty_option_does_not_shift_the_letters(imported):
    (item,) = imported("question,A,B,C,answer\nWhich is the sky?,red,,blue,C\n")
    assert (item.options, item.key.text) == (("red", "blue"), "blue")
    assert imported("question,option1,option2,option3,answer\nWhich is the sky?,red,,blue,3\n")[0].key.text == "blue"


def test_a_column_of_corrections_is_not_the_key(imported):
    items = imported("question,answer,correct_answer\nWho won it?,Ann,\nWho lost it?,Bo,Cy\nWho drew it?,Di,\n")
    assert [item.key.text for item in items] == ["Ann", "Bo", "Di"]


FOREIGN = "Nr;Aufgabe;Eins;Zwei;Richtig\n7;Welche Farbe hat das Gras?;rot;grün;2\n"


def test_unknown_names_are_listed_and_not_imported_as_an_item(imported):
    imported(FOREIGN, status=2)
    assert "Nr, Aufgabe, Eins, Zwei, Richtig" in imported.said
    assert "--map question=" in imported.said


@pytest.mark.parametrize("names", [("aufgabe", "Eins,Zwei", "Richtig", "Nr"), ("2", "3,4", "5", "1")])
def test_map_by_name_or_number(imported, names):
    flags = [
        f"--map={field}={name}" for field, name in zip(("question", "options", "answer", "id"), names, strict=True)
    ]
    (item,) = imported(FOREIGN, *flags)
    assert (item.id, item.options, item.key.text) == ("7", ("rot", "grün"), "grün")
    assert "question <- Aufgabe" in imported.said


def test_map_overrides_and_switches_off(imported):
    (item,) = imported("question,answer,mine,lure\nWho won it?,Ann,Bo,Cy\n", "--map", "key=mine,lure=")
    assert (item.key.text, item.lure, item.extra) == ("Bo", None, {"answer": "Ann", "lure": "Cy"})


@pytest.mark.parametrize(("flag", "said"), [("key=nope", "no column 'nope'"), ("kee=a", "'key'"), ("key", "FIELD=")])
def test_a_bad_map_is_explained(imported, flag, said):
    imported("question,answer\nWho won it?,Ann\n", "--map", flag, status=2)
    assert said in imported.said
