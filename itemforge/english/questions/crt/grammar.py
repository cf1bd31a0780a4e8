"""The notation in which the grammars are written: regular expressions over the tokens of `text`.

A word in lower case matches that token, and one in capitals is a macro. `<name>(...)` captures, other brackets only
group, and spaces mean nothing. So `<thing>(DET? WORD{1,3}) cost AMOUNT` matches "a RED PEN cost #0 ".
"""

import re

from itemforge.english.questions.crt.words import CLOSED

_PIECE = re.compile(r"<(\w+)>\(|\((?:\?[=!])?|\{\d,\d\}|[A-Z_]{2,}|'s|[a-z]+|[,_=]|\s+")
_TOKENS = {"WORD": "[A-Z]+", "AMOUNT": r"#\d+", "TIME": r"@\d+", "SHARE": r"%\d+", "TIMES": r"\*\d+", "ANY": r"\S+"}
_TOKENS |= {"ASK": r"\?\w+", "ASK_SPAN": r"\?span", "ASK_DATE": r"\?date"}  # what a reader puts for the words that ask
_MACROS = {
    "DET": "a|an|the|this|that|these|those|its|his|her|their|my|your|our",
    "NAME": "WORD{1,4} (of WORD{1,3})?",
    "NP": "DET? NAME",
    "BE": "is|are|was|were|be|been|being",
    "HAVE": "has|have|had",
    "DO": "do|does|did|will|would|can|could|should|must",
    "TAKE": "take|takes|took|taken|need|needs|needed|require|requires|required",
    "PERSON": "i|you|we|he|she",
    "PLACE": "(in|on|at|inside|across|over|under) NP",
    "FIND": "find|calculate|determine|compute|state|identify|work out|figure out|what DO? BE",
}


class Grammar:
    """Compiles patterns with the shared macros and a family's own."""

    def __init__(self, **macros: str) -> None:
        self._macros = _MACROS | macros

    def __call__(self, source: str) -> re.Pattern[str]:
        return re.compile(rf"(?<![^ ])(?:{self._expanded(source)})")

    def _expanded(self, source: str) -> str:
        return _PIECE.sub(self._piece, source)

    def _piece(self, found: re.Match[str]) -> str:
        piece = found[0]
        if found[1]:
            return f"(?P<{found[1]}>"
        if piece[0] in "({":
            return "(?:" if piece == "(" else piece
        if piece in self._macros:
            return f"(?:{self._expanded(self._macros[piece])})"
        if piece.isspace():
            return ""
        return f"(?:{_TOKENS.get(piece) or (piece if piece in CLOSED else piece.upper())} )"
