"""How a methods section says that items were chosen by the replies to them."""

from itemforge.bank.item import Selected
from itemforge.files.printable import counted

_CRITERIA = {
    "discrimination": "by the correlation of their trap with the respondents' scores on other traps",
    "spread": "by how near their trap's share correct lay to one half",
    "readability": "(where they are pairs) by the share of readable answers, and not by the size of their shift",
}


def selection_statement(selected: Selected) -> str:
    """People are only counted: the label of their group may be private."""
    who = counted(selected.people, "person", "people")
    if selected.models:
        who = f"{counted(len(selected.models), 'model')} ({', '.join(selected.models)})"
    return (
        f"{selected.kept:,} of {counted(selected.of, 'set')} were selected on "
        f"{counted(selected.replies, 'reply', 'replies')} by {who}, under {', '.join(selected.conditions)}. Sets were "
        f"spread evenly over families, and ranked {'; and '.join(_CRITERIA[name] for name in selected.by)}. Those "
        "whose replies cast doubt on a key or a pull were left out."
    )
