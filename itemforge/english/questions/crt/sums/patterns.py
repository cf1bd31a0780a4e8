"""The patterns of words/sums-rewrites.toml."""

from itemforge.english.questions.crt.patterns import Rewrites, holds, matches

__all__ = ["holds", "matches", "pattern", "rewritten"]

_REWRITES = Rewrites("sums-rewrites")
pattern, rewritten = _REWRITES.pattern, _REWRITES.applied
