"""Lengths of time, as people write and read them."""

import re
from functools import lru_cache

DAY = 86_400
LONGEST = 3650 * DAY
_UNITS = {"w": 7 * DAY, "d": DAY, "h": 3600, "m": 60, "s": 1}
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,3})?"
_UNIT = r"w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?"
_PART = re.compile(rf"({_NUMBER}) ?({_UNIT}) ?")
LENGTH_PATTERN = rf"{_NUMBER} ?(?:{_UNIT})(?: ?{_NUMBER} ?(?:{_UNIT}))*"  # each part has its unit


def parse_duration(text: str) -> float:
    """Seconds, from `90`, `90s`, `1m30s` or `2 minutes`."""
    text = " ".join(text.lower().split())
    if re.fullmatch(_NUMBER, text):
        text += "s"
    if not text or _PART.sub("", text):
        raise ValueError("write a length of time such as 90, 90s or 1m30s")
    seconds = sum(float(number) * _UNITS[unit[0]] for number, unit in _PART.findall(text))
    if not 0 < seconds <= LONGEST:
        raise ValueError("a length of time must be above zero and at most ten years")
    return seconds


@lru_cache(maxsize=64)
def show_duration(seconds: float) -> str:
    """Its two largest units, such as `1m30s`, and never less than a second."""
    left, parts = max(1, round(seconds)), []
    for unit in "dhms":
        count, left = divmod(left, _UNITS[unit])
        if count:
            parts.append(f"{count}{unit}")
    return "".join(parts[:2])
