"""The tables of paired families. Each function takes only replies to pairs, but for `proxies`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from itemforge.evaluation.report.contrasts import P_MEANING, compared_conditions, compared_models, with_holm
from itemforge.evaluation.report.results import Replies, family_label, gathered, grouped, reading_order, story_of
from itemforge.evaluation.report.shifts import Shift
from itemforge.evaluation.report.statistics import Estimate
from itemforge.evaluation.report.table import Cell, OtherBasis, PValue, Table
from itemforge.generators.registry import get_family, is_known

ALL_PAIRS = "All pairs"

SHIFT_MEANING = (
    "A pair asks one thing in two versions, and the answer should stay the same. The shift is the share of pairs that "
    "moved with the bias's pull, less the share that moved against it, in points: 0 is no bias."
)


def shift_tables(replies: Replies, baseline: str = "") -> list[Table]:
    shifts: _Groups = {
        (name, model, condition): (group, Shift(group))
        for name, found in _by_family(replies)
        for (model, condition), group in grouped(found, "model", "condition")
    }
    pooled = {key: each for key, each in shifts.items() if key[0] == ALL_PAIRS}
    own = {key: each for key, each in shifts.items() if key[0] != ALL_PAIRS}
    measured = {key: shift for key, (_, shift) in shifts.items()}
    by_model = {(name, condition, model): shift for (name, model, condition), shift in measured.items()}
    return [
        _overall(pooled),
        _families(own),
        _changes("condition", "Model", measured, lambda names: compared_conditions(names, baseline)),
        _changes("model", "Condition", by_model, compared_models),
    ]


def proxies(replies: Replies) -> Table:
    """The keyed families among `replies` that only stand in for a bias which a paired family measures."""
    families = {reply.family for reply in replies}
    named = ((name, get_family(name).proxy_for) for name in sorted(families) if is_known(name))
    rows = [(name, pair, "yes" if pair in families else "no") for name, pair in named if pair]
    note = (
        "These biases are a shift in a judgement, which a question with a right answer can only stand in for. "
        "A good score on such a family does not show that the bias is absent; its pair measures that."
    )
    return Table("proxies", "Keyed families that are proxies", note, ("Family", "Its pair", "Asked here"), rows, 0)


_Key = tuple[str, str, str]
_Groups = dict[_Key, tuple[Replies, Shift]]


def _by_family(replies: Replies) -> Iterator[tuple[str, Replies]]:
    """The pool of all untagged pairs, where it holds several families, and then each family."""
    plain = [reply for reply in replies if not reply.tag]
    if len({reply.family for reply in plain}) > 1:
        yield ALL_PAIRS, plain
    yield from sorted(gathered(replies, family_label).items(), key=lambda family: reading_order(family[0]))


def _overall(groups: _Groups) -> Table:
    rows = [(*key, *_counts(group, shift), *_tested(shift)) for key, (group, shift) in groups.items()]
    columns = ("Items", "Model", "Condition", *_COUNTS, "Shift", "p", "Holm's p")
    return Table("shift-overview", "Shift over all pairs", f"{SHIFT_MEANING} {P_MEANING}", columns, with_holm(rows), 3)


def _families(groups: _Groups) -> Table:
    rows = [(*key, *_counts(group, shift), *_tested(shift), *_size(shift)) for key, (group, shift) in groups.items()]
    note = (
        f"{SHIFT_MEANING} Size is the same movement in the family's own scale; a ratio of 1 is none. Noise is how "
        "often two replies to one prompt differ, and noise size by how much on average; for people, they are two "
        f"people's. Stories with a tag, in brackets, are kept apart. {P_MEANING}"
    )
    sizes = ("Size", "Size low", "Size high", "Scale", "Noise", "Noise size")
    columns = ("Family", "Model", "Condition", *_COUNTS, "Shift", "p", "Holm's p", *sizes)
    rows = with_holm(rows, after_p=len(sizes))
    return Table("shifts", "Shift between the versions of a pair", note, columns, rows, 3, always_ranged=("Shift",))


_COUNTS = ("Pairs", "Stories", "Unread", "With", "Against")


def _counts(group: Replies, shift: Shift) -> tuple[Cell, ...]:
    unread = Estimate(sum(reply.outcome != "answered" for reply in group) / len(group))
    stories = len({story_of(answer.reply) for answer in shift.answers})
    return len(shift), stories, unread, *(map(Estimate, shift.moved()) if shift else (None, None))


def _tested(shift: Shift) -> tuple[Cell, Cell]:
    if not shift:
        return None, None
    estimate, p = shift.tested
    return estimate, PValue(p)


def _size(shift: Shift) -> tuple[Cell, ...]:
    size, noise = (shift.size(), shift.noise()) if shift else (None, None)
    differ = None if noise is None else Estimate(noise)
    return (*size.estimate[:3], size.scale, differ, size.noise) if size else (None, None, None, None, differ, None)


def _changes(
    what: str, within: str, shifts: dict[_Key, Shift], compared: Callable[[list[str]], Iterable[tuple[str, str]]]
) -> Table:
    """Each key of `shifts` ends in the condition or model that is compared."""
    sides: dict[tuple[str, str], dict[str, Shift]] = defaultdict(dict)
    for key, shift in shifts.items():
        if shift:
            sides[key[:2]][key[2]] = shift
    rows: list[tuple[Cell, ...]] = []
    for labels, found in sides.items():
        for first, second in compared(sorted(found, key=reading_order)):
            if pairs := found[first].beside(found[second]):
                means = (
                    found[name].tested.estimate if len(found[name]) == len(pairs) else OtherBasis(mean, signed=True)
                    for name, mean in zip((first, second), pairs.means.mean(axis=0).tolist(), strict=True)
                )
                change, p = pairs.difference(2)
                rows.append((*labels, first, second, len(pairs), *means, change, PValue(p)))
    note = (
        f"The shift on the pairs that both {what}s have. A negative change is less bias, but the bias is gone only "
        f"where the second shift's own interval lies close around 0. {P_MEANING}"
    )
    columns = ("Family", within, "From", "To", "Pairs", "First", "Second", "Change", "p", "Holm's p")
    basis = "Only on the pairs that both sides have, so not the shift that the other tables give."
    return Table(f"shift-{what}s", f"Shift, {what} against {what}", note, columns, with_holm(rows), 4, basis)
