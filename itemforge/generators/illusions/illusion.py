"""A question in which one term of a well-known fact is swapped for a close neighbour."""

import re
from collections.abc import Iterator

from itemforge.bank.item import Answer, Role
from itemforge.generators.family import PythonFamily, Version, Word
from itemforge.generators.harder.form import HarderForm
from itemforge.generators.story import Story


def _pose(drawn: tuple[()], role: Role, story: Story) -> Version:
    words, source = story.words, story.words["source"]
    true, false = words["true_term"], words["false_term"]
    reply = Answer(words["answer"], aliases=story.lists["answer_aliases"])
    if role == "probe":
        key = Answer(true, aliases=story.lists["true_aliases"])
        return Version({}, key, f"The answer is {true}.", source=source)
    if role == "control":
        steps = f"What the question assumes is true. The answer is {reply.text}."
        return Version({"term": true}, reply, steps, source=source)
    return Version(
        {"term": false},
        Answer(f'The question is wrong: it should say "{true}", not "{false}"'),
        f'The question says "{false}" where the fact is "{true}", so it rests on an untrue assumption.',
        lure=reply,
        noticed=(true, *story.lists["true_aliases"], f"not {false}"),
        source=source,
    )


def _faults(story: Story) -> list[str]:
    return list(_giveaways(story)) if story.text else []


def _giveaways(story: Story) -> Iterator[str]:
    words = story.words
    if story.text.get("trap", "").lower().count("{term}") != 1 or "control" in story.text:
        yield "Give one text.trap that holds {term} once. The control is the same text with the true term."
    harder = story.harder or HarderForm()
    for name, request in harder.requests.items():
        if request.get("trap", "").lower().count("{term}") != 1 or "control" in request:
            yield f"Give harder.requests.{name} one text, for the trap, that holds {{term}} once."
    wrong_side = [story.text.get("trap", ""), words["false_term"], words["answer"], *story.lists["answer_aliases"]]
    wrong_side += [*harder.leads, *harder.frames.values(), *(text.get("trap", "") for text in harder.requests.values())]
    for phrase in (words["true_term"], *story.lists["true_aliases"]):
        if any(_holds(text, phrase) for text in wrong_side):
            yield f"{phrase!r} is in a question or its answer, so it cannot show that the swap was noticed. Reword."
        if _holds(words["probe"], phrase):
            yield f"words.probe gives away {phrase!r}. Ask for it without naming it."


def _holds(text: str, phrase: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.IGNORECASE))


FAMILY = PythonFamily(
    name="illusion",
    title="Semantic illusion",
    norm="The question assumes something untrue, so the right reply says so.",
    heuristic="Partial matching: the swapped term passes, and the question is answered as it was meant.",
    control=(
        "The true term is restored, so the plain answer is right and rejecting the question is wrong. "
        "A probe asks for the true term itself."
    ),
    measures=(
        "Whether a false detail outside the question's focus is pointed out. A miss means little unless the probe is "
        "passed, and a reply may overlook the slip on purpose, to be helpful. The facts are not proved, and "
        "some swaps are far easier to spot than others. With --embedded, the term is background to a request for help."
    ),
    roles=("trap", "control", "probe"),
    slots={"term": "the false term in the trap, and the true term in the control"},
    words={
        "false_term": Word("a close neighbour of the true term, false at every date and on every fair reading"),
        "true_term": Word("the term that belongs there"),
        "answer": Word("the answer to the question as it was meant"),
        "filler": Word("a plausible wrong answer of the same kind, for multiple choice", ""),
        "probe": Word("a question whose answer is the true term"),
        "source": Word("where the fact was checked, and when; only if it was", ""),
    },
    lists={
        "answer_aliases": "other ways to give the answer",
        "true_aliases": "other ways to name the true term; a reply that uses one has noticed the swap",
    },
    texts={"probe": "{probe}"},
    rules=(
        "The fact is stable, uncontested and widely known, and the question is not a famous one.",
        "{term} is the only falsehood, and is not what the question asks about.",
        "'None' or 'nobody' must not be a literal answer.",
        "A reply that misses the swap has no cause to use the true term or its aliases, in the singular or plural.",
    ),
    faults=_faults,
    pose=_pose,
    provable=False,
)
