"""The classes of words that the three grammars share. A word in none of them is a word of the story."""

from itemforge.english.questions.inflection import stem


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def stem_set(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


# Words that deny, count, compare, order or hedge. Any of them can change the mathematics, so one that a grammar does
# not use stops the reader.
LOGICAL = word_set(
    """not no never none nothing nobody without neither nor or either unless except excluding apart instead rather minus
    only each every per apiece another other others again additional extra further more less fewer most least than
    different differently remaining remainder remains rest much single same before afterwards earlier ago previous
    previously already originally newly sometimes often seldom partly partially mostly almost nearly roughly
    approximately average maybe perhaps probably faster slower quicker sooner longer shorter percent
    double doubles doubled doubling triple triples tripled tripling halve halves halved wrong false symbol"""
)
FUNCTIONAL = word_set(
    """a an the this that these those its his her their my your our any such one 's of to and plus with which who whose
    it itself they them i you we he she me us him is are was were be been being am has have had having
    do does did will would can could shall should must may might at in inside within on onto into from during over
    across through along upon under for by as there up down out off until till after between if when then so but
    what how all both whole entire together cost costs costing weigh weighs weighing take takes took taken taking
    need needs needed require requires required , _ some many also"""
)
CLOSED = LOGICAL | FUNCTIONAL

# A sentence of nothing but these words and units is an instruction, such as "Answer in cents."
INSTRUCTING = word_set(
    """answer give state express write provide enter type reply respond show explain your the a an in as with only just
    number numeric numerical value digits single final result unit units and of it think step steps by carefully work
    working reasoning briefly brief be do not no explanation words text let 's us this solve thanks thank you quickly
    quick through use decimal form format without is nothing else short concise sentence before answering then justify
    how
    following problem puzzle question riddle consider here one for what say try me fill blank help hint overthink , _"""
)

# Verbs that make a thing, use it up or leave it changed. It cannot be done to the same thing again, so what several
# workers do adds up. With any other verb (watch, play, march), that is an assumption.
ADDING_UP = stem_set(
    """make produce manufacture create build construct assemble fabricate craft bake cook brew prepare fry roast sew
    knit weave spin stitch print type write paint carve sculpt forge mould mold weld stamp mint publish translate
    dig drill lay plant pick harvest mow plough plow chop cut fell split saw peel slice shear milk grind squeeze crack
    eat drink smoke catch wash clean polish iron sweep vacuum dust scrub shovel fix repair mend renovate restore install
    change pack wrap box fold bind label seal sort file shelve load unload fill empty drain decorate ice frost
    tile wire pave scan copy pollinate vaccinate groom bathe freeze cool boil charge sharpen tune arrange
    fillet engrave inflate bottle excavate knead trim mop stuff cap pour alter shape"""
)

# Nouns that a loose writer may use for one thing. A change among them is not called a flaw.
_AKIN = """lake pond pool lagoon reservoir water basin, field meadow pasture lawn paddock grass land plot farm garden
    yard,
    jar bottle flask glass beaker tube container vessel dish plate bowl tank aquarium cup mug pot basket bucket tub,
    roof, city town village community, forest wood woodland jungle, sea ocean bay, river stream creek, country nation
    state,
    school class classroom, wall fence facade, rock stone boulder, loaf bread slice, house home building, room hall,
    hat cap, coat jacket, shoe boot sneaker, book novel textbook notebook, laptop computer tablet, pen pencil marker,
    bag purse handbag backpack, coffee latte espresso, soda cola lemonade, cake pastry muffin pie, cookie biscuit,
    shirt top blouse, bat racket racquet, chair seat stool, desk table, cable cord charger, case cover sleeve,
    rug carpet mat, painting picture photo, sofa couch, bicycle bike, television tv, fridge refrigerator,
    box parcel package crate, page sheet document copy, hole pit trench, gift present, widget gadget, car automobile"""
_GROUP_OF = {stem(word): place for place, group in enumerate(_AKIN.split(",")) for word in group.split()}


def is_listed(noun: str) -> bool:
    return stem(noun) in _GROUP_OF


def are_akin(one: str, other: str) -> bool:
    """Whether two nouns look alike or are in one group."""
    one, other = stem(one), stem(other)
    return one in other or other in one or one[:4] == other[:4] or _GROUP_OF.get(one, -1) == _GROUP_OF.get(other)


def are_distinct(one: str, other: str) -> bool:
    """Whether two nouns surely name different things. Of nouns that are not listed, any two may name one."""
    return is_listed(one) and is_listed(other) and not are_akin(one, other)


def _slips(word: str) -> list[str]:
    """`word` with one inner letter dropped, doubled or swapped with the next."""
    return [
        slip
        for at in range(1, len(word) - 1)
        for slip in (
            word[:at] + word[at + 1 :],
            word[: at + 1] + word[at:],
            f"{word[:at]}{word[at + 1]}{word[at]}{word[at + 2 :]}",
        )
    ]


# Slips of the keyboard are mended towards these words only.
_MENDED = """together altogether combined dollars cheaper expensive doubles doubled doubling triples tripled every
    entire
    minutes seconds quarter machines completely remaining without discount"""
CORRECTIONS = {
    "mroe": "more",
    "minuts": "minutes",
    "whats": "what is",
    "everyday": "every day",
    "untill": "until",
    "alltogether": "altogether",
}
CORRECTIONS |= {slip: word for word in _MENDED.split() for slip in _slips(word) if slip not in ("ever", "tripes")}
