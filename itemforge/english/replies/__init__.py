"""Finding the answer in a reply. The rules decide only what is plain, and call all else unclear.

`parse` finds the answer, and `Asked.verify` compares an amount with the known answers. Neither is told which of those
is the key, so key and lure are treated alike. The words that the rules heed are all in `cues`.
"""

from itemforge.english.replies.asked import Asked, Blank, Reading
from itemforge.english.replies.reading import gives, parse, plain_answer, read_choice

__all__ = ["Asked", "Blank", "Reading", "gives", "parse", "plain_answer", "read_choice"]
