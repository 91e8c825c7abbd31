"""Reading a `!challenge`: whom it is to, its terms, and the trash talk."""

from typing import NamedTuple

from bot.chat import lookup
from bot.chat.request import Request
from bot.deckers.handles import HOUSE
from bot.features.duels.play.parse import own_words
from bot.names import fold, nearest
from bot.narration.line import RefusedError, quoted

KEYWORDS = frozenset({"friendly", "rated", "slow"})
_ANYONE = {"anyone", "anybody", "someone", "somebody", "everyone", "everybody"}
# As in "to a friendly duel".
_BEFORE, _AFTER = (
    {"to", "for", "a", "an", "just", "and"},
    {"duel", "match", "game", "one", "please"},
)
_UNRATED = {"unrated", "unranked"}
# These are talk in any longer sentence: "you filthy casual".
_NO_STAKES = {"casual", "fun", "practice", "no rp", "no stakes"}


class Wanted(NamedTuple):
    who: str | None  # None: anyone
    keywords: frozenset[str]
    rest: list[str]

    @property
    def talk(self) -> str:
        return own_words(" ".join(self.rest))


def read_challenge(request: Request) -> Wanted:
    """Split the command's words into the opponent, the keywords and the talk.

    A keyword counts before the name or straight after it, and elsewhere is talk. But `friendly`
    counts as the last word too, since RP must never be staked by a misreading.
    """
    typed = request.words.split() if request.args else []
    if [_plain(word) for word in typed[:2]] == ["the", fold(HOUSE)]:
        del typed[0]
    leading, words = _take_keywords(request, typed, set())
    if "slow" in leading and not words and lookup.candidates(request, "slow"):
        twice = [_plain(word) for word in typed].count("slow") > 1
        return Wanted("slow", leading if twice else leading - {"slow"}, [])
    if not any(map(_plain, words)):
        return Wanted(None, leading, [])
    name, words = lookup.take(request, words)
    is_open = _plain(name) in _ANYONE and not lookup.candidates(request, name)
    following, words = _take_keywords(request, words, _BEFORE)
    if " ".join(w for w in map(_plain, words) if w not in _BEFORE | _AFTER) in _NO_STAKES:
        following, words = following | {"friendly"}, []
    last = {"friendly"}.intersection(meaning(request, word) for word in words[-1:])
    return Wanted(None if is_open else name, leading | following | last, words)


def meaning(request: Request, word: str) -> str:
    """Return the word in plain form, or `friendly` for a synonym or typo that is nobody's name."""
    plain = _plain(word)
    is_long = len(plain) > len("friend") and not plain.startswith("friends")
    is_typo = is_long and plain[0] == "f" and plain != "friendly" and nearest(plain, ["friendly"])
    if not (is_typo or plain in _UNRATED) or lookup.candidates(request, word):
        return plain
    if is_typo:
        meant = f"{request.command.name} … friendly"
        raise RefusedError("command.near_miss", word=quoted(word, 30), command=meant)
    return "friendly"


def _take_keywords(
    request: Request, words: list[str], fillers: set[str]
) -> tuple[frozenset[str], list[str]]:
    """Return the keywords that `words` begin with, skipping `fillers`, and the words after them."""
    found, end = set(), 0
    for at, word in enumerate(meaning(request, each) for each in words):
        if word in KEYWORDS:
            found.add(word)
            end = at + 1
        elif found and fillers and word in _AFTER and end == at:
            end = at + 1
        elif word not in fillers:
            break
    return frozenset(found), words[end:]


def _plain(word: str) -> str:
    return fold(word).strip(",.!?:;()。、")
