"""Parsing a typed roll. Whatever could be misread is refused."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate

from lark import Token, Tree, UnexpectedInput

from rules.table import limits
from rules.table.notation import modifiers
from rules.table.notation.grammar import INSTRUCTION, PARSER
from rules.table.notation.terms import (
    Bracket,
    DiceTerm,
    Label,
    Labelled,
    Negative,
    Notation,
    Number,
    Operation,
    Select,
    Term,
)
from rules.table.refusals import (
    BadDice,
    BadNotation,
    OutOfRange,
    Quantity,
    Refuse,
    Snag,
    require_at_most,
    require_range,
)

_LONGEST_LINE = 1_000
# A comment's mark: a # that follows no count, a colon, a quotation mark, or Dice Maiden's spaced !.
# `4d6 !` with nothing after it explodes.
_MARK = re.compile(r'(?:^\d+\s*#)?.*?(?P<mark>#|:\s|["“]|\s!\s*(?=[^\W\d_]{2})|\s!\s+(?=\S)|$)')
_SIGNED_DIE = re.compile(r"[+-]d(?:20\b|%|\d+$)", re.IGNORECASE)
_TIMES_DICE = re.compile(r"\d+(?:\s+x\s*|x)\d*d[\d%f]", re.IGNORECASE)
_TIMES_SIDES = re.compile(r"\d*d(\d+)x\1\b", re.IGNORECASE)  # Foundry explodes on that face
_THOUSANDS = re.compile(r"((?:[-+*/×÷x(]\s*|d)\d{1,3}),(?=\d{3}\b)", re.IGNORECASE)
# The `!` of `d20 adv!` is excitement, and explodes nothing.
_CHEER = re.compile(r"(?:(?<=adv)|(?<=dis)|(?<=advantage))!+(?!\S)", re.IGNORECASE)
# The dash of `AK-47` may be no minus, nor the stroke of `room 3/4` a division.
_JOINED = re.compile(r"[-/]\s*\d+(?![\dd])", re.IGNORECASE)
# With several dice it may be what each must reach, and then they are counted, not added.
_DIFFICULTY = re.compile(r"\bdif(?:f|ficulty)?\W*\d+", re.IGNORECASE)
_SIGNS = str.maketrans(
    {**dict(zip("−–—－＋＊／！", "----+*/!", strict=True)), "≥": ">=", "≤": "<="}
)
_OPERATORS = {"plus": "+", "minus": "-", "x": "*", "×": "*", "÷": "/"}


def read(typed: str) -> Notation:
    if len(typed) > _LONGEST_LINE:
        raise Refuse(BadDice(typed))
    text, comment = _split(typed.strip().strip("`").translate(_SIGNS))
    if doubtful := _SIGNED_DIE.match(text) or _TIMES_DICE.match(text):
        raise Refuse(BadNotation(Snag.TWO_WAYS, doubtful[0] if text[0] in "+-" else text))
    if doubtful := _TIMES_SIDES.search(text):
        raise Refuse(BadNotation(Snag.TWO_WAYS, doubtful[0]))
    depths = accumulate((c == "(") - (c == ")") for c in text)
    require_at_most(max(depths, default=0), Quantity.DEPTH, limits.MAX_DEPTH)
    terms = len(re.findall(r"[-+*/×÷;]|x ?\d", text)) + 1
    require_at_most(terms, Quantity.TERMS, limits.MAX_TERMS)
    try:
        tree = PARSER.parse(text)
    except UnexpectedInput:
        raise Refuse(BadDice(typed)) from None
    steps = tree.scan_values(lambda token: isinstance(token, Token) and token.type == "MODIFIER")
    require_at_most(terms + len(list(steps)), Quantity.TERMS, limits.MAX_TERMS)
    rolls: list[Term] = []
    count = 0
    for branch in _trees(tree):
        reader = _Reader(text)
        term, repeats = reader.roll(branch)
        if not reader.dice:
            raise Refuse(BadDice(typed))
        if len(tree.children) == 1 and not comment and reader.labels == 1:
            term, comment = _without_last_words(term)
        rolls += [term] * repeats
        count += repeats * sum(each.count for each in reader.dice)
    require_range(len(rolls), Quantity.REPEATS, 1, limits.MAX_REPEATS)
    require_range(count, Quantity.DICE, 1, limits.MAX_DICE)
    return Notation(tuple(rolls), comment)


def comment_mark(line: str) -> tuple[int, int]:
    """Return where the mark of a comment starts and ends: at the line's end, if it has none."""
    found = _MARK.match(line)
    return found.span("mark") if found else (len(line), len(line))


def _split(line: str) -> tuple[str, str]:
    start, end = comment_mark(line)
    if "!" in line[start:end] and INSTRUCTION.search(line[end:]):  # or it would explode the dice
        raise Refuse(BadNotation(Snag.UNKNOWN, line[start:]))
    text = _CHEER.sub("", _THOUSANDS.sub(r"\1", line[:start]))
    return text.rstrip(" .?,:"), line[end:].strip()


def _without_last_words(term: Term) -> tuple[Term, str]:
    """Take a label off the end of a roll, and return it as the roll's comment."""
    match term:
        case Labelled(inner, label):
            return inner, label.text
        case Operation(_, _, right):
            right, words = _without_last_words(right)
            return replace(term, right=right), words
    return term, ""


def _trees(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if isinstance(child, Tree)]


