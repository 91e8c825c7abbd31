"""The grammar of dice notation, and a pattern for comments that look like part of a roll."""

import re

from lark import Lark

from rules.table.dice import ADVANTAGE, COUNT

_POINT = r"(?:[<>]=?|=)"
_LETTER = r"[^\W\d_]"
_FATE = rf"f(?:(?!{_LETTER}{{2}})|(?=(?:[kdp][hl]|r[ro]|m[ia]){_POINT}?\d))"
_DICE = rf"\d*d(?:\d+|%|{_FATE})"
_MODIFIER = rf"""(?x:
    (?: keep|drop ) \s+ (?:the\s+)? (?:\d+\s+)? (?:highest|lowest|best|worst) (?:\s+\d+\b)?
  | (?: !! | !o | !p(?![hl]) | ! ) (?:{_POINT}?\d+)?
  | (?: kh|kl|dh|dl|ph|pl|ie|ir|rr|ro|mi|ma|k|d|p|e|r|t|f ) {_POINT}?\d+
  | (?: kh|kl|dh|dl|ph|pl|ie|k|e ) (?![\w'’-]\w|\w|[.'’]\w)
  | {_POINT}\s*\d+
)""".replace("\n", " ")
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
    DICE.5: {_terminal(_DICE)}
    ADVANTAGE.4: {_terminal(_ADVANTAGE)}
    TIMES.3: {_terminal(_TIMES)}
    MODIFIER.2: {_terminal(_MODIFIER)}
    FUNCTION.2: "floor"i | "ceil"i | "round"i | "abs"i
    LABEL.1: {_terminal(_LABEL)}
    NUMBER: /\d+(?:\.\d+)?|\.\d+/
    ADD: "+" | "-"
    PHRASE: {_terminal(_PHRASE)}
    %ignore /\s+/
    """,
    parser="lalr",
    g_regex_flags=re.IGNORECASE,
)

# What other dice bots obey, or a player would expect to change the sum.
LOOKS_LIKE_NOTATION = re.compile(
    rf"""(?<!\w){_DICE}(?!{_LETTER}{{3}}) | (?<!\w)[^\w\s,.:$'“(]\s*\d | [<>=+*]\s*\d
       | (?:\d|\b{COUNT})\s*(?:times|x)\b | \b(?:twice|thrice|doubled|halved)\b
       | \b(?:plus|minus|times|(?:divided|multiplied)\s+by)\s+{COUNT}\b
       | (?<!\w){_LETTER}+-\d+\W*$ | ^(?:and\s+)?\d+\W*$
       | (?<!\w)(?!(?:dc|ac|vs|hp|tn|cl|lvl?)\d){_LETTER}{{1,3}}\d+(?!\w)
       | \b(?:{ADVANTAGE}|rerolls?|rerolling|explod(?:e|es|ing)|ea|unsort)\b
       | \b(?:plus|minus|times|x|add|adding|less|bonus|mod|modifier|penalty|min|max|by|target
             |k|kh|kl|dl|dh|r|t|e|mi|ma)\s+\d
       | \b(?:keep|drop|best|worst|take)\s+(?:the\s+)?(?:\d|high|low|best|worst|one|two|three)
       | \b(?:keeping|dropping|taking|discard(?:ing)?|ignor(?:e|ing)|without)\s+(?:the\s+)?
         (?:highest|lowest|best|worst)\b
       | \bcrit(?:ical)?(?:\s+(?:hit|damage|dmg))?(?:\W*$|\s+(?:on\s+)?\d)
       | ^(?:(?:top|high|low)\s+\d+|h|l|high(?:er)?|low(?:er)?|best|worst|max|min)\W*$
       | ^(?:s|sa|sd|m|mt|cs|cf|r|ro|rr|ra|d|x|kh|kl|f|t|p)\b(?!['’])
       | ^(?:double|half|highest|lowest)\b(?!-)""",
    re.IGNORECASE | re.VERBOSE,
)
