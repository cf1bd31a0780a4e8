"""Taking from a reply all that is not its answer: private thoughts, markup, echoes and the next question.

Each step first asks `in`, which is many times faster than a pattern that finds nothing.
"""

import re
from collections.abc import Sequence
from operator import itemgetter

from itemforge.english.replies.endings import first_turn, opens_with_question, without_last_lap

FINAL = " final answer: "  # stands where a box or a tag marked the answer

_THOUGHT = r"(?:think|thinking|thought|thoughts|reasoning|scratchpad|analysis|reflection)"
_THOUGHT_TAG = re.compile(rf"<(/?){_THOUGHT}>|\[(/?)THINK\]|◁(/?)think▷|<\|(?:begin|(end))_of_thought\|>", re.I)
_FINAL_CHANNEL = "final<|message|>"
_END_OF_TURN = re.compile(r"<\|(?:im_end|endoftext|eot_id|end|return|end_of_text)\|>|</s>|<end_of_turn>")
_ANSWER_TAG = re.compile(r"<(?:final_?)?answer>\s*+|<\|begin_of_box\|>", re.I)
_TAG = re.compile(r"</?(?:(?:final_?)?answer|b|i|u|em|strong|p|br|span|div|output|response)\s?/?>|<\|\w{1,30}\|>", re.I)
_BRACED = r"\{((?:[^{}]|\{[^{}]{0,80}+\}){0,200}+)\}"
_LATEX_TEXT = re.compile(rf"\\(?:text(?:bf|it|rm|normal)?|math(?:rm|bf|it)|mbox|operatorname|underline)\s?{_BRACED}")
_LATEX_FRACTION = re.compile(r"\\[dtc]?frac(?:\{([^{}]{1,60}+)\}\{([^{}]{1,60}+)\}|(\d)(\d))")
_LATEX_BOX = re.compile(rf"\\(?:boxed|fbox)\s?{_BRACED}")
_LATEX_SIGN = re.compile(r"\\(?:[a-zA-Z]++|.)", re.DOTALL)
# ASCII where it can be, since all that follows is quicker on it.
_SIGNS = {"$": "$", "%": "%", "times": " x ", "cdot": " x ", "div": "/", "approx": "=", "pounds": "£", "euro": "€"}
_SIGNS |= {"\\": "\n", "!": "", "implies": " so ", "Rightarrow": " so ", "therefore": " so ", "neq": " not "}
# A dollar sign that opens mathematics is closed by one that follows no space and leads no number.
_MATH = re.compile(r"\$(?<!\\\$)(?=\S)((?:[^$\n\\]{1,200}+|\\.){1,30}+)(?<![\s(])\$(?![\d.]?\d)")
_UNDERSCORES = re.compile(r"_(?:(?<![^\W_]_)|(?![^\W_]))")
_STAR = re.compile(r"\*(?:(?<![\d)] \*)(?<![\d)]\*)|(?! ?[\d($]))")  # any but a multiplication
_PLAIN = {"’": "'", "‘": "'", "“": '"', "”": '"', "\xa0": " ", "\u2009": " ", "\u202f": " ", "\u200b": "", "\ufeff": ""}
_PLAIN |= {"：": ": ", "。": ". ", "⁄": "/", "\u2011": "-"}
_WIDE = re.compile("[！-～]")
_UNSPACED = re.compile("(?<=[ぁ-鿿])(?=[0-9A-Z])|(?<=[0-9A-Z])(?=[ぁ-鿿])")  # Chinese and Japanese set no spaces
_STRUCK = re.compile(r"~~[^~\n]{1,200}+~~|<<[\d.,+*/() -]{1,80}+=[\d.,-]{1,30}+>>")  # or GSM8K's note of a sum
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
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


def plain(text: str) -> str:
    """`text` without LaTeX, markdown and typographic variants."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if text.find("$") != text.rfind("$"):
        text = _MATH.sub(itemgetter(1), text.replace("$$", " "))
    if "\\" in text or ("{" in text and "{,}" in text):
        text = _without_latex(text)
    if ("~" in text and "~~" in text) or ("<" in text and "<<" in text):
        text = _STRUCK.sub("", text)
    if "*" in text:
        text = text.replace("**", "")
    if "*" in text:
        text = _STAR.sub("", text)
    if "_" in text:
        text = _UNDERSCORES.sub("", text)
    if not text.isascii():
        for odd, usual in _PLAIN.items():
            text = text.replace(odd, usual)
        text = _WIDE.sub(lambda match: chr(ord(match[0]) - 0xFEE0), text)
        text = _UNSPACED.sub(" ", text)
    return text.replace("`", "")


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


def _without_latex(text: str) -> str:
    if "{" in text:
        text = _LATEX_TEXT.sub(lambda m: f" {m[1]}", text.replace("{,}", ",").replace("{.}", "."))
    text = _LATEX_FRACTION.sub(lambda m: f" {(m[1] or m[3]).strip()}/{(m[2] or m[4]).strip()}", text)
    if "{" in text:
        text = _LATEX_BOX.sub(lambda m: FINAL + m[1].strip(), text)
    text = _LATEX_SIGN.sub(lambda m: _SIGNS.get(m[0][1:], " "), text)
    spaced = text.replace("{", "").replace("}", "").replace("~", " ")
    text = spaced.replace("  ", " ")
    return text if len(text) == len(spaced) else text.replace("  ", " ")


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
