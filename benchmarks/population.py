"""Fill a data folder with deckers and finished duels: `python -m benchmarks.population DIR`.

A few hundred duels are played by the real rules and told in the real voice. Each stored duel is
one of those, between other deckers, so its record verifies and every ledger adds up.
"""

import argparse
import json
import sqlite3
import time
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from random import Random

from adapters.events import Person
from bot.errors import UserError
from bot.narration.duel import Narrator
from bot.narration.line import Field, Line
from bot.narration.voice import Voice, in_rotation
from bot.narration.voice_files import load_voices
from bot.records.serialize import Json, record, step_entry
from bot.service.ids import FIRST_SEASON
from bot.store import database
from bot.store.history import stored_narration
from bot.store.people.words import HANDLE, Owned
from bot.store.store import Store
from rules.duel import dice
from rules.duel.actions import Roll
from rules.duel.events import Posed
from rules.duel.ruleset import LEAGUE, MIN_RP, STARTING_RP
from rules.duel.state import Duel, Result, Seat
from rules.duel.step import Stepped, step
from rules.house.players import choose
from rules.house.view import as_seen_by

_NAMES = """Razor Moth Glitch Vesper Cipher Nyx Havoc Static Juno Wraith Pixel Torque Sable Hex
Mantis Echo Rook Zero Kestrel Onyx Flux Jinx Cobalt Lotus Spindle Quill Ember Drift""".split()  # noqa: SIM905
_FLOURISHES = (
    "eat static",
    "nothing personal",
    "mind the ice",
    "you left a port open",
    "watch closely",
    "I wrote that firewall",
)
# A model duel suits any pair whose poorer decker has at least its RP.
_TIERS = (MIN_RP, 5_000, 8_000, 12_000, STARTING_RP)
_MODELS_PER_TIER = 40
_SECONDS_APART = 300
# Stand-ins, which are replaced in each copy of a model.
_HANDLES = {seat: Owned.by(number, HANDLE, seat) for number, seat in enumerate(Seat, 1)}
_RP = {Seat.CHALLENGER: 987_654_321, Seat.DEFENDER: 987_654_322}

_COPY_STEPS = f"""
    INSERT INTO steps
    SELECT :duel, number, entry,
           replace(replace(replace(narration, '%number%', :duel),
               '{_RP[Seat.CHALLENGER]:,}', :challenger_rp), '{_RP[Seat.DEFENDER]:,}', :defender_rp),
           shown, :at + number
    FROM models WHERE model = :model ORDER BY number"""
_COPY_FLOURISHES = """
    INSERT INTO words
    SELECT iif(seat = 'challenger', :challenger, :defender), :duel, seat, 'words', number, :arena,
           says
    FROM models WHERE model = :model AND says != ''"""


@dataclass
class _Model:
    id: int
    rp: int
    result: Result
    record: Json
    poses: list[tuple[Seat, int]]


@dataclass
class _Career:
    id: int
    handle: str
    rp: int = STARTING_RP
    tally: list[int] = field(default_factory=lambda: [0, 0, 0])  # wins, losses, draws


def handle_of(decker_id: int) -> str:
    """Decker ids count from 1. Each has the account `handle_of(id).lower()`."""
    lap, at = divmod(decker_id - 1, len(_NAMES))
    return f"{_NAMES[at]}{lap or ''}"


def populate(
    data: Path, deckers: int, duels: int, *, arena: str = "main", network: str = "net"
) -> None:
    """The same arguments give the same duels. Decker 1 is the busiest, then 2, and so on."""
    if deckers < 2 or duels < 0:
        raise UserError("A population needs 2 deckers or more, and 0 duels or more.")
    random, began = Random(1), time.time() - (duels + 1) * _SECONDS_APART
    with database.writer(data) as db:
        if db.execute("SELECT 1 FROM deckers").fetchone():
            raise UserError(f"{data} has deckers already. Name an empty folder.")
        # With no log, so that each page is written once.
        db.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; BEGIN")
        books = _Books(db, arena, began)
        careers = books.enrol(deckers, network)
        tiers = _models(db, random, min(_MODELS_PER_TIER, duels))
        for number, pair in enumerate(_pairs(careers, duels, random), 1):
            books.now = began + number * _SECONDS_APART
            for career in pair:
                if career.rp < MIN_RP:
                    books.pay(career, STARTING_RP - career.rp, "reboot")
            tier = tiers[bisect_right(_TIERS, min(career.rp for career in pair)) - 1]
            books.copy(random.choice(tier), number, dict(zip(Seat, pair, strict=True)))
        books.rank(careers)
        db.commit()
        db.execute("PRAGMA journal_mode=WAL")


def _pairs(careers: list[_Career], count: int, random: Random) -> Iterator[list[_Career]]:
    """As in any club, a few regulars play most of the duels."""
    weights = list(accumulate(1 / career.id for career in careers))
    while count:
        pair = random.choices(careers, cum_weights=weights, k=2)
        if pair[0] is not pair[1]:
            count -= 1
            yield pair


def _models(db: sqlite3.Connection, random: Random, each: int) -> list[list[_Model]]:
    db.execute(
        """CREATE TEMP TABLE models (model, number, entry, narration, shown, seat, says,
                                     PRIMARY KEY (model, number))"""
    )
    voice = load_voices(["street"])["street"]
    return [
        [_play(db, voice, random, tier * each + at, rp) for at in range(each)]
        for tier, rp in enumerate(_TIERS)
    ]


