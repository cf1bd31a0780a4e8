"""What can go wrong with a formula."""

from itemforge.errors import ItemforgeError


class FormulaError(ItemforgeError):
    """A formula cannot be used. `position` counts characters from 0, where the mistake has a place."""

    def __init__(self, reason: str, position: int | None = None) -> None:
        super().__init__(reason, position)
        self.reason, self.position = reason, position

    def __str__(self) -> str:
        return self.reason if self.position is None else f"At character {self.position + 1}: {self.reason}"

    def pointer(self, text: str) -> str:
        """The line of `text` that holds the mistake, with a ^ under it; empty if the mistake has no place."""
        if self.position is None:
            return ""
        start = max(text.rfind("\n", 0, self.position) + 1, self.position - 50)
        line = text[start : self.position + 25].split("\n")[0].replace("\t", " ")
        return f"{line}\n{' ' * (self.position - start)}^"


class TooHard(FormulaError):
    """The formula is well formed, but past a limit or beyond the solver's methods."""


class NoSingleAnswer(FormulaError):
    """One exact answer was required, and the formula has none, several, or an irrational one."""


class Undefined(ArithmeticError):
    """An operation has no value for these numbers, such as the square root of -1. The message says which."""
