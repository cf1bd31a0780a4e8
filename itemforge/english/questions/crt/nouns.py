"""The nouns of which a proof may take something for granted.

Grammar cannot tell "make 5 widgets" from "make 5 laps", nor "moss fills the tank" from "a leak fills the tank". So
these classes say what is certain, and any other noun makes an assumption. A noun with a second sense that would break
its class ("coat", "floor", "row") stays out.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from itemforge.english.questions.crt.words import ADDING_UP
from itemforge.english.questions.inflection import singular, stem


def _nouns(words: str) -> frozenset[str]:
    return frozenset(map(singular, words.split()))


_ANIMALS = _nouns(
    """ant bat bear beaver bee beetle bird cat caterpillar chicken cow crab dog donkey dragon duck fish fox frog goat
    goose hen horse insect lamb locust monkey mouse mussel otter owl ox panda penguin pig puppy rabbit rat sheep
    silkworm snail spider squirrel termite vole wasp worm"""
)
_DEVICES = _nouns(
    """bicycle bike boat bus camera car cart clock computer crane device drill drone engine ferry freezer kettle kiln
    lamp laptop lathe loom machine mill motor oven phone plane press pump radio robot saw ship smartphone tablet tap
    toaster tractor truck van watch"""
)
_HOLDERS = _nouns(
    """bag bale barrel basket batch bin bottle bowl box bucket bundle can carton crate cup glass jar jug load loaf mug
    pack package packet pair pallet pan parcel plate pot rack sack saucer tank tray tub vat"""
)
_GOODS = _nouns(
    """apartment apple article bagel ball balloon banana banner bathroom battery bead bed bell belt bench biscuit
    blanket blossom board bolt book booklet boot bouquet bracelet brick bridge brochure bug bulb bun burger burrito
    button cabbage cabin cabinet cable cake candle cap card carpet carrot chair chapter chip chocolate circuit coconut
    coffee coin component cookie croissant cupcake curtain cushion dam desk dish ditch document doll donut door doughnut
    drawing dress drink dumpling egg envelope essay fence field figurine file flag flower flyer form frame gadget garden
    gear gift gizmo glove guitar hammer hat hedge helmet hole house hut invitation invoice item jacket joint key kite
    knife label lantern lasagna latte lawn leaf leaflet lemon lens letter log map mask mat meal medal melon model muffin
    mural nail necklace nest net newspaper noodle novel nut omelette onion orange ornament page painting pancake panel
    paper part passport pastry patient peach pear pen pencil photo picture pie pillow pin pipe pizza plank plant plaque
    poem portrait post poster potato present product program pumpkin puzzle quilt report ring roof room rope rug salad
    sandcastle sandwich sapling scarf screw sculpture seed seedling shed sheet shelf shirt shoe sign sink smoothie
    snowman sock sofa spoon statue sticker stool strawberry suit sweater sword table taco tart tent ticket tile tire
    tomato towel toy tree trench trinket tyre umbrella uniform vase waffle wall wallet web wheel widget window"""
)
_STUFF = _nouns(
    """beer bread butter cement cheese clay cloth coal code concrete corn cotton dough flour fruit gold grain grape
    gravel hay honey ice jam juice laundry leather metal milk oat oil paint plastic rice sand silk silver snow soil soup
    spaghetti steel stone sugar tea water wheat wine wood wool"""
)
_PEOPLE = _nouns(
    """adult apprentice artisan artist assistant author barber barista blender boy bricklayer butcher carpenter cashier
    chef child clerk cobbler coder conditioner cook crew decorator designer developer dishwasher driver editor elf
    employee engineer excavator factory farmer friend gardener girl grandmother guy jeweler jeweller juicer kid laborer
    labourer laser lumberjack maid man mason mechanic miner mixer nurse operator people person photocopier plumber
    potter ppl programmer pupil researcher roofer sailor shipyard soldier student tailor teacher team volunteer waiter
    woman woodpecker worker"""
)
_TRADE = re.compile(r"[a-z]{3,}(?:ist|ian|man|smith|maker|worker)")
_PLAIN = _nouns(
    """air algal big birthday black blue brown care circular e farm garden green kitchen large light little office red
    round sewing small threed tiny washing wedding white wild wooden woollen yellow"""
)
# What takes up more room as it grows, where a leak or a crew only gets a space filled or covered sooner.
_SPREADING = _nouns(
    """alga amoeba bacterium bamboo bat blob bloom bramble cell clover coli colony coral culture dough duckweed dune
    fern foam forest froth fungus gorse grass heather hyacinth ice ivy kelp kudzu lichen lily lilypad locust lotus
    microbe mildew mint mold moss mould mushroom mussel nettle pad patch plankton pondweed popcorn rabbit reed reef rust
    seaweed slime smoke sourdough starter thistle vine watercress weed wildflower yeast"""
)
_FLAT = _nouns("cloud mat patch plant puddle slick spill spot stain")  # a cloud fills a lake, but with rain
_PLACES = _nouns(
    "bay cave cellar city filter forest lake petri pond river sea stream test village north south east west"
)
_WORKERS = _PEOPLE | _ANIMALS | _DEVICES
_THINGS = _ANIMALS | _DEVICES | _HOLDERS | _GOODS
_HARMLESS = _THINGS | _STUFF | _PLAIN | _SPREADING | _FLAT | _PLACES
_COLLECTIVE = _nouns("area carpet cloud cluster colony culture group layer mat patch population swarm")


def _parts(words: Sequence[str]) -> tuple[list[str], str, list[str]]:
    """The words before the head of a name, the head, and the words after "of"."""
    before, _, after = " ".join(singular(word.lower()) for word in words).partition(" of ")
    *narrowing, head = before.split() or [""]
    return narrowing, head, after.split()


@lru_cache(maxsize=4_096)
def are_separate_things(words: tuple[str, ...], *, by_amount: bool = False) -> bool:
    """Whether each can be made apart from the others. With `by_amount`, the words follow a unit: "of wheat"."""
    if by_amount:
        return words[:1] == ("of",) and is_plain_name(words[1:], _STUFF | _THINGS)
    narrowing, head, contents = _parts(words)
    is_thing = head in _THINGS or (head, contents) == ("line", ["code"])
    return is_thing and _HARMLESS.issuperset(narrowing + contents)


@lru_cache(maxsize=4_096)
def are_workers(words: tuple[str, ...]) -> bool:
    """Whether they can work side by side, as shifts and attempts cannot."""
    narrowing, head, contents = _parts(words)
    is_doer = head.endswith(("er", "or")) and stem(head[:-2]) in ADDING_UP  # "baker", "knitter"
    is_worker = head in _WORKERS or is_doer or bool(_TRADE.fullmatch(head))
    return is_worker and _HARMLESS.issuperset(narrowing + contents)


def is_plain_name(words: Sequence[str], heads: frozenset[str] | None = None) -> bool:
    """Whether no word before its head says more, as "tidal" does of a pool; and the head is one of any `heads`."""
    narrowing, head, _ = _parts(words)
    return _HARMLESS.issuperset(narrowing) and (heads is None or head in heads)


@lru_cache(maxsize=4_096)
def takes_up_room(words: tuple[str, ...], *, covers: bool, by_area: bool) -> bool:
    """Whether it fills, or `covers`, a space only by being there. With `by_area`, the text says that its area grows."""
    narrowing, head, contents = _parts(words)
    members = [head, *narrowing, *contents][-1] if head in _COLLECTIVE else head
    if members in _SPREADING or (covers and members in _FLAT):
        return _HARMLESS.issuperset(narrowing)
    may_travel = members in _THINGS or members in _WORKERS or members.endswith(("er", "or"))  # a roller covers a wall
    return covers and (by_area or head in _FLAT) and not may_travel and _HARMLESS.issuperset(narrowing)
