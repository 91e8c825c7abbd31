"""Paying for a duel, and closing its books."""

from dataclasses import dataclass

import structlog

from bot.engine.news import News
from bot.engine.unit_of_work import UnitOfWork
from bot.records.serialize import record
from bot.store.ledger import Cause
from bot.store.live_duels import LiveDuel
from rules.duel.state import End, Result, Seat

log = structlog.get_logger()


@dataclass(frozen=True)
class DuelClosed(News):
    """News for whoever waits on a duel, or on its place in a room."""

    live: LiveDuel
    result: Result
    quitters: tuple[Seat, ...]  # who withdrew, timed out or forfeited, binding or not


def pay_pose(work: UnitOfWork, live: LiveDuel, seat: Seat, rp: int) -> None:
    decker_id = live.participant(seat).decker_id
    if live.rated and decker_id and rp:
        work.store.ledger.pay(live.season_id, decker_id, rp, Cause.POSE, work.now, live.id)


def pay_result(work: UnitOfWork, live: LiveDuel, result: Result) -> dict[Seat, int]:
    """Return each decker's RP now, which an operator may have adjusted since the duel began."""
    ledger, rp = work.store.ledger, {}
    for seat in Seat:
        decker_id = live.participant(seat).decker_id
        if not live.rated or decker_id is None or result.end is End.CANCELLED:
            continue
        change = result.rp(seat) - live.duel.side(seat).rp_with_poses
        won, lost = result.winner is seat, result.winner is seat.other
        if change or result.winner:
            cause = Cause.AWARD if won else Cause.PENALTY if lost else Cause.ABORT
            ledger.pay(live.season_id, decker_id, change, cause, work.now, live.id)
        if result.end is not End.ABORTED:
            ledger.tally(live.season_id, decker_id, work.now, won, lost, not result.winner)
        rp[seat] = ledger.standing(live.season_id, decker_id).rp
    return rp


def close(work: UnitOfWork, closed: DuelClosed) -> None:
    store, live, result = work.store, closed.live, closed.result
    store.live_duels.close(live)
    work.news.append(closed)
    if result.end is End.CANCELLED:
        store.history.forget(live.id)
        return
    written = record(
        live.id,
        live.duel,
        rated=live.rated,
        handles=dict.fromkeys(Seat, ""),
        log=store.history.log(live.id),
        secret=bytes.fromhex(live.secret),
        revision=live.revision,
    )
    written |= {"arena": store.places.arena_name(live.arena_id), "ended": int(work.now)}
    changes = {seat: result.rp(seat) - live.duel.side(seat).rp for seat in Seat if live.rated}
    store.history.finish(live.id, result, changes, written, work.now)
    if not live.private:
        winner = live.participant(result.winner).decker_id if result.winner else None
        work.afterwards(lambda: work.world.counts.update([f"duels_{result.end}"]))
        work.afterwards(
            lambda: log.info("Duel ended", duel=live.id, end=result.end.value, winner=winner)
        )
