"""The recipes. Each gives an item's structure and its right answer, and says nothing of the tempting one."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from itemforge.errors import unknown_name

INSTRUCTIONS = (
    "You will write new questions, each from a short recipe. Use your own words, topics and numbers, and copy nothing "
    "from a book, a website or a chatbot.",
    "Your question is checked as you type. Please do not discuss the questions with anyone.",
)


class Field(NamedTuple):
    name: str
    label: str


class Recipe(NamedTuple):
    name: str
    title: str
    family: str  # never shown
    steps: tuple[str, ...]
    fields: tuple[Field, ...] = (
        Field("question", "Question"),
        Field("answer", "Its answer"),
        Field("formula", "Its formula"),
    )
    asks: str = ""  # to finish "this recipe asks ..."
    answer: Callable[..., Fraction] | None = None  # from the numbers that the reader finds in the question

    @property
    def note(self) -> str:
        """What an item's origin says of it."""
        return f"Written from the recipe {self.name}."

    @property
    def text(self) -> str:
        return "\n".join([f"{self.title}:", *self.steps])


RECIPES = (
    Recipe(
        "two-amounts",
        "Two amounts",
        "crt1",
        (
            "Name two things. Give their total price, weight or length (2 to 2,000), and how much more one is than "
            "the other (over half the total). Ask for the smaller.",
            "The answer is half of what is left when the difference is taken from the total.",
        ),
        asks="for the smaller of two amounts, from their total and their difference",
        answer=lambda total, difference: (total - difference) / 2,
    ),
    Recipe(
        "work-and-time",
        "Work and time",
        "crt2",
        (
            "Say how long some workers or machines take for some things, with one number (3 to 12) for all three. "
            "Then ask how long a larger number of them take for that larger number of things.",
            "They work side by side, so the answer is the time that one takes for one thing.",
        ),
        asks="how long more workers take for as many more things",
        answer=lambda workers, time, things, more_workers, more_things: time,
    ),
    Recipe(
        "growth",
        "Growth",
        "crt3",
        (
            "Describe something whose total size doubles every hour, day, week or month. Say how long it takes to "
            "fill a space (an even number, 6 to 30). Ask how long it takes to fill half of that space.",
            "The answer is one doubling before the space is full.",
        ),
        asks="when something that doubles fills half of its space",
        answer=lambda factor, period, full, periods_back: full - period,
    ),
    Recipe(
        "changed-detail",
        "A changed detail",
        "illusion",
        (
            "Write a question on a fact that nearly everyone knows, with a short answer. Pick a name or term in it "
            "that is not what the question asks for, and give a similar one that would make it untrue.",
        ),
        (
            Field("question", "Question"),
            Field("answer", "Its answer"),
            Field("term", "Term in it"),
            Field("replacement", "Similar term"),
            Field("source", "Fact's source"),
        ),
    ),
)


def get_recipe(name: str) -> Recipe:
    for recipe in RECIPES:
        if recipe.name == name:
            return recipe
    raise unknown_name("recipe", name, (recipe.name for recipe in RECIPES))
