"""Text without its LaTeX, markdown and typographic variants.

Each step first asks `in`, which is many times faster than a pattern that finds nothing.
"""

import re
from operator import itemgetter

FINAL = " final answer: "  # stands where a box or a tag marked the answer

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
