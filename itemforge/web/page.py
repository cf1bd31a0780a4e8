"""The page: one HTML text that holds its style, its script and a packet, and asks nothing of any other host."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

import jinja2
import msgspec
from markupsafe import Markup

from itemforge.authoring.review import wording
from itemforge.authoring.review.options import NAMES_BY_LETTER
from itemforge.authoring.review.packet import Packet
from itemforge.authoring.review.recipes import RECIPES
from itemforge.authoring.review.session import answers_name
from itemforge.limits import MAX_LINE_BYTES, MAX_QUESTION_CHARS

_STATIC = Path(__file__).with_name("static")
# Each comes after those that it imports.
_MODULES = ("dom", "clock", "progress", "stores", "sitting", "question", "writing", "main")
_MODULE_SYNTAX = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)


def page_of(packet: Packet, *, served: bool = False) -> bytes:
    """The page for `packet`. It saves each step in the browser, or, if it is `served`, at its own address."""
    script, style = _script(), _read("page.css")
    settings = {
        "served": served,
        "answersName": answers_name(packet),
        "namesByLetter": NAMES_BY_LETTER.pattern,
        "remarks": wording.REMARK_LABELS,
        "noAnswer": wording.NO_ANSWER,
        "noReason": wording.NO_REASON,
        "longestStep": MAX_LINE_BYTES // 8,  # characters, any of which may take six bytes
        "longestQuestion": MAX_QUESTION_CHARS,
    }
    policy = (
        f"default-src 'none'; script-src '{_hash(script)}'; style-src '{_hash(style)}'; img-src data:; "
        f"connect-src '{'self' if served else 'none'}'; base-uri 'none'; form-action 'none'"
    )
    page = _template().render(
        packet=packet,
        served=served,
        words=wording,
        recipes=RECIPES if packet.to_write else (),
        policy=Markup(policy),
        style=Markup(style),
        script=Markup(script),
        packet_json=_embedded(packet),
        settings_json=_embedded(settings),
    )
    return page.encode()


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    return environment.from_string(_read("page.html"))


@cache
def _script() -> str:
    """The modules as one, since a page that is a single file cannot import."""
    return "\n".join(_MODULE_SYNTAX.sub("", _read(f"{name}.js")) for name in _MODULES)


def _read(name: str) -> str:
    return (_STATIC / name).read_text("utf-8")


def _hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"


def _embedded(value: object) -> Markup:
    """JSON that no text within it can end the script element of."""
    return Markup(msgspec.json.encode(value).decode().replace("<", "\\u003c"))
