"""How a methods section says that items were chosen by the replies to them."""

from itemforge.bank.item import Selected
from itemforge.files.printable import counted

_CRITERIA = {
    "discrimination": "Traps were ranked by their correlation with the respondents' scores on other traps.",
    "spread": "Traps were ranked by how near their share correct lay to one half.",
    "readability": "Pairs were ranked by their share of readable answers, and not by the size of their shift.",
}


def selection_statement(selected: Selected) -> str:
    """People are only counted: the label of their group may be private."""
    who = counted(selected.people, "person", "people")
    if selected.models:
        who = f"{counted(len(selected.models), 'model')} ({', '.join(selected.models)})"
    conditions = f"condition{'s' * (len(selected.conditions) != 1)} {', '.join(selected.conditions)}"
    return (
        f"{selected.kept:,} of {counted(selected.of, 'set')} were selected on "
        f"{counted(selected.replies, 'reply', 'replies')} by {who}, under the {conditions}, and spread evenly over "
        f"families. {' '.join(text for name, text in _CRITERIA.items() if name in selected.by)} Sets whose replies "
        "cast doubt on a key, or on the direction of a pair's bias, were left out."
    )
