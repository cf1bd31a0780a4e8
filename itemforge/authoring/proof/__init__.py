"""The one place that decides whether a key is proved, checked or unchecked. docs/validate.md has the table."""

from itemforge.authoring.proof.context import Context
from itemforge.authoring.proof.proof import Proof
from itemforge.authoring.proof.sources import Derived, KeyStatus

__all__ = ["Context", "Derived", "KeyStatus", "Proof"]
