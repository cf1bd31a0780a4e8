"""Finding the package's regular expressions, and texts that are hard for each. Run it to list the slow ones."""

import ast
import importlib
import pkgutil
import re
import signal
import sys
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from re import _parser

import itemforge

ROOT = Path(itemforge.__file__).parent
ANCHORED = {"match", "fullmatch"}
_FUNCTIONS = {*ANCHORED, "compile", "search", "sub", "subn", "split", "findall", "finditer"}
_CHARACTERS = " \n\ta1A.,-_\"'\\*#({[<$/:é"
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w", "NOT_DIGIT": r"\D", "NOT_SPACE": r"\S", "NOT_WORD": r"\W"}
_GLANCE, _SHORT, _LONG = 1_000, 3_000, 24_000
_QUICK_SECONDS = 0.0004  # on the short text; a quadratic scan of it takes several times this on any processor
_MOST_GROWTH = 26  # from the short text to the long one: linear gives 8, and quadratic 64
_LEAST_EARLY_GROWTH = 3.4  # from a glance to the short text: linear gives 3, and what passes the above at least 3.8


def package_patterns():
    """{(pattern, method): place} for all that the package compiles on import or on the fuzz seeds, or spells out."""
    calls = {path: list(ast.walk(ast.parse(path.read_bytes()))) for path in ROOT.rglob("*.py")}
    uses = {path: _uses(nodes) for path, nodes in calls.items()}
    compiling = {path: [node for node in nodes if _assigns_pattern(node)] for path, nodes in calls.items()}
    found, compile_ = {}, re._compile

    def watching(pattern, flags):
        compiled, function, caller = compile_(pattern, flags), sys._getframe(1).f_code.co_name, sys._getframe(2)
        if (path := Path(caller.f_code.co_filename)) in calls:
            methods = _methods(compiling[path], uses, path, caller.f_lineno) if function == "compile" else [function]
            for method in methods:
                found.setdefault((compiled, _kind(method)), f"{path.relative_to(ROOT)}:{caller.f_lineno}")
        return compiled

    re._compile = watching
    try:
        _exercise()
    finally:
        re._compile = compile_
    for path, nodes in calls.items():
        for node in nodes:
            if _is_re_call(node) and node.func.attr != "compile" and isinstance(node.args[0], ast.Constant):
                key = (re.compile(node.args[0].value), _kind(node.func.attr))
                found.setdefault(key, f"{path.relative_to(ROOT)}:{node.lineno}")
    return found


def _exercise():
    for module in pkgutil.walk_packages([str(ROOT)], "itemforge."):
        if module.name != "itemforge.__main__":
            importlib.import_module(module.name)
    from fuzz.targets import TARGETS, cases

    for case in (case for target in TARGETS for case in cases(target)):
        case.read(case.seed)


def _kind(method):
    return method if method in ANCHORED else "finditer"


def _is_re_call(node):
    function = getattr(node, "func", None)
    return getattr(getattr(function, "value", None), "id", "") == "re" and function.attr in _FUNCTIONS


def _assigns_pattern(node):
    return isinstance(node, ast.Assign) and _is_re_call(node.value)


def _uses(nodes):
    """For each name, the attribute that each use takes of it; None where it is passed on whole."""
    taken = {node.value: node.attr for node in nodes if isinstance(node, ast.Attribute)}
    uses = defaultdict(set)
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            uses[node.id if isinstance(node, ast.Name) else node.attr].add(taken.get(node))
    return uses


def _methods(assignments, uses, path, line):
    """How the pattern compiled at this line is used. Unless it is only ever anchored, it is taken to scan."""
    here = (node for node in assignments if node.lineno <= line <= node.end_lineno)
    name = next((getattr(node.targets[0], "id", "") for node in here), "")
    files = [uses[path]] if name.startswith("_") else uses.values()
    methods = {method for names in files for method in names.get(name, ())}
    return methods - {"pattern"} if methods and None not in methods else {"finditer"}


def hard_texts(pattern):
    """(start, piece) pairs: each loop's body, run on from where the loop starts; and near matches, over and over."""
    random = Random(0)
    tree = _parser.parse(pattern.pattern, pattern.flags & ~re.DEBUG)
    texts = dict.fromkeys(("", piece) for one in _CHARACTERS for piece in (one, one + " ", "1" + one, "a" + one))
    for _ in range(30):
        text = _walk(tree, "", random, texts)
        for piece in (text, text[:-1], text[: random.randint(0, len(text))]):
            texts["", piece] = texts["", piece + " "] = None
    return [(start, piece) for start, piece in texts if piece]


def _walk(tree, text, random, texts):
    """`text` and a random match of `tree` after it."""
    for code, value in tree:
        match code.name:
            case "LITERAL":
                text += chr(value)
            case "ANY" | "NOT_LITERAL":
                text += random.choice(" a1")
            case "IN":
                text += _member(value, random)
            case "BRANCH":
                text = _walk(random.choice(value[1]), text, random, texts)
            case "SUBPATTERN" | "ATOMIC_GROUP":
                text = _walk(value[-1] if code.name == "SUBPATTERN" else value, text, random, texts)
            case "ASSERT" | "ASSERT_NOT":
                _walk(value[1], text, random, texts)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                least, most, body = value
                if most > 20:
                    texts[text, _walk(body, text, random, texts)[len(text) :]] = None
                for _ in range(max(least, random.randint(0, 1))):
                    text = _walk(body, text, random, texts)
    return text


def _member(parts, random):
    members = []
    for code, value in parts:
        if code.name == "CATEGORY":
            members += re.findall(_CATEGORIES[value.name.removeprefix("CATEGORY_")], " \na1.")
        elif code.name != "NEGATE":
            members += map(chr, value if code.name == "RANGE" else [value])
    if parts[0][0].name == "NEGATE":
        members = [one for one in " a1.\n~" if one not in members]
    return random.choice(members or "~")


def worst_text(pattern, method):
    """A text on which the pattern's time grows faster than the text, if one is found."""
    for start, piece in hard_texts(pattern):

        def seconds(length, repeats=1, start=start, piece=piece):
            text = start + piece * (length // len(piece) + 1) + "\x01"
            text = text.encode("latin-1", "replace") if isinstance(pattern.pattern, bytes) else text
            return min(_seconds(pattern, method, text) for _ in range(repeats))

        try:
            if (glance := seconds(_GLANCE)) < _QUICK_SECONDS * (_GLANCE / _SHORT) ** 2:
                continue  # even if quadratic, it would be quick on the short text
            if (short := seconds(_SHORT)) < _QUICK_SECONDS:
                continue
            if short < _LEAST_EARLY_GROWTH * min(glance, seconds(_GLANCE)) or seconds(_LONG) < _MOST_GROWTH * short / 2:
                continue
            if all(seconds(_LONG, 2) > _MOST_GROWTH * seconds(_SHORT, 3) for _ in range(2)):
                return start, piece
        except TimeoutError:
            return start, piece
    return None


def _seconds(pattern, method, text):
    def stop(*_):
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, 3)
    try:
        start = time.thread_time()
        result = getattr(pattern, method)(text)
        if method == "finditer":
            sum(1 for _ in result)
        return time.thread_time() - start
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


if __name__ == "__main__":
    patterns = package_patterns()
    for (pattern, method), place in patterns.items():
        if text := worst_text(pattern, method):
            print(f"{place}: {method} of {pattern.pattern!r:.150} on {text[0]!r} + {text[1]!r} * n", flush=True)
    print(f"{len({pattern for pattern, _ in patterns})} patterns")