@dataclass
class _Reader:
    """Reads one roll, from left to right."""

    text: str
    dice: list[DiceTerm] = field(default_factory=list)
    labels: int = 0
    # Those that stand apart from their dice, as in `5d6+2 k4`.
    strays: list[Token] = field(default_factory=list)

    def roll(self, tree: Tree[Token]) -> tuple[Term, int]:
        repeats, early = 1, []
        for token in (child for child in tree.children[:-1] if isinstance(child, Token)):
            if token.type == "REPEAT":
                repeats = int(next(re.finditer(r"\d+", token))[0])
                require_range(repeats, Quantity.REPEATS, 1, limits.MAX_REPEATS)
            else:
                early.append(token)
        term = self._term(tree.children[-1])
        for token in (*early, *self.strays):
            twenties = [each for each in self.dice if each.sides == 20]
            meant = twenties if token.type == "ADVANTAGE" and twenties else self.dice
            if len(meant) != 1:
                raise Refuse(BadNotation(Snag.WHICH_DICE, str(token)))
            self._modify(meant[0], token)
        for each in self.dice:
            modifiers.check(each)
        return term, repeats

    def _term(self, node: Tree[Token] | Token) -> Term:
        if isinstance(node, Token):
            return self._dice(node) if node.type == "DICE" else _number(node)
        first, last = node.children[0], node.children[-1]
        match node.data:
            case "operation":
                sign = str(node.children[1]).lower()
                return Operation(self._term(first), _OPERATORS.get(sign, sign), self._term(last))
            case "signed":
                return (
                    Negative(self._term(last))
                    if str(first).lower() in ("-", "minus")
                    else self._term(last)
                )
            case "bracket":
                return Bracket(self._term(last), "" if first is last else str(first).lower())
        suffixes = [child for child in node.children[1:] if isinstance(child, Token)]
        return self._suffixed(self._term(first), suffixes)

    def _suffixed(self, term: Term, suffixes: list[Token]) -> Term:
        words: list[str] = []
        before = ""  # the roll up to its first bare word, once there is one
        for token in suffixes:
            if token.type == "PHRASE" and (joined := _JOINED.match(self.text, token.end_pos or 0)):
                raise Refuse(BadNotation(Snag.JOINED, token.split()[-1] + joined[0]))
            if token == "!" and (before or isinstance(term, Number)) and not self._is_spaced(token):
                continue  # it is only excitement
            if token.type in ("ADVANTAGE", "MODIFIER") and before:
                raise Refuse(BadNotation(Snag.COMMENT, before))
            if token.type == "ADVANTAGE":
                self.strays.append(token)
            elif token.type == "MODIFIER":
                self._place(term, token)
            elif token.type == "LABEL":
                words.append(token[1:-1])
            elif token.strip(".") and (words or self._is_spaced(token) or token[0] in ",."):
                words.append(str(token))
                before = before or (self.text[: token.start_pos] if token != "," else "")
            else:
                raise Refuse(BadNotation(Snag.UNKNOWN, self.text[token.start_pos :]))
        label = " ".join(words).strip(" ,.")
        is_pool = _DIFFICULTY.search(label) and any(each.count > 1 for each in self.dice)
        if is_pool or INSTRUCTION.search(label):
            raise Refuse(BadNotation(Snag.COMMENT, before or self.text[: suffixes[0].start_pos]))
        self.labels += bool(label)
        return Labelled(term, Label(label)) if label else term

    def _place(self, term: Term, token: Token) -> None:
        """Attach a modifier to the dice that it follows, or else to the roll's only dice."""
        if isinstance(term, DiceTerm):
            self._modify(term, token)
        elif token[0].lower() in "<>=tf":
            raise Refuse(BadNotation(Snag.TWO_WAYS, str(token)))  # of each die, or of the total
        elif isinstance(term, Number) and not re.fullmatch(r"[dD]\d+", token):
            self.strays.append(token)
        else:
            raise Refuse(BadDice(self.text))  # `d8 + 3 d20` and `(d4)d6` drop no dice

    def _dice(self, token: Token) -> DiceTerm:
        count, _, sides = token.lower().partition("d")
        number = {"%": 100, "f": 3}.get(sides) or int(sides)
        dice = DiceTerm(int(count or 1), number, is_fate=sides == "f")
        require_range(dice.count, Quantity.DICE, 1, limits.MAX_DICE)
        require_range(dice.sides, Quantity.SIDES, 1, limits.MAX_SIDES)
        self.dice.append(dice)
        return dice

    def _modify(self, dice: DiceTerm, token: Token) -> None:
        if token.type == "MODIFIER":
            is_a_die = re.fullmatch(r"d(?:4|6|8|10|12|20|100)", token.lower())
            if is_a_die and self._is_spaced(token):
                raise Refuse(BadDice(self.text))  # more likely a lost plus than so many dropped
            modifiers.apply(dice, str(token), spaced=self._is_spaced(token))
        elif dice.count > 1 or dice.selections:
            raise Refuse(BadNotation(Snag.WHICH_DICE, str(token)))
        else:
            dice.count = 2
            dice.selections = (Select(True, "l" if "dis" in token.lower() else "h", 1),)

    def _is_spaced(self, token: Token) -> bool:
        return self.text[(token.start_pos or 0) - 1].isspace()


def _number(token: Token) -> Number:
    if len(token) > 12 or Fraction(token) > limits.MAX_NUMBER:
        raise Refuse(OutOfRange(Quantity.MODIFIER, -limits.MAX_NUMBER, limits.MAX_NUMBER))
    return Number(Fraction(token), str(token))
