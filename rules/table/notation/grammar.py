"""The grammar of dice notation, and a pattern for comments that start like part of a roll."""

import re

from lark import Lark

_POINT = r"(?:[<>]=?|=)"
_LETTER = r"[^\W\d_]"
_FATE = rf"f(?:(?!{_LETTER}{{2}})|(?=(?:[kdp][hl]|r[ro]|m[ia]){_POINT}?\d))"
_DICE = rf"\d*d(?:\d+|%|{_FATE})"
_SPACED_COUNT = r"(?:^\d+\s+(?=d))?"  # as in `2 d20`. Later in a roll, a plus may have been lost
_MODIFIER = rf"""(?x:
    (?: keep|drop ) \s+ (?:the\s+)? (?:\d+\s+)? (?:highest|lowest|best|worst) (?:\s+\d+\b)?
  | (?: !! | !o | !p(?![hl]) | ! ) (?:{_POINT}?\d+)?
  | (?: kh|kl|dh|dl|ph|pl|ie|ir|rr|ro|mi|ma|k|d|p|e|r|t|f ) {_POINT}?\d+
  | (?: kh|kl|dh|dl|ph|pl|ie|k|e ) (?![\w'’-]\w|\w|[.'’]\w)
  | {_POINT}\s*\d+
)""".replace("\n", " ")
_ADD = r"[+-]|(?:plus|minus)(?=\s+d?\d)"
_REPEAT = r"\d+(?:\s+(?=\d+d[\d%f])|x\s+|\s*\#\s*|\s+times\s+)"
_ADVANTAGE = r"(?:(?:with|at)\s+)?(?:(?:dis)?adv(?:antage)?|dis)(?![\w'’])"
_TIMES = r"//|[*/×÷]|x(?=\s*(?:[\d(]|d[\d%]))"
_LABEL = r"\[[^\[\]]*\]|\([^\d()]+\)"
# A word of a label or comment. A dash or a stroke is part of it only between words.
_WORD = rf"(?!{_DICE})[^\s\d+*/×÷()\[\]{{}};<>=%^|!-][^\s+*/×÷()\[\]{{}};<>=^|-]*"
_PHRASE = rf"{_WORD}(?:(?:\s*[/-]\s*){_WORD}|\s+\d+(?![\w.]?\d)(?!\w)[,:]?)*"


def _terminal(pattern: str) -> str:
    return "/" + pattern.replace("/", r"\/") + "/i"


PARSER = Lark(
    rf"""
    start: roll (";" roll)*
    roll: REPEAT? (ADVANTAGE)? sum
    ?sum: product | sum ADD product -> operation
    ?product: signed | product TIMES signed -> operation
    ?signed: term | ADD signed
    term: atom (MODIFIER | ADVANTAGE | LABEL | PHRASE)*
    ?atom: DICE | NUMBER | FUNCTION? "(" sum ")" -> bracket

    REPEAT.6: {_terminal(_REPEAT)}
    DICE.5: {_terminal(_SPACED_COUNT + _DICE)}
    ADVANTAGE.4: {_terminal(_ADVANTAGE)}
    TIMES.3: {_terminal(_TIMES)}
    MODIFIER.2: {_terminal(_MODIFIER)}
    FUNCTION.2: "floor"i | "ceil"i | "round"i | "abs"i
    LABEL.1: {_terminal(_LABEL)}
    NUMBER: /\d+(?:\.\d+)?|\.\d+/
    ADD.1: {_terminal(_ADD)}
    PHRASE: {_terminal(_PHRASE)}
    %ignore /\s+/
    """,
    parser="lalr",
    g_regex_flags=re.IGNORECASE,
)

# Words with no colon or # before them, that may have been meant to change the roll.
INSTRUCTION = re.compile(
    rf"""^(?:keep|drop|pick|take|taking|choose|count|discard|ignor|without|reroll|explod|sort|crit
           |plus|minus|times|add|less|divid|multipl|double|halve|twice|thrice
           |best|worst|top|high|low|min|max)(?:e|ed|ing|p?ing|ied|er|est|s|ical)?\b
       | ^(?:half|[hlsmrdxftp]|s[ad]|mt|c[sf]|r[ora]|k[hl]|m[ia])(?![\w'’-])
       | ^(?:and\s+)?\d | (?<!\w)(?!(?:dc|ac|vs|hp|tn|cl|lvl?)\d){_LETTER}{{1,3}}\d+(?!\w)
       | (?<!\w){_DICE}(?!{_LETTER}{{3}}) | (?<!\w)[^\w\s,.:$'“(]\s*\d
       | \b(?:adv|advant\w*|adv[a-z]{{1,5}}ged?|disad\w*)\b""",
    re.IGNORECASE | re.VERBOSE,
)
