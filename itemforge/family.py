"""All that a family written in Python needs. These names are public."""

from itemforge.bank.item import Answer, Response, Role
from itemforge.bank.numbers import number_text
from itemforge.english.phrasing import amount, answer, money, percent
from itemforge.generators.family import Axis, PythonFamily, Version, Word, which
from itemforge.generators.story import Story

__all__ = [
    "Answer",
    "Axis",
    "PythonFamily",
    "Response",
    "Role",
    "Story",
    "Version",
    "Word",
    "amount",
    "answer",
    "money",
    "number_text",
    "percent",
    "which",
]
