import pytest

from itemforge.bank.workspace import read_table
from itemforge.errors import ItemforgeError

DOTS, DIGITS = "a." * 40, "9" * 101


def table_of(text, folder):
    (folder / "file.toml").write_bytes(text.encode())
    return read_table(folder / "file.toml")


@pytest.mark.parametrize("text", ['```toml\na = 1\nb = "x\xa0y"\n```\n', 'a =\xa01\rb = "x\xa0y"\r'])
def test_pasted_text_is_read(text, tmp_path):
    assert table_of(text, tmp_path) == {"a": 1, "b": "x\xa0y"}


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_strings_and_comments_are_left_alone(quote, tmp_path):
    value = f"{DOTS} {DIGITS}" + "\n```\n" * (len(quote) == 3)
    assert table_of(f"# it's {DOTS}\na = {quote}{value}{quote}", tmp_path) == {"a": value}


def test_what_is_at_the_limits_is_read(tmp_path):
    assert table_of(f"a = {'[' * 31}{']' * 31}\nb = {DIGITS[1:]}", tmp_path)["b"] == 10**100 - 1


@pytest.mark.parametrize("text", [f"{DOTS}a = 1", f"a = {'[' * 32}{']' * 32}", f"a = {DIGITS}", f"a = 0x{DIGITS}"])
def test_what_is_past_them_is_refused(text, tmp_path):
    with pytest.raises(ItemforgeError, match="the limit of"):
        table_of(text, tmp_path)
