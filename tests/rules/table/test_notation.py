"""Dice notation: what each line rolls, with scripted faces."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.table.notation import Rolled, Throw, throw
from rules.table.refusals import BadDice, BadNotation, OutOfRange, Quantity, Snag, TooMany
from tests.rules.table.play import no_dice


def thrown(text, faces):
    left = [int(face) for face in faces.split()]

    def dice(sides):
        assert 1 <= left[0] <= sides
        return left.pop(0)

    result = throw(text, dice)
    assert isinstance(result, Throw) and not left, result
    return result


@pytest.mark.parametrize(
    ("texts", "faces", "total"),
    [
        ("4d6kh3|4d6 k3|4D6K3|4d6dl1|4d6d1|4d6 d1|4d6pl1|4d6 drop lowest|4d6dl", "2 6 1 4", 12),
        ("4d6kl3|4d6dh1|4d6ph1|4d6 keep the 3 lowest|4d6p6|4d6k<5", "2 6 1 4", 7),
        ("5d6+2 k4|5d6k4+2|2 + 5d6 kh4", "1 2 3 4 5", 16),
        ("2d6 x 10|2d6x10|2d6*10|2d6 × 10|10*2d6|2d6 x 10 gold|2d6 ＊ 10", "3 4", 70),
        ("1d10 + 4 rapidity + 2 gym|d10+4[rapidity]+2[gym]|d10 to hit +6", "5", 11),
        ("3d6 slashing + 2d6 fire|3d6[slashing]+2d6 (fire)", "1 2 3 4 5", 15),
        ("1d20+5 adv|adv d20+5|d20+5 with advantage on stealth|2d20kh+5|d20 adv + 5", "3 17", 22),
        ("1d20+5 dis|d20+5 disadvantage on stealth|2d20kl1+5", "3 17", 8),
        ("d20 stealth -2|d20 stealth - 2|d20[stealth]-2|d20 dex+0-2", "7", 5),
        ("d20+d4 adv", "3 17 2", 19),
        ("d20 fire-1d4|d20 fire-d4", "7 2", 5),
        ("d20 adv!|d20 with advantage!!", "3 20", 20),
        ("d20+1,000|d1,000 + 1,000|d20 + 1,000, for luck", "7", 1007),
        ("2d6!|2d6e6|2d6 ie|2d6 ie6|2d6!!|2d6!>6|2d6e>5|2d6 !", "6 2 6 1", 15),
        ("2d6 e|2d6 e6", "6 2 6", 14),
        ("2d6!p", "6 2 6 1", 13),
        ("2d6!!kh1", "6 5 3", 9),
        ("2d6!kh1", "6 5 3", 6),
        ("2d6r1|2d6rr1|2d6 ir1|2d6r<1|2d6rr<2", "1 2 1 5", 7),
        ("2d6ro1|2d6 r1", "1 2 1", 3),
        ("2d6 r2|2d6ro<=2", "1 2 1 4", 5),
        ("2d6r2", "1 2 4", 5),
        ("3d6mi3", "1 2 5", 11),
        ("5d10>7|5d10>=7|5d10 t7|5d10 ≥ 7", "7 6 10 1 8", 3),
        ("5d10>7f1|5d10 t7 f1|5d10 f1 t7", "7 6 10 1 8", 2),
        ("3d10 t8 ie10", "10 1 8 9", 3),
        ("2 d20|2d20 plus 3 minus 3|d20 PLUS d20", "3 17", 20),
        ("d%|1d100", "100", 100),
        ("4dF+1|4df + 1", "1 2 3 3", 2),
        ("(2d6+1)*2|2*(1+2d6)", "3 4", 16),
        ("2d6+1*2|2d6--2", "3 4", 9),
        ("d20/2|d20//2|floor(d20/2)|d20*.5", "7", 3),
        ("ceil(d20/2)|round(d20/2)", "7", 4),
        ("d20/2*2|d20 round 2!|d20+0!", "7", 7),
    ],
)
def test_each_spelling_rolls_as_meant(texts, faces, total):
    for text in texts.split("|"):
        assert [each.total for each in thrown(text, faces).sums] == [total], text


@pytest.mark.parametrize("text", ["2 2d6 k1", "2x 2d6kh1", "2#2d6kh1", "2d6k1; 2d6k1"])
def test_a_repeat_rolls_afresh(text):
    assert [each.total for each in thrown(text, "1 2 6 3").sums] == [2, 6]


@pytest.mark.parametrize(
    "comment",
    [
        *("dex save", "to drop the rope", "half-elf lore", "vs 15", "disarm"),
        *("attack goblin 2", "save - poison", "e-mail", "advance", "I'm feeling lucky!"),
        *("advancing", "for old times sake"),
        "difficulty 15",
    ],
)
@pytest.mark.parametrize("divider", [" ", ", ", ": ", " # ", " ! "])
def test_a_comment_is_still_one(comment, divider):
    result = thrown(f"1d20{divider}{comment}", "9")
    assert (result.sums[0].total, result.comment) == (9, comment)


@pytest.mark.parametrize(
    "text",
    [
        "d20 + dex",
        "d20 attack and 2d6 damage",
        "d20 attack, d6",
        "8d6 half",
        "d20 no advantage",
        "2d20 adv",
        "2d6+2d8 +1 k1",
        "4d6 keep 3",
        "4d6s",
        "d20cs>19",
        "{4d6,3d8}kh1",
        "(8d4)d6",
        "d20 5",
        "d6 d8",
        "2d6 ** 2",
        "d6 % 2",
        "d20+5>15",
        "2d6ro<3",
        "+d20",
        "10 x 2d6",
        "4d6 ! k3 d1",
        "d20 ± 5",
        "4cod\n    ",
        "2d6 reroll ones",
        "4d6kh1kl1",
        "2d6kh3",
        "4d6dl4",
        "d1!",
        "d6r<6",
        "5d6f1",
        *("d20 advantge", "d20 with disadvatage", "d20 disad", "2d6 plus three", "d20 minus one"),
        *("2d6 times two", "2d6 divided by two", "d20 thrice", "2d6 and 3"),
        *("4d6 dropping lowest", "4d6 discard lowest", "4d6 without the lowest", "4d6 top 3"),
        *("2d20 higher", "2d20 low", "2d20 best", "2d20 H", "4d6 mi 2", "d20+1,5", "2d6, 3"),
        *("6d10 diff 7", "6d10 diff7", "6d10 brawl, difficulty 7", "2d6 crit", "d20 crit on 19"),
        *("d8 critical hit!"),
        *("1d20+5 t6", "4d1 .+ 3", "5d10x10", "d20+5 d4"),
        "d6ra1",
        "7",
        "",
    ],
)
def test_what_looks_like_notation_is_never_a_comment(text):
    assert isinstance(throw(text.strip(), no_dice), BadDice | BadNotation)


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("50d6+51d4", OutOfRange(Quantity.DICE, 1, 100)),
        ("20x 6d6", OutOfRange(Quantity.DICE, 1, 100)),
        ("21x d6", OutOfRange(Quantity.REPEATS, 1, 20)),
        ("d" + "9" * 900, OutOfRange(Quantity.SIDES, 1, 1000)),
        ("d6*1001", OutOfRange(Quantity.MODIFIER, -1000, 1000)),
        ("(" * 9 + "d6" + ")" * 9, TooMany(Quantity.DEPTH, 8)),
        ("d6" + "r1" * 40, TooMany(Quantity.TERMS, 40)),
        ("d6" + "+1" * 40, TooMany(Quantity.TERMS, 40)),
    ],
)
def test_past_a_limit_nothing_is_rolled(text, refusal):
    assert throw(text, no_dice) == refusal


def test_luck_and_arithmetic_have_their_limits():
    assert throw("d6!", lambda sides: 6) == TooMany(Quantity.EXTRA_DICE, 100)
    assert throw("d6/(d2-1)", lambda sides: 1).snag is Snag.BY_ZERO
    assert throw("d6" + "*1000" * 5, lambda sides: 1).snag is Snag.TOO_LARGE


PIECES = "d6 4d6 2dF d% kh1 k3 dl ! !! r1 ro2 e t4 f1 >3 + - * / x ( ) 2 adv fire [a] ; #"


@given(st.lists(st.sampled_from([*PIECES.split(), " ", " "])).map("".join), st.randoms())
def test_every_die_that_is_rolled_is_shown(text, chance):
    asked = []
    result = throw(text, lambda sides: asked.append(sides) or chance.randint(1, sides))
    if isinstance(result, Throw):
        rolled = [p for each in result.sums for p in each.pieces if isinstance(p, Rolled)]
        shown = sum(len(die.parts) + len(die.before) for each in rolled for die in each.faces)
        assert shown == len(asked)


def test_the_parser_is_not_loaded_until_it_is_needed():
    code = "import sys, bot.referee; sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
