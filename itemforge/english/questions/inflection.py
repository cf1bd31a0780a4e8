"""When two words are forms of one word."""

import re
from functools import lru_cache


def _first_forms(groups: str) -> dict[str, str]:
    return {form: forms[0] for forms in map(str.split, groups.split(",")) for form in forms[1:]}


_SINGULARS = _first_forms(
    """person people, child children, man men, woman women, mouse mice, louse lice, foot feet, tooth teeth, goose geese,
    ox oxen, leaf leaves, loaf loaves, knife knives, shelf shelves, scarf scarves, elf elves, wolf wolves, calf calves,
    dwarf dwarves, thief thieves, wife wives, alga algae, bacterium bacteria, fungus fungi, cactus cacti, larva larvae,
    bus buses, virus viruses, lens lenses, gas gases, octopus octopuses octopi, quiz quizzes"""
)
_INFINITIVES = _first_forms(
    """make made, build built, dig dug, eat ate eaten, weave wove woven, bind bound, spin spun, lay laid, catch caught,
    write wrote written, draw drew drawn, sew sewn, mow mown, grow grew grown, do did done does, take took taken,
    freeze froze frozen, sell sold, buy bought, drink drank drunk, shear shorn, blow blew blown, throw threw thrown,
    sweep swept, hang hung, feed fed, run ran, drive drove driven, fly flew flown, swim swam, fall fallen, win won,
    get got, give gave given, send sent, bring brought, hold held, know knew known, hear heard, hide hid hidden,
    burn burnt, spend spent, pay paid"""
)
_VERBS_WITH_S = {"has": "have", "does": "do"}
_SILENT_ENDING = re.compile(r"(?<=.)ie$|(?:(?<=ch|sh|ss|us)|(?<=[xzo]))e$")  # what "berries" and "foxes" leave


def is_plural(word: str) -> bool:
    word = word.lower()
    regular = word.endswith("s") and not word.endswith(("ss", "us", "sis"))
    return regular or word in _SINGULARS or (word.endswith("men") and len(word) > 6)


@lru_cache(maxsize=8_192)
def stem(word: str) -> str:
    """What the singular and the plural of a noun share, or the forms of a verb. It need not be a word."""
    word = word.lower()
    word = _SINGULARS.get(word) or _INFINITIVES.get(word, word)
    if word.endswith("men") and is_plural(word):
        word = word[:-3] + "man"
    if word.endswith("s") and not word.endswith(("ss", "us")) and len(word) > 2:
        word = word[:-1]
    for ending in ("ing", "ed"):
        if word.endswith(ending) and len(word) > len(ending) + 1 and set(word[: -len(ending)]) & set("aeiouy"):
            word = word.removesuffix(ending)
    word = word.rstrip("e") if len(word) > 2 else word
    if len(word) > 2 and word[-1] == word[-2]:
        word = word[:-1]
    return word[:-1] + "i" if word.endswith("y") else word


def singular(word: str) -> str:
    """One spelling for a word with and without its plural or verbal "s". Unlike `stem`, it keeps all else apart."""
    word = _SINGULARS.get(word) or _VERBS_WITH_S.get(word, word)
    if word.endswith("men") and len(word) > 6:
        return word[:-3] + "man"
    if word.endswith("s") and not word.endswith(("ss", "us")) and len(word) > 1:
        word = word[:-1]
    return _SILENT_ENDING.sub(lambda ending: "y" if ending[0] == "ie" else "", word)