def _play(db: sqlite3.Connection, voice: Voice, random: Random, model: int, rp: int) -> _Model:
    duel, secret = Duel.between(rp, rp, LEAGUE), random.randbytes(dice.SECRET_BYTES)
    log: list[Json] = []
    poses, pick = [], in_rotation(model, {})

    def keep(*messages: Field, says: str = "") -> None:
        told = stored_narration([voice.render(said, pick) for said in messages if said], 1)
        shown = [duel.challenger.stats, duel.defender.stats]
        entry, seat = (json.dumps(log[-1]), log[-1]["by"]) if log else (None, None)
        row = model, len(log), entry, told, json.dumps(shown), seat, says
        db.execute("INSERT INTO models VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    keep(
        Line(
            "duel.opening",
            number="%number%",
            tale=Line("duel.jack_in", **{seat.value: _HANDLES[seat] for seat in Seat}),
            stakes=Line("stakes.rated"),
            mismatch="",
            commitment=dice.commitment(secret)[:32],
        )
    )
    while not duel.result:
        seat = duel.due[0]
        policy = random.choice(("easy", "attack", "attack")) if duel.actor else "easy"
        action = choose(policy, as_seen_by(duel, seat), seat, random.getrandbits(64))
        stepped = step(duel, action, dice.committed(secret, duel))
        assert isinstance(stepped, Stepped)
        duel, first = stepped.duel, stepped.events[0]
        speaks = isinstance(action, Roll) and random.random() < 0.25
        says = random.choice(_FLOURISHES) if speaks else ""
        log.append(step_entry(action, stepped))
        if isinstance(first, Posed) and first.rp:
            poses.append((seat, first.rp))
        narrator = Narrator(duel, _HANDLES, rated=True)
        verdict = narrator.result(duel.result, action, _RP) if duel.result else ""
        keep(narrator.story(stepped.events), verdict, says=says)
    written = record(0, duel, rated=True, handles=_HANDLES, log=log, secret=secret)
    return _Model(model, rp, duel.result, written, poses)


class _Books:
    def __init__(self, db: sqlite3.Connection, arena: str, now: float) -> None:
        self.now = now
        self._db, self._store, self._arena = db, Store(db), arena
        places = self._store.places
        self._arena_id = places.claim("arena", arena, None)
        if not places.seasons(self._arena_id):
            places.begin_season(self._arena_id, FIRST_SEASON, now)
        self._season_id = places.season(self._arena_id).id

    def enrol(self, count: int, network: str) -> list[_Career]:
        network_id, careers = self._store.places.claim("network", network, None), []
        for handle in map(handle_of, range(1, count + 1)):
            decker = self._store.deckers.create(handle, self.now)
            self._store.deckers.add_identity(decker.id, network_id, Person(handle, handle.lower()))
            careers.append(_Career(decker.id, handle, rp=0))
            self.pay(careers[-1], STARTING_RP, "start")
        return careers

    def pay(self, career: _Career, change: int, cause: str, duel_id: int | None = None) -> None:
        career.rp += change
        row = self._season_id, career.id, change, cause, duel_id, self.now
        self._db.execute("INSERT INTO ledger VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)

    def copy(self, model: _Model, number: int, pair: dict[Seat, _Career]) -> None:
        db, result, ended = self._db, model.result, self.now + len(model.record["log"])
        db.execute(
            """INSERT INTO duels (id, arena_id, season_id, rated, private, began, ended, ending,
                                  winner) VALUES (?, ?, ?, 1, 0, ?, ?, ?, ?)""",
            (number, self._arena_id, self._season_id, self.now, ended, result.end, result.winner),
        )
        written: Json = model.record | {"id": number, "arena": self._arena, "ended": int(ended)}
        values: Json = {"duel": number, "model": model.id, "at": self.now, "arena": self._arena_id}
        for seat, career in pair.items():
            written[seat] = {"handle": "", "rp": career.rp}
            change, poses = result.rp(seat) - model.rp, [rp for by, rp in model.poses if by is seat]
            for rp in poses:
                self.pay(career, rp, "pose", number)
            won = result.winner is seat
            if result.winner:
                self.pay(career, change - sum(poses), "award" if won else "penalty", number)
            career.tally[0 if won else 1 if result.winner else 2] += 1
            db.execute(
                """INSERT INTO seats (duel_id, seat, decker_id, name_id, rp_change)
                   VALUES (?, ?, ?, ?, ?)""",
                (
                    number,
                    seat,
                    career.id,
                    self._store.names.id_of(career.id, career.handle),
                    change,
                ),
            )
            values |= {seat.value: career.id, f"{seat}_rp": f"{career.rp:,}"}
        written["result"] = written["result"] | {"rp": {seat: pair[seat].rp for seat in Seat}}
        db.execute(_COPY_STEPS, values)
        db.execute(_COPY_FLOURISHES, values)
        text = json.dumps(written, separators=(",", ":"))
        db.execute("INSERT INTO records VALUES (?, ?)", (number, text))

    def rank(self, careers: list[_Career]) -> None:
        self._db.executemany(
            """INSERT INTO standings (season_id, decker_id, rp, wins, losses, draws)
               VALUES (?, ?, ?, ?, ?, ?)""",
            ((self._season_id, career.id, career.rp, *career.tally) for career in careers),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Fill a data folder with finished duels.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--deckers", type=int, default=200)
    parser.add_argument("--duels", type=int, default=2_000)
    asked = parser.parse_args()
    try:
        populate(asked.data, asked.deckers, asked.duels)
    except UserError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
