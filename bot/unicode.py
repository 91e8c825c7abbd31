"""Text from any keyboard, in any script."""

import unicodedata
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex

# What an input method gives for a mark, where Unicode has no compatibility form that says so.
_MARKS = str.maketrans("。、،؛؟", ".,,;?")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}

# An invisible character means something only as a joiner or selector after another script's
# letter or an emoji.
_STRAY = (
    r"(?<=^|[\s\p{ASCII}\uff01-\uff5e])\p{Default_Ignorable_Code_Point}+(?!\u20e3)"
    r"|[\p{Default_Ignorable_Code_Point}--[\p{Join_Control}\p{Variation_Selector}"
    r"\u180e\U000e0020-\U000e007f]]"
)
# Where an identifier may have a joiner (UAX #31), as Persian, Sinhala and Mongolian names do.
_JOINER = (
    r"(?<=[\p{jt=D}\p{jt=L}]\p{jt=T}*)\u200c(?=\p{jt=T}*[\p{jt=D}\p{jt=R}])"
    r"|(?<=\p{ccc=Virama})\p{Join_Control}"
    r"|(?<=\p{sc=Mongolian})\u180e(?=\p{sc=Mongolian})"
)


@cache
def _compiled(pattern: str) -> "regex.Pattern[str]":
    import regex  # 2 MiB, which a room that writes ASCII never needs

    return regex.compile(pattern, regex.VERSION1)


def visible(words: str) -> str:
    """Without the invisible characters that phones, input methods and listings leave behind."""
    return words if words.isascii() else _compiled(_STRAY).sub("", words)


def without_joiners(name: str) -> str:
    """Without those that its script spells with. Any others stay."""
    return name if name.isascii() else _compiled(_JOINER).sub("", name)


def narrow(words: str) -> str:
    """With ASCII for full-width forms and other scripts' punctuation, a character for each."""
    return words if words.isascii() else words.translate(_FULL_WIDTH).translate(_MARKS)


def ascii_digits(words: str) -> str:
    if words.isascii():
        return words
    return "".join([str(unicodedata.decimal(c, c)) for c in words])


def is_right_to_left(words: str) -> bool:
    return not words.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in words)
