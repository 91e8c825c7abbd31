"""Checks the records that a visitor sends, by the rules and against the host's own."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from bot.records.parse import Malformed, read_records
from bot.records.shape import Record
from bot.records.verdict import claim, difference, has_same_words, is_same_duel
from bot.records.verify import FalseRecordError, check
from bot.store.people.deckers import HIDDEN
from bot.textfiles import as_text
from bot.web.page_request import PageRequest


class Replayed(NamedTuple):
    """What replaying an upload found, up to the first record that does not hold."""

    read: int
    holding: list[Record]
    fault: str | None


class Compared(NamedTuple):
    id: int
    about: str  # the host's account of the duel, if it has one
    known: bool = False
    notes: Sequence[str] = ()
    fault: str | None = None


def replayed(content: bytes) -> Replayed:
    holding: list[Record] = []
    for record in read_records(as_text(io.BufferedReader(io.BytesIO(content)))):
        if isinstance(record, Malformed):
            fault = f"line {record.line} is malformed: {record.reason}"
            return Replayed(len(holding) + 1, holding, fault)
        try:
            check(record)
        except FalseRecordError as error:
            fault = f"duel {record.id}, {error}. It claims: {claim(record).removesuffix('.')}"
            return Replayed(len(holding) + 1, holding, fault)
        holding.append(record)
    return Replayed(len(holding), holding, None if holding else "it holds no record")


def compared(record: Record, request: PageRequest) -> Compared:
    """Compare a record with the host's own. A duel that the site hides counts as unknown."""
    unknown = Compared(record.id, claim(record))
    duel = request.public.duel(record.id) if record.id.bit_length() < 64 else None
    if duel is None or duel.arena_id not in request.venues:
        return unknown
    stored = request.store.history.record(
        duel.id, request.shown(request.venues[duel.arena_id]).words
    )
    if stored is None or not is_same_duel(record, kept := Record.model_validate_json(stored)):
        return unknown
    renamed = request.store.names.replaced_in(duel.id)
    for seat, seated in duel.seats.items():
        # A ban may have been laid or lifted since the record was downloaded.
        if getattr(record, seat).handle in (seated.handle, f"{HIDDEN}{seated.decker_id}"):
            renamed.add(seat)
    if where := difference(record, kept, renamed):
        fault = f"duel {duel.id} differs from the host’s record in {where}, which is: {claim(kept)}"
        return Compared(duel.id, claim(kept), True, fault=fault.removesuffix("."))
    notes = {
        "An operator has voided it, which reversed its RP.": duel.voided,
        "Not checked: a handle, which has been changed or hidden since.": any(
            getattr(record, seat).handle != getattr(kept, seat).handle for seat in duel.seats
        ),
        "Not checked: the players’ words, which are not those that the host shows now.": (
            not has_same_words(record, kept)
        ),
    }
    return Compared(duel.id, claim(kept), True, [note for note, holds in notes.items() if holds])


def verdict(found: Replayed, duels: Sequence[Compared]) -> dict[str, object]:
    fault = next((duel.fault for duel in duels if duel.fault), found.fault)
    return {
        "ok": fault is None,
        "records": found.read,
        "dice": not fault and all(record.dice for record in found.holding),
        "fault": fault,
        "duels": [
            {"id": duel.id, "about": duel.about, "known": duel.known, "notes": duel.notes}
            for duel in duels
            if not duel.fault
        ],
    }
