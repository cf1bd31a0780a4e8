"""Judging replies. Exported harness tasks import `judge`, so this module stays light."""

from itemforge.evaluation.scoring.verdicts import OUTCOMES, Outcome, Verdict, judge

__all__ = ["OUTCOMES", "Outcome", "Verdict", "judge"]
