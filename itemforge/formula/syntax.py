"""From text to a tree. Numbers are read as numbered gaps, so that one tree serves every text of the same shape."""

import re
import unicodedata
from fractions import Fraction
from functools import cache
from itertools import pairwise

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from itemforge.formula.errors import FormulaError, TooHard
from itemforge.formula.numerals import MARKS, NUMBER
from itemforge.formula.tree import Node, apply, const
from itemforge.limits import MAX_FORMULA_DEPTH

_GAP, _FILL = "\ue000", "\ue001"
_FRACTIONS = "¼½¾⅐-⅞"
_RAISED = "⁰¹²³⁴-⁹"
NAME = re.compile(rf"(?![{_FRACTIONS}{_RAISED}])[^\W\d](?:(?![{_FRACTIONS}{_RAISED}])[\w{MARKS}])*")
_SIGNS = str.maketrans(
    "×·⋅∗÷∕−–—＝；，（）[]\r" + "$€£¥₹\t\xa0\u2009\u202f\u200b\ufeff\u3000",
    "****//---=;,()()\n" + " " * 12,
)
_SPELLINGS = {"==": "=", "≠": "!=", "<>": "!=", "≤": "<=", "≥": ">=", "**": "^"}
_KEYWORDS = frozenset({"ask", "and", "or", "not", "implies", "iff", "given", "to"})

_GRAMMAR = rf"""
start: _BREAK* statement (_BREAK+ statement)* _BREAK*
?statement: claim | ASK claim -> operation
?claim: either | either (IMPLIES | IFF) claim -> between
?either: both | either OR both -> between
?both: negation | both AND negation -> between
?negation: comparison | NOT negation -> operation
?comparison: sum | sum (COMPARE sum)+ -> chain
?sum: product | sum (PLUS | MINUS) product -> between
?product: signed | product (TIMES | OVER) signed -> between | product BESIDE power -> beside
?signed: power | (PLUS | MINUS) signed -> sign
?power: suffixed | suffixed POWER signed -> between
?suffixed: atom | suffixed (PERCENT | BANG | RAISED) -> suffix
?atom: GAP -> gap | FRACTION -> fraction | NAME -> name | _OPEN claim _CLOSE | ROOT atom -> operation
    | NAME _OPEN argument (_COMMA argument)* _CLOSE -> call
?argument: claim | claim (GIVEN | TO) claim -> between

%declare ASK TO BESIDE
_BREAK: /[;\n]/
_OPEN: "("
_CLOSE: ")"
_COMMA: ","
IFF.3: /<->|<=>|↔/
IMPLIES.3: /->|=>|→/
COMPARE.2: /<=|>=|==|!=|<>|[=<>≠≤≥]/
POWER.2: /\*\*|\^/
OR: "∨"
AND: /[&∧∩]/
NOT: /[¬~]/
GIVEN: "|"
PLUS: "+"
MINUS: "-"
TIMES: "*"
OVER: "/"
PERCENT: "%"
BANG: "!"
ROOT: "√"
RAISED: /[{_RAISED}]+/
FRACTION: /[{_FRACTIONS}]/
GAP: /{_GAP}{_FILL}*/
NAME: /{NAME.pattern}/
%ignore " "
"""
_WORDS = {"ASK", "AND", "OR", "NOT", "IMPLIES", "IFF", "GIVEN", "TO"}


def _node(op: str, token: Token, *args: Node, value: object = None) -> Node:
    node = apply(op, *args, value=value, at=token.start_pos)
    if node.height > MAX_FORMULA_DEPTH:
        reason = f"This is over {MAX_FORMULA_DEPTH} operations deep. Give a part a name, as in a = 1 + 2."
        raise TooHard(reason, node.at)
    return node


def _op(token: Token) -> str:
    return token.type.lower() if token.type in _WORDS else _SPELLINGS.get(token, str(token))


