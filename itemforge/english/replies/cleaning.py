"""Taking from a reply all that is not its answer: private thoughts, markup, echoes and the next question.

Each step first asks `in`, which is many times faster than a pattern that finds nothing.
"""

import re
from collections.abc import Sequence

from itemforge.english.markup import FINAL, plain
from itemforge.english.replies.endings import first_turn, opens_with_question, without_cut_off_repeat

_THOUGHT = r"(?:think|thinking|thought|thoughts|reasoning|scratchpad|analysis|reflection)"
_THOUGHT_TAG = re.compile(rf"<(/?){_THOUGHT}>|\[(/?)THINK\]|◁(/?)think▷|<\|(?:begin|(end))_of_thought\|>", re.I)
_FINAL_CHANNEL = "final<|message|>"
_ANALYSIS_CHANNEL = "<|channel|>analysis"
# gpt-oss where the server has stripped its special tokens, and promptfoo, which puts the thinking first, untagged.
_STRIPPED_ANALYSIS = re.compile(r"\s*(?:assistant)?analysis(?=[A-Z0-9])")
_UNTAGGED = "Thinking: "
_END_OF_TURN = re.compile(r"<\|(?:im_end|endoftext|eot_id|end|return|end_of_text)\|>|</s>|<end_of_turn>")
_ANSWER_TAG = re.compile(r"<(?:final_?)?answer>\s*+|<\|begin_of_box\|>", re.I)
_TAG = re.compile(r"</?(?:(?:final_?)?answer|b|i|u|em|strong|p|br|span|div|output|response)\s?/?>|<\|\w{1,30}\|>", re.I)
_QUESTION_SENTENCE = re.compile(r"(?<=[.?!])\s+|\n")
_CUE_ENDS_LINE = re.compile(r"(nswer(?:[^\n.]{0,60} (?:is|be))?|NSWER)[: ]*\n\s*+(?:[-•] )?")
_LIST_NUMBER = re.compile(
    r"\n(?:[ \t#]*+(?:(?:Step|STEP|Method) \d{1,2}[.:)]?"
    r"|(?!(?<=\A\n)(?!1[.)]))\d{1,2}[.)](?= +[A-Z][a-z']*(?: [a-z\d]|:)))| *#{1,3} )"  # only a 1 opens a list
)
_CONTRACTIONS = (("can't", "cannot"), ("won't", "will not"), ("n't", " not"))
_ECHO_CHARS = 25  # a shorter sentence of the question may be repeated by chance


def visible(reply: str, question: str = "", options: Sequence[str] = ()) -> str:
    """What `reply` says to the asker, as plain text. It is empty where the reply ended in mid-thought."""
    if "assistantfinal" in reply or _STRIPPED_ANALYSIS.match(reply):
        reply = reply.partition("assistantfinal")[2]
    elif reply.startswith(_UNTAGGED):
        reply = _after_untagged_thinking(reply)
    if "<" in reply or ("]" in reply and "THINK]" in reply) or "◁" in reply:
        reply = _without_tags(reply)
    text = plain(reply)
    if question:
        text = _without_echo(text, plain(question))
    if reply.startswith("\n") and question and opens_with_question(text):
        return ""  # straight on to another question
    return without_cut_off_repeat(first_turn(text.strip(), question, options))


def has_thinking(reply: str) -> bool:
    """Whether `reply` holds reasoning in a tag or a channel of its own. An empty block is none."""
    if reply.startswith(_UNTAGGED) or _STRIPPED_ANALYSIS.match(reply) or _ANALYSIS_CHANNEL in reply:
        return True
    tag = _THOUGHT_TAG.search(reply) if "<" in reply or "THINK]" in reply or "◁" in reply else None
    if tag is None:
        return False
    inside = reply[: tag.start()] if any(tag.groups()) else _THOUGHT_TAG.split(reply[tag.end() :], 1)[0]
    return bool(inside.strip())


def tidied(text: str) -> str:
    """A visible reply with "not" spelt out, no numbers on its steps, and each announcement on its answer's line."""
    if "n't" in text:
        for short, full in _CONTRACTIONS:
            text = text.replace(short, full)
    if "\n" not in text:
        return text
    text = _LIST_NUMBER.sub("\n", "\n" + text)[1:]
    return _CUE_ENDS_LINE.sub(r"\1: ", text) if "nswer" in text or "NSWER" in text else text


def stressed(reply: str) -> list[str]:
    """The last few short stretches that a reply sets in bold, as plain text."""
    return [plain(part) for part in reply.split("**")[1:-1:2][-8:] if 0 < len(part) < 80 and not part.endswith(":")]


def _after_untagged_thinking(reply: str) -> str:
    """Only a blank line ends such thinking, and it may hold some itself, so the last paragraph alone is sure."""
    thinking, _, last = reply.rstrip().rpartition("\n\n")
    return last if thinking else ""


def _without_tags(reply: str) -> str:
    if _ANALYSIS_CHANNEL in reply and _FINAL_CHANNEL not in reply:
        return ""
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
