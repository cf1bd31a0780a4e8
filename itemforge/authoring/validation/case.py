"""What the rules are given for each item."""

from itemforge.authoring.proof import Context, Proof

__all__ = ["Case", "Context"]

Case = Proof
