"""Deckers' names and their own words. Each is stored here once, and history refers to it.

So a rename is one `UPDATE` of `names`, and erasing is one `DELETE` from `words`.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Self

from adapters.text import Whose
from bot.store.repository import ALL_IDS, Repository
from rules.duel.state import Seat

HANDLE, AVATAR, SIGNATURE, WORDS = "handle", "avatar", "signature", "words"

# In stored text, a reference to a row of `names`. No message can hold this control character.
_MARK = "\x1f"
_NICK_IN_KEY = re.compile(r"(?:relay:\S* |@)?([^!:/]+)")
# `words` is in the order of its deckers, so that erasing one touches few pages.
_IN_DUEL = """decker_id IN (SELECT coalesce(decker_id, 0) FROM seats WHERE duel_id = ?1)
              AND duel_id = ?1"""
_PERSONAS = f"FROM words WHERE decker_id IN {ALL_IDS} AND kind != '{WORDS}'"


class Owned(str):
    """A decker's handle or words. As a line's field, it tells the message whose they are."""

    __slots__ = ("whose",)
    whose: Whose

    @classmethod
    def by(cls, decker_id: int, kind: str, words: str) -> Self:
        owned = cls(words)
        owned.whose = Whose(decker_id, kind)
        return owned


def owned_handle(decker_id: int | None, handle: str) -> str:
    """The house is nobody, so its handle stays a plain string."""
    return Owned.by(decker_id, HANDLE, handle) if decker_id else handle


def with_mentions(text: str, deckers_by_name: Mapping[str, int]) -> list[str]:
    """Split text so that each of these names, in any letter case, is a piece that is `Owned`."""
    lowered = text.lower()
    found = {name.lower(): who for name, who in deckers_by_name.items() if name.lower() in lowered}
    if not found:
        return [text]
    names = "|".join(map(re.escape, sorted(found, key=len, reverse=True)))
    pieces = re.split(rf"(?<!\w)({names})(?!\w)", text, flags=re.IGNORECASE)
    pieces[1::2] = [owned_handle(found.get(name.lower()), name) for name in pieces[1::2]]
    return pieces


class Names(Repository):
    """Every name under which a decker has been seated, mentioned or ruled on."""

    def id_of(self, decker_id: int | None, name: str) -> int:
        sql = "SELECT id FROM names WHERE decker_id IS ? AND name = ?"
        known: int | None = self._value(sql, decker_id, name)
        return known or self._insert("INSERT INTO names VALUES (NULL, ?, ?, 0)", decker_id, name)

    def of(self, decker_id: int) -> set[str]:
        """All that a decker is known to have been called: handles, nicks and accounts."""
        names = self._run(
            f"""SELECT name FROM names WHERE decker_id IN {ALL_IDS}
                UNION SELECT handle FROM deckers WHERE id IN {ALL_IDS}""",
            decker_id,
        )
        keys = self._run("SELECT key FROM identities WHERE decker_id = ?", decker_id)
        nicks = (_NICK_IN_KEY.match(key) for (key,) in keys)
        return {name for (name,) in names} | {nick[1] for nick in nicks if nick}

    def replace_all(self, decker_id: int, handle: str) -> None:
        sql = f"UPDATE names SET name = ?2, replaced = 1 WHERE decker_id IN {ALL_IDS}"
        self._run(sql, decker_id, handle)

    def replaced_in(self, duel_id: int) -> set[Seat]:
        sql = "SELECT seat FROM seats JOIN names ON id = name_id WHERE duel_id = ? AND replaced"
        return {Seat(seat) for (seat,) in self._run(sql, duel_id)}

    def referring(self, pieces: Iterable[str]) -> str:
        """Return text to store, in which each owned handle is a reference."""
        return "".join(
            f"{_MARK}{self.id_of(piece.whose.decker_id, piece)}{_MARK}"
            if isinstance(piece, Owned) and piece.whose.kind == HANDLE
            else piece.replace(_MARK, "")
            for piece in pieces
        )

    def looked_up(self, stored: str) -> list[str]:
        """The reverse of `referring`, with each name as it now is."""
        sql, pieces = "SELECT decker_id, name FROM names WHERE id = ?", stored.split(_MARK)
        pieces[1::2] = [owned_handle(*self._run(sql, int(at)).fetchone()) for at in pieces[1::2]]
        return pieces


def spoken_by(decker_id: int, pieces: Iterable[str]) -> list[str]:
    """Mark all but the mentions as this decker's own words."""
    return [each if type(each) is Owned else Owned.by(decker_id, WORDS, each) for each in pieces]


class Words(Repository):
    """What each seat of a duel wrote: an avatar, a signature, and a flourish for a step."""

    def add(self, duel_id: int, seat: Seat, kind: str, step: int, words: str) -> None:
        self._run(
            """INSERT INTO words
               SELECT coalesce(decker_id, 0), id, seat, ?3, ?4, arena_id, ?5
               FROM seats JOIN duels ON id = duel_id WHERE id = ?1 AND seat = ?2""",
            duel_id,
            seat.value,
            kind,
            step,
            words,
        )

    def in_duel(self, duel_id: int) -> dict[tuple[str, str, int], str]:
        """By seat, kind and step."""
        rows = self._run(f"SELECT seat, kind, step, words FROM words WHERE {_IN_DUEL}", duel_id)
        return {(seat, kind, step): words for seat, kind, step, words in rows}

    def erase(self, decker_id: int, arena_id: int | None = None) -> None:
        """In one arena, or in all."""
        sql = f"DELETE FROM words WHERE decker_id IN {ALL_IDS}"
        self._run(f"{sql} AND arena_id = coalesce(?2, arena_id)", decker_id, arena_id)

    def personas(self, decker_id: int) -> list[str]:
        """Each avatar and signature that the decker has had in a duel."""
        return [words for (words,) in self._run(f"SELECT DISTINCT words {_PERSONAS}", decker_id)]

    def erase_personas(self, decker_id: int, these: Iterable[str]) -> None:
        for words in these:
            self._run(f"DELETE {_PERSONAS} AND words = ?2", decker_id, words)

    def erase_duel(self, duel_id: int, *, but_the_house: bool = False) -> None:
        self._run(f"DELETE FROM words WHERE {_IN_DUEL} AND decker_id >= ?2", duel_id, but_the_house)