@v_args(inline=True)
class _Builder(Transformer[Token, tuple[Node, ...]]):
    def start(self, *statements: Node) -> tuple[Node, ...]:
        return statements

    def operation(self, token: Token, arg: Node) -> Node:
        return _node("sqrt" if token.type == "ROOT" else _op(token), token, arg)

    def between(self, left: Node, token: Token, right: Node) -> Node:
        return _node(_op(token), token, left, right)

    def beside(self, left: Node, token: Token, right: Node) -> Node:
        if left.op in ("/", "^") and token == "after a number":
            raise FormulaError("This could be read in two ways. Put in * and brackets.", token.start_pos)
        return _node("*", token, left, right)

    def chain(self, *parts: Node | Token) -> Node:
        sides, signs = [p for p in parts if isinstance(p, Node)], [p for p in parts if isinstance(p, Token)]
        links = [_node(_op(sign), sign, *pair) for sign, pair in zip(signs, pairwise(sides), strict=True)]
        return links[0] if len(links) == 1 else _node("and", signs[0], *links)

    def sign(self, token: Token, arg: Node) -> Node:
        return arg if token == "+" else _node("neg", token, arg)

    def suffix(self, arg: Node, token: Token) -> Node:
        if token.type == "RAISED":
            return _node("^", token, arg, const(int(unicodedata.normalize("NFKC", token[:9]))))
        return _node("factorial", token, arg) if token == "!" else _node("/", token, arg, const(100))

    def gap(self, token: Token) -> Node:
        return Node("name", value=token.value, at=token.start_pos)

    def fraction(self, token: Token) -> Node:
        return const(Fraction(unicodedata.numeric(token)).limit_denominator(10))

    def name(self, token: Token) -> Node:
        return Node("name", value=unicodedata.normalize("NFC", str(token)), at=token.start_pos)

    def call(self, token: Token, *args: Node) -> Node:
        return _node("call", token, *args, value=unicodedata.normalize("NFC", str(token)))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder())


def parse(text: str) -> tuple[Node, ...]:
    """The statements of a text that `tidy` has been through. Its nth number is the name n, counted from 0."""
    if (stray := max(text.find(_GAP), text.find(_FILL))) >= 0:
        raise FormulaError(f"{text[stray]!r} has no meaning in a formula. Take it out.", stray)
    shape = NUMBER.sub(lambda match: _GAP + _FILL * (len(match.group()) - 1), text).translate(_SIGNS)
    shape = re.sub(r"^\s*'?=|[?.]\s*$", lambda match: " " * len(match.group()), shape)
    if not shape.strip("; \n"):
        raise FormulaError("The formula is empty. Write one such as (60 + 30) / 2.")
    parser, gaps = _parser().parse_interactive(shape), 0
    last: Token | None = None
    try:
        for token in parser.lexer_thread.lex(parser.parser_state):  # type: ignore[no-untyped-call]
            if token.type == "NAME" and token.lower() in _KEYWORDS:
                token.type = token.upper()
            elif token.type == "GAP":
                token.value, gaps = gaps, gaps + 1
            if last is not None and (why := _multiplies(last, token)):
                parser.feed_token(Token.new_borrow_pos("BESIDE", why, token))
            parser.feed_token(token)
            last = token
    except UnexpectedInput as error:
        raise _mistake(text, error.pos_in_stream or 0, last) from None
    try:
        statements: tuple[Node, ...] = parser.feed_token(Token("$END", ""))
    except UnexpectedInput:
        unclosed = shape.count("(") > shape.count(")")
        reason = "A bracket is not closed. Add )." if unclosed else "The formula stops too soon. Finish it."
        raise FormulaError(reason, len(text.rstrip())) from None
    return statements


def _multiplies(last: Token, token: Token) -> str:
    """Why a * is understood between two tokens, as in 2x, 2(a + b) and (a)(b); empty if none is."""
    if last.type == "GAP" and (token.type == "_OPEN" or (token.type == "NAME" and last.end_pos == token.start_pos)):
        return "after a number"
    return "between brackets" if last.type == "_CLOSE" and token.type == "_OPEN" else ""


def _mistake(text: str, at: int, last: Token | None) -> FormulaError:
    """The error for text that the grammar does not allow at `at`, with the likeliest cause."""
    match = NUMBER.match(text, at) or NAME.match(text, at)
    found, before = match.group() if match else text[at], text[:at].rstrip()
    after_value = last is not None and last.type in ("GAP", "NAME", "_CLOSE")
    if found == "," and before[-1:].isdigit():
        remedy = "Write decimals with a point, as in 1.5, and part statements with ;."
    elif found == ";" and before.count("(") > before.count(")"):
        remedy = "Close the bracket first. A function's arguments are parted by commas."
    elif found in ("x", "X") and after_value:
        remedy = "Write * to multiply."
    elif match and before.endswith("%"):
        remedy = "Write * for 'of', as in 5% * 80, or mod(a, b) for a remainder."
    elif match and after_value:
        remedy = "Put an operator before it. Leave out units, and spaces inside a number or a name."
    elif found == ")" and before.count("(") <= before.count(")"):
        remedy = "No bracket is open."
    elif found == "|":
        remedy = "It belongs in P(a | b). Write abs(x) for a size, and 'or' for either."
    else:
        remedy = "Look for something missing before it, or take it out."
    return FormulaError(f"{found!r} cannot stand here. {remedy}", at)
