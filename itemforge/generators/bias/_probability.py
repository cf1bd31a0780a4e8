"""Exact probabilities: Bayes' rule, binomial tails and runs."""

from fractions import Fraction
from functools import lru_cache
from math import comb


def posterior(prior: Fraction, if_true: Fraction, if_false: Fraction) -> Fraction:
    """The chance of a hypothesis, given the chance of the evidence with it and without it."""
    return prior * if_true / (prior * if_true + (1 - prior) * if_false)


def at_least_once(chance: Fraction, trials: int) -> Fraction:
    return 1 - (1 - chance) ** trials


@lru_cache(maxsize=4096)
def binomial(trials: int, chance: Fraction, counts: range) -> Fraction:
    """The chance that the number of hits in independent trials is one of `counts`."""
    hit, miss = chance.numerator, chance.denominator - chance.numerator
    ways = sum(comb(trials, count) * hit**count * miss ** (trials - count) for count in counts)
    return Fraction(ways, chance.denominator**trials)


@lru_cache(maxsize=4096)
def run_anywhere(trials: int, chance: Fraction, length: int) -> Fraction:
    """The chance that independent trials hold `length` or more hits in a row."""
    run = chance**length
    within = [Fraction(0)] * length + [run]
    for last in range(length + 1, trials + 1):
        # The first run ends here if it follows a miss, and the trials before that miss hold none.
        within.append(within[-1] + (1 - within[last - length - 1]) * (1 - chance) * run)
    return within[trials]
