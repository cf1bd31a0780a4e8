"""Taking from a reply all that is not its answer: private thoughts, markup, echoes and the next question.

Each step first asks `in`, which is many times faster than a pattern that finds nothing.
"""

import re
from collections.abc import Sequence

from itemforge.english.markup import FINAL
from itemforge.english.markup import plain as plain
from itemforge.english.replies.endings import first_turn, opens_with_question, without_last_lap

_THOUGHT = r"(?:think|thinking|thought|thoughts|reasoning|scratchpad|analysis|reflection)"
_THOUGHT_TAG = re.compile(rf"<(/?){_THOUGHT}>|\[(/?)THINK\]|◁(/?)think▷|<\|(?:begin|(end))_of_thought\|>", re.I)
_FINAL_CHANNEL = "final<|message|>"
_END_OF_TURN = re.compile(r"<\|(?:im_end|endoftext|eot_id|end|return|end_of_text)\|>|</s>|<end_of_turn>")
_ANSWER_TAG = re.compile(r"<(?:final_?)?answer>\s*+|<\|begin_of_box\|>", re.I)
_TAG = re.compile(r"</?(?:(?:final_?)?answer|b|i|u|em|strong|p|br|span|div|output|response)\s?/?>|<\|\w{1,30}\|>", re.I)
_QUESTION_SENTENCE = re.compile(r"(?<=[.?!])\s+|\n")
_ECHO_CHARS = 25  # a shorter sentence of the question may be repeated by chance


def visible(reply: str, question: str = "", options: Sequence[str] = ()) -> str:
    """What `reply` says to the asker, as plain text. It is empty where the reply ended in mid-thought."""
    if "<" in reply or ("]" in reply and "THINK]" in reply) or "◁" in reply:
        reply = _without_tags(reply)
    text = plain(reply)
    if question:
        text = _without_echo(text, plain(question))
    if reply.startswith("\n") and question and opens_with_question(text):
        return ""  # straight on to another question
    return without_last_lap(first_turn(text.strip(), question, options))


def stressed(reply: str) -> list[str]:
    """The last few short stretches that a reply sets in bold, as plain text."""
    return [plain(part) for part in reply.split("**")[1:-1:2][-8:] if len(part) < 80]


def _without_tags(reply: str) -> str:
    reply = reply.rpartition(_FINAL_CHANNEL)[2]
    kept: list[str] = []
    start, thinking = 0, False
    for tag in _THOUGHT_TAG.finditer(reply):
        closes = any(tag.groups())
        if not thinking:
            # Some chat templates put the opening tag in the prompt, so only the closing one is seen.
            kept = [] if closes else kept
            kept.append("" if closes else reply[start : tag.start()])
        start, thinking = tag.end(), not closes
    text = "\n".join(kept if thinking else [*kept, reply[start:]])
    return _TAG.sub(" ", _ANSWER_TAG.sub("\n" + FINAL, _END_OF_TURN.split(text, 1)[0]))


def _without_echo(text: str, question: str) -> str:
    if len(question) < _ECHO_CHARS or (question[:_ECHO_CHARS] not in text and question[-_ECHO_CHARS:] not in text):
        return text
    if (start := text.find(question)) >= 0:
        before, after = text[:start], text[start + len(question) :].replace(question, "\n")
        if "Question:" in before:  # the prompt came back too, with any worked examples
            head = before.partition("Question:")[0].strip()
            if head and not head.endswith(":"):
                return text  # an answer, and then the question again
            before = ""
        return f"{before.rstrip().removesuffix('Q:')}\n{after}"
    asked = _QUESTION_SENTENCE.split(question.strip())[-1]
    return text.replace(asked, "\n") if len(asked) >= _ECHO_CHARS else text
