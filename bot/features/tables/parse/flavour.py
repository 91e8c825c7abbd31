"""Where a command ends, and the player's own words begin."""

import re

from bot.narration.line import RefusedError, quoted
from rules.table.dice import ADVANTAGE, COUNT

# A sentence starts or goes on with these, and no skill does.
STARTERS = frozenset(
    """a after again against ahead all along already also an and are around as at away because
    before behind but by do down everyone finally for from go goes he her here him his i i'd i'll
    i'm if in into is it it's its just let's lets like me my no now of off oh ok okay on onto or
    our out over past please ready she since so sure than thanks that the their them then there
    they this through to too toward towards under until up us using very we we're well when while
    with without yeah yep yes you your""".split()  # noqa: SIM905
)

_COLON = re.compile(r":\s+(?=[^\d\s+−-])")
_ENDS_IN_A_SUM = re.compile(r"(?:(?<!\S)[+−-]|\b(?:vs|versus|dc)\W*)\d+\W*$", re.IGNORECASE)
_MAY_COUNT = re.compile(
    rf"""\S*\d\S* | \b(?:plus|minus|{ADVANTAGE})\b
       | ^(?:(?:against|by|for)\s+)?(?:{COUNT}|twice|double|half|dis)\W*$
       | ^{COUNT}(?=\s+(?:points?|times|each)\b)
       | \b(?:at|level|target|difficulty|(?:bonus|penalty)\s+of)\s+{COUNT}\W*$""",
    re.IGNORECASE | re.VERBOSE,
)


def is_starter(word: str) -> bool:
    return word.lower().replace("’", "'").strip(".,!?") in STARTERS


def at_colon(text: str, start: int = 0) -> tuple[str, str]:
    """The command, and what follows its colon. One before a number, as in `dc: 12`, is its own."""
    colon = _COLON.search(text, start)
    if colon is None:
        return text, ""
    words = text[colon.end() :]
    if stray := _ENDS_IN_A_SUM.search(words):
        raise RefusedError("table.bad.after_colon", word=quoted(stray[0], 20))
    return text[: colon.start()], words


def trailing(text: str) -> str:
    """Words with no colon before them are flavour only if none of them could change a sum."""
    text = text.strip(" ,;:-")
    if doubtful := _MAY_COUNT.search(text):
        raise doubt(doubtful[0])
    return text


def doubt(word: str) -> RefusedError:
    return RefusedError("table.bad.flavour", word=quoted(word.strip(".,!?"), 30))
