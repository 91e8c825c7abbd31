"""Parsing the stats and points of a bid, a tap or a reprogram, as people really type them."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress

from bot.chat.grammar import Arg, Fit, Found
from bot.chat.request import Request
from bot.names import nearest
from bot.narration.duel import stat_name
from bot.narration.line import Field, RefusedError, quoted
from bot.narration.shown import MATRIX_ID, NOBODY_KNOWN
from bot.unicode import ascii_digits, narrow
from rules.duel.state import Stat

_NAMES = {name: stat for stat in Stat for name in (stat.value, stat.value[0], stat.value[:3])}
_NAMES |= {"armour": Stat.ARMOR, "wire": Stat.WIRES}
_FILLERS = {
    *("and", "points", "point", "pts", "on", "in", "into", "of", "the", "for", "my", "to"),
    *("i", "bid", "is", "please"),
}
_REST = {"rest", "all"}
# A number, with commas only between thousands; or a word; or any other mark that means something.
# A hyphen straight after a word only parts it from its number.
_TOKEN = re.compile(
    r"(?:(?<![a-z])-)?(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+(?:\.[0-9]+)?)"
    r"|[a-z]+|->|[^\s,;:=.!/+()'\"&|-]"
)
_MOST_DIGITS, _MOST_WORDS = 18, 20
LONGEST_FLOURISH = 200

Amount = int | None  # None stands for `rest`


def _tokens(words: str) -> list[str]:
    return _TOKEN.findall(_plain(words))


def _plain(words: str) -> str:
    if words.isascii():
        return words.lower()
    return ascii_digits(narrow(unicodedata.normalize("NFKC", words))).lower()


def own_words(request: Request, words: str) -> str:
    """Return a flourish or trash talk as it is stored, which is cut short and has no Matrix id.

    A mention arrives as one, and the words are published. So it becomes a handle.
    """

    def handle(mention: re.Match[str]) -> str:
        identity = request.store.deckers.identify(request.network.id, mention[0])
        return identity.handle if identity else NOBODY_KNOWN

    return MATRIX_ID.sub(handle, words)[:LONGEST_FLOURISH].strip() if words.strip(".!? ") else ""


def _amount(token: str) -> int:
    digits = token.replace(",", "")
    if "." in digits or len(digits) > _MOST_DIGITS:
        raise RefusedError("reading.not_whole", word=quoted(token, 25))
    return int(digits)


def _is_number(token: str) -> bool:
    return token.lstrip("-")[:1].isdigit() and token.isascii()


def _unknown(token: str, example: Field) -> RefusedError:
    near = nearest(token, [*Stat, "auto", "again"]) if token.isalpha() else None
    if near:
        return RefusedError("reading.near_miss", word=quoted(token, 25), stat=near, example=example)
    return RefusedError("reading.unknown", word=quoted(token, 25), example=example)


def read_points(words: str, example: Field = "") -> dict[Stat, Amount]:
    """Read pairs such as `armor 30` or `30 armor`."""
    points: dict[Stat, Amount] = {}
    stats: list[Stat] = []
    amounts: list[Amount] = []
    for token in _tokens(words):
        if token in _NAMES:
            stats.append(_NAMES[token])
        elif token in _REST or _is_number(token):
            amounts.append(None if token in _REST else _amount(token))
        elif token not in _FILLERS:
            raise _unknown(token, example)
        if len(stats) > 1 or len(amounts) > 1:
            break
        if stats and amounts:
            if stats[0] in points:
                raise RefusedError("reading.twice", stat=stat_name(stats[0]))
            points[stats.pop()] = amounts.pop()
    if stats or amounts or not points:
        raise RefusedError("reading.pairs", example=example)
    return points


def read_bare_amounts(words: str) -> list[Amount]:
    """Return the numbers of a bid that names no stat, as in `30 60 35 25`, or else none."""
    parted = re.sub(r"(?<=[0-9])-(?=[0-9])", " ", _plain(words))
    tokens = [token for token in _tokens(parted) if token not in _FILLERS]
    if not any(map(_is_number, tokens)) or not all(t in _REST or _is_number(t) for t in tokens):
        return []
    return [None if token in _REST else _amount(token) for token in tokens]


def fill_rest(points: dict[Stat, Amount], limit: int) -> dict[Stat, int]:
    """Replace `rest` with the points that are left under `limit`."""
    if list(points.values()).count(None) > 1:
        raise RefusedError("reading.two_rests")
    # At least 1, so that having nothing left is refused as being over the limit.
    rest = max(1, limit - sum(amount or 0 for amount in points.values()))
    return {stat: rest if amount is None else amount for stat, amount in points.items()}


def read_transfer(words: str, example: Field = "") -> tuple[Stat, Stat, Amount]:
    """Read `20 armor chrome`, in any order that `from` and `to` make plain. None is `all`."""
    marked: dict[str, Stat] = {}
    unmarked: list[Stat] = []
    amounts: list[Amount] = []
    mark = ""
    for token in _tokens(words):
        if token in ("from", "to", "into", "->", ">", "→"):
            mark = "from" if token == "from" else "to"
        elif token in _NAMES and mark and mark not in marked:
            marked[mark], mark = _NAMES[token], ""
        elif token in _NAMES:
            unmarked.append(_NAMES[token])
        elif token in _REST or _is_number(token):
            amounts.append(_amount(token) if _is_number(token) else None)
        elif token not in _FILLERS:
            raise _unknown(token, example)
    if len(amounts) != 1 or len(marked) + len(unmarked) != 2:
        raise RefusedError("reading.transfer", example=example)
    source = marked.get("from") or unmarked.pop(0)
    return source, marked.get("to") or unmarked.pop(0), amounts[0]


def _argument(shown: str, parse: Callable[[str], object], *, repeats: bool) -> Arg[str]:
    """Return the words that `parse` can read as an argument, so that a flourish may follow.

    If there are none it takes all, and the command says what is wrong once it is their turn.
    """

    def read(request: Request, text: str) -> Found:
        ends = [word.end() for word in re.finditer(r"[^\s:]+", text)][:_MOST_WORDS]
        found = Found(text, len(text), Fit.ANY)
        for end in ends:
            with suppress(RefusedError):
                parse(text[:end])
                if not _FILLERS.intersection(_tokens(text[:end])[-1:]):
                    may_go_on = repeats and any(map(str.isdigit, text[end:]))
                    found = Found(text[:end], end, may_go_on=may_go_on)
        return found

    return Arg(shown, read)


POINTS = _argument("chrome 10 wires 5", read_points, repeats=True)
TRANSFER = _argument("20 armor chrome", read_transfer, repeats=False)


def _read_bid(request: Request, text: str) -> Found:
    """Take all the text as the bid, but for a duel's number at its end."""
    words = re.sub(r"\s[#＃]\d+\W*$", "", text)
    return Found(words, len(words), Fit.ANY)


BID = Arg[str]("style 40 armor 30|auto|again", _read_bid)
