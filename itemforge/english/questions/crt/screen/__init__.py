"""A first look at a text, so that most texts which are no CRT problem cost only microseconds."""

from itemforge.english.questions.crt.screen import growth, sums, work
from itemforge.english.questions.crt.screen.glance import Glance

_FITS = {"crt3": growth.fits, "crt2": work.fits, "crt1": sums.fits}


def possible_families(question: str) -> list[str]:
    """The families whose words the text has, in the order in which to try them."""
    seen = Glance.at(question)
    return [family for family, fits in _FITS.items() if fits(seen)]
