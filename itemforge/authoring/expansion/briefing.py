"""The parts that every drafting prompt has."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from itemforge.files.printable import excerpt
from itemforge.generators.chance import Chance

MOST_LISTED = 80  # situations; past this the prompt would grow without helping

# Drafts are asked for at once and cannot see each other, so each is pointed somewhere else.
_WORLDS = (
    "farming or gardening, a school or college, medicine or care, sport or fitness, music or theatre, travel, "
    "cooking or catering, shops or markets, building or repairs, software or the internet, wildlife or the sea, "
    "local government, museums or libraries, a factory or workshop, shipping or deliveries, family life, energy or "
    "water supply, publishing or broadcasting, charities or volunteering, games or hobbies, science or fieldwork, "
    "hotels or events, cars or public transport, crafts or fashion, history or geography, pets or livestock"
)
_SETTINGS = _WORLDS.split(", ")


def assignment(family: str, number: int, used: Sequence[str]) -> str:
    setting = Chance(family, "settings").shuffled(_SETTINGS)[number % len(_SETTINGS)]
    listed = "\n".join(f"- {excerpt(text, 120)}" for text in used[-MOST_LISTED:])
    return (
        f"# Situations already used\n\n{listed}\n\n# Your task\n\n"
        f"Write one more, in a situation unlike all of these. Set it in the world of {setting}, unless that would be "
        "forced. Use your own words: an example with its nouns changed is rejected as a copy, and so is a "
        "well-known textbook problem. Write natural, concise English that needs no outside knowledge. Never name the "
        "error being tested, and never hint that the question is a trick."
    )


def own_rules(rules: str) -> str:
    return f"# The researcher's own rules\n\n{rules.strip()}" if rules.strip() else ""


def as_json(filled: Mapping[str, Any]) -> str:
    return json.dumps(filled, ensure_ascii=False, indent=1)


def joined(sections: Iterable[str]) -> str:
    return "\n\n".join(section for section in sections if section)


def retry(first_prompt: str, reply: str, findings: Sequence[str]) -> str:
    listed = "\n".join(f"- {finding}" for finding in findings)
    return (
        f"{first_prompt}\n\n# Your last draft was rejected\n\n{reply}\n\nThe findings:\n{listed}\n\n"
        "Send the whole object again, with these mended."
    )
