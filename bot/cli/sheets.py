"""The ladder and a tournament's standings, as CSV for a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Sequence

from bot.errors import UserError
from bot.names import fold
from bot.store.repository import LARGEST_ID
from bot.store.store import Store
from rules.tournament import Format, champion, standings

Row = Sequence[str | int]


def ladder(store: Store, arena: str | None, season: str | None) -> list[Row]:
    arenas = store.places.with_data("arena") or store.places.names("arena")
    arena_id = _choose("arena", store.places.names("arena") if arena else arenas, arena)
    seasons = {each.id: each.name for each in store.places.seasons(arena_id)}
    season_id = _choose("season", seasons, season) if season else max(seasons)
    rungs = enumerate(store.ledger.ladder(season_id, -1), 1)
    return [
        ("rank", "handle", "rp", "wins", "losses", "draws"),
        *((rank, rung.handle, *rung.standing) for rank, rung in rungs),
    ]


def tournament(store: Store, number: int) -> list[Row]:
    tourney = store.tournaments.get(number) if 0 < number <= LARGEST_ID else None
    if tourney is None:
        raise UserError(f"There is no tournament {number}.")
    if (draw := tourney.draw) is None:
        raise UserError(f"Tournament {number} has not started, so it has no standings.")
    counts = ["seed", "wins", "losses", "draws", "byes"]
    counts += ["reached"] if draw.format is Format.KNOCKOUT else ["points"]
    counts += ["buchholz"] if draw.is_open else []
    status = dict.fromkeys(draw.withdrawn, "withdrew") | dict.fromkeys(draw.aside, "set aside")
    status |= dict.fromkeys(draw.expelled, "dropped")
    status[champion(draw) or 0] = "champion"
    rows: list[Row] = [("place", "handle", *counts, "status")]
    for row in standings(draw):
        figures = (getattr(row, count) for count in counts)
        handle = store.deckers.get(row.who).handle
        rows.append((row.place, handle, *figures, status.get(row.who, "")))
    return rows


def as_csv(rows: list[Row]) -> bytes:
    """With a byte order mark, without which Excel does not read it as UTF-8."""
    text = io.StringIO()
    # Quotes keep a cell whole in a spreadsheet that also splits at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_inert(cell) if isinstance(cell, str) else cell for cell in r] for r in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str) -> str:
    """An apostrophe goes before what a spreadsheet would take for a formula, or for a number."""
    first = unicodedata.normalize("NFKC", cell).lstrip()[:1]
    return f"'{cell}" if first and first in "=+-@0123456789" else cell


def _choose(kind: str, names: dict[int, str], asked: str | None) -> int:
    found = [key for key, name in names.items() if asked is None or fold(name) == fold(asked)]
    if len(found) != 1:
        problem = f"There is no {kind} {asked}. " if asked else ""
        raise UserError(f"{problem}Give --{kind} one of: {', '.join(names.values())}.")
    return found[0]
