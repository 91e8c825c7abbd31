"""Telling whether an IRC client may have made one nick from another, as it does if that is taken.

Each function takes guests' masks, whose nicks are case-folded.
"""

import re

_MARKS = "_`^|-\\"
_SHORTEST_LIMIT = 9  # of any server, on a nick's length


def nick_in(mask: str) -> str:
    return mask.partition("!")[0].removesuffix("*")


def differ_by_marks(first: str, second: str) -> bool:
    """As `pixel` and `pixel_` do. In a nick of full length, the mark replaces a letter."""
    one, other = nick_in(first), nick_in(second)
    is_cut = len(one) >= _SHORTEST_LIMIT and one[:-1] == other[:-1] and "_" in (one[-1], other[-1])
    return is_cut or _stem(first) == _stem(second)


def are_alike(first: str, second: str) -> bool:
    """They differ by marks, or as `pixel` and `pixel1` do. `guest1` and `guest2` are not alike."""
    short, long = sorted((_stem(first), _stem(second)), key=len)
    is_numbered = not short[-1:].isdigit() and re.fullmatch(rf"{re.escape(short)}\|?\d", long)
    return bool(is_numbered) or differ_by_marks(first, second)


def core(mask: str) -> str:
    """Return letters that every nick like this one has too, so that those can be searched for."""
    return _stem(mask)[:-1].rstrip("|")


def _stem(mask: str) -> str:
    return nick_in(mask).strip(_MARKS) or nick_in(mask)
