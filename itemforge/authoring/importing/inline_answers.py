"""Answers that are typed after their question: "How much? [Correct answer: 3; intuitive answer: 6]"."""

import re

_TAIL_CHARS = 300
_LABEL = re.compile(
    r"[\s(\[;,.]{0,40}+\b(?:(intuitive(?: answer| response)?|lure)|correct(?: answer| response)?|answer) ?[:=] *+",
    re.IGNORECASE,
)
_NO_ANSWER = re.compile(r"[_<…]|\.\.\.| or |yes/no|true/false", re.IGNORECASE)  # it says how to answer


def split_answers(text: str) -> tuple[str, dict[str, list[str]]]:
    """`text` without the labelled answers after its last question mark, and those by field: key or lure."""
    asked, mark, tail = text.rpartition("?")
    labels = list(_LABEL.finditer(tail)) if mark and len(tail) <= _TAIL_CHARS else []
    if not labels:
        return text, {}
    if re.search(r"[(\[]", labels[0][0]):
        tail = re.sub(r"[)\]]\.?$", "", tail)
    ends = [*(label.start() for label in labels[1:]), len(tail)]
    found = {"lure" if label[1] else "key": tail[label.end() : end] for label, end in zip(labels, ends, strict=True)}
    if len(found) < len(labels) or any(not answer.strip() or _NO_ANSWER.search(answer) for answer in found.values()):
        return text, {}
    return asked + mark + tail[: labels[0].start()], {field: [answer.strip()] for field, answer in found.items()}
