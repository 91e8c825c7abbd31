"""Format 3: move names and players' words out of stored steps, records and the audit trail.

Format 2 marked them in narration. Format 1 did not, and no format did in the audit trail. There a
handle is found by its spelling, except inside a phrase that those releases are known to have said
themselves. So in a duel of a decker called Armor, the bid "Armor 100" stays a bid.
"""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from bot.store.people.words import Names, Words, owned_handle, with_mentions
from bot.store.repository import to_json
from rules.duel.state import Seat

_STAT, _ACTION = "(?:Armor|Chrome|Style|Wires)", "(?:Attack|Moves|Trick|Taunt|Pose)"
# What the referee built from several lines: a bid, a transfer, a roll, a payment and the stats.
_SUMS = (
    rf"{_STAT} \d+(?!\d|,\d| RP)",
    rf" from {_STAT} to {_STAT}\.",
    rf"{_ACTION} \d+\+",
    r"Award \d+×|\d RP",
    r"A[\d?]+ C[\d?]+ S[\d?]+ W[\d?]+",
)


def convert(db: sqlite3.Connection) -> None:
    names = Names(db)
    known_as = cache(names.of)
    for (duel_id,) in db.execute("SELECT id FROM duels").fetchall():
        sql = """SELECT seat, seats.decker_id, name FROM seats JOIN names ON id = name_id
                 WHERE duel_id = ?"""
        seats = db.execute(sql, (duel_id,)).fetchall()
        handles = {handle: seat for seat, who, handle in seats if who}
        mentionable = {name: who for _, who, _ in seats if who for name in known_as(who)}
        _convert_duel(db, duel_id, handles, mentionable)
    _convert_audit(db)
    _finish_erasures(db)


def _convert_duel(
    db: sqlite3.Connection, duel_id: int, handles: dict[str, str], mentionable: dict[str, int]
) -> None:
    """`handles` gives the seat of each decker, and leaves the house out."""
    words, has_flourishes = Words(db), False
    written = words.in_duel(duel_id)

    def converted(text: str, look: str, owner: str = "") -> list[str]:
        seat, _, kind = owner.partition(".")
        if seat not in handles.values():
            return [text, look]
        if kind == "signature" and (seat, kind, 0) not in written:
            written[seat, kind, 0] = text
            words.add(duel_id, Seat(seat), kind, 0, text)
        is_given = kind == "avatar" and written.get((seat, kind, 0)) != text
        return [text, look] if is_given else ["", look, owner]

    sql = "SELECT rowid, number, entry, narration FROM steps WHERE duel_id = ?"
    for rowid, number, entry, narration in db.execute(sql, (duel_id,)).fetchall():
        told = [
            [converted(*span) for span in _marked(message, handles)]
            for message in json.loads(narration)
        ]
        if entry and '"says"' in entry:
            taken = json.loads(entry)
            says = Names(db).referring(with_mentions(taken.pop("says"), mentionable))
            words.add(duel_id, Seat(taken["by"]), "words", number, says)
            entry, has_flourishes = to_json(taken), True
        sql = "UPDATE steps SET entry = ?, narration = ? WHERE rowid = ?"
        db.execute(sql, (entry, to_json(told), rowid))
    sql = "SELECT record FROM records WHERE duel_id = ?"
    if has_flourishes and (row := db.execute(sql, (duel_id,)).fetchone()):
        record = json.loads(row[0])
        for taken in record["log"]:
            taken.pop("says", None)
        db.execute("UPDATE records SET record = ? WHERE duel_id = ?", (to_json(record), duel_id))


def _marked(message: list[list[str]], handles: dict[str, str]) -> Iterable[list[str]]:
    """A message of format 1 as format 2 would have stored it: `[text, look, owner]` spans."""
    if any(len(span) > 2 for span in message):
        return message
    return (
        [piece, look, f"{handles[piece]}.handle"] if is_name else [piece, look]
        for text, look in message
        for piece, is_name in _split(text, tuple(handles), "duels")
    )


def _convert_audit(db: sqlite3.Connection) -> None:
    names = Names(db)
    sql = (
        "SELECT name, decker_id FROM names WHERE decker_id UNION ALL SELECT handle, id FROM deckers"
    )
    deckers = dict(db.execute(sql))  # of two who have had a handle, the one who has it now
    for row_id, deed, reason in db.execute("SELECT id, deed, reason FROM audit").fetchall():
        present = tuple(name for name in deckers if name in deed)
        pieces = list(_split(deed, present, "audit"))
        if deed.startswith("renamed "):  # the old handle is what the ruling is about
            pieces[:-1] = [(piece, False) for piece, _ in pieces[:-1]]
        named = {deckers[piece] for piece, is_name in pieces if is_name}
        owned = [owned_handle(deckers[each], each) if is_name else each for each, is_name in pieces]
        mentions = with_mentions(reason, {name: who for who in named for name in names.of(who)})
        values = names.referring(owned), names.referring(mentions), row_id
        db.execute("UPDATE audit SET deed = ?, reason = ? WHERE id = ?", values)


def _split(text: str, handles: tuple[str, ...], place: str) -> Iterator[tuple[str, bool]]:
    """Each piece of the text, with whether it is one of these handles."""
    at = 0
    for found in _pattern(handles, place).finditer(text) if handles else ():
        if found["handle"]:
            if found.start() > at:
                yield text[at : found.start()], False
            yield found["handle"], True
            at = found.end()
    if at < len(text):
        yield text[at:], False


@lru_cache(maxsize=4096)
def _pattern(handles: tuple[str, ...], place: str) -> re.Pattern[str]:
    """It tries the referee's own phrases first, so a handle within one is passed over."""
    phrases = [each for each in _phrases()[place] if any(handle in each for handle in handles)]
    names = "|".join(_longest_first(handles))
    # A phrase that is only the handle, such as " hits ", is the referee's when a name follows it.
    alone = [each for each in phrases if each.strip() in handles]
    verbs = [rf"(?:^(?! )|(?<=\w)){re.escape(each)}(?={names})" for each in alone]
    own = "|".join([*_SUMS, *_longest_first(set(phrases) - set(alone)), *verbs])
    return re.compile(rf"{own}|(?<!\w)(?P<handle>{names})(?!\w)")


def _longest_first(phrases: Iterable[str]) -> list[str]:
    return [re.escape(each) for each in sorted(phrases, key=len, reverse=True)]


@cache
def _phrases() -> Any:
    return json.loads(Path(__file__).with_name("released_phrases.json").read_text("utf-8"))


def _finish_erasures(db: sqlite3.Connection) -> None:
    """Format 2 rewrote duels a few at a time, and had yet to reach those before `before`."""
    sql = """SELECT kept.id, kept.handle, kind, arena_id, before
             FROM erasures JOIN deckers AS named ON named.id = decker_id
             JOIN deckers AS kept ON kept.id = coalesce(named.merged_into, named.id)"""
    for decker_id, handle, kind, arena_id, before in db.execute(sql).fetchall():
        if kind == "handle":
            Names(db).replace_all(decker_id, handle)
        else:
            db.execute(
                """DELETE FROM words WHERE arena_id = coalesce(?2, arena_id) AND duel_id < ?3
                   AND decker_id IN (SELECT id FROM deckers WHERE ?1 IN (id, merged_into))""",
                (decker_id, arena_id, before),
            )
    db.execute("DROP TABLE erasures")
