"""Making two deckers one, without adding up RP or shedding a loss, and parting them again."""

from dataclasses import dataclass
from itertools import count

import structlog

from bot.deckers.handles import LONGEST
from bot.engine.news import News
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import RefusedError
from bot.store.ledger import Cause, Standing
from bot.store.merges import Merge
from bot.store.people.deckers import Decker, Identity
from bot.store.people.discipline import Ban, Sanctions
from bot.store.store import Store
from rules.duel.ruleset import STARTING_RP

log = structlog.get_logger()


def check_unoccupied(work: UnitOfWork, decker: Decker, *, own: bool = False) -> None:
    if work.store.live_duels.all_of(decker.id):
        raise RefusedError("decker.own_duel" if own else "decker.in_duel", name=decker.handle)
    if work.store.queue.of(decker.id):
        raise RefusedError("forget.queued" if own else "queue.busy", name=decker.handle)
    live = (work.store.tournaments.live(arena_id) for arena_id in work.world.arenas)
    if any(tourney and tourney.holds(decker.id) for tourney in live):
        raise RefusedError("decker.own_tourney" if own else "decker.in_tourney", name=decker.handle)


def _has_history(standing: Standing) -> bool:
    return standing != Standing(standing.rp) or standing.rp < STARTING_RP


@dataclass(frozen=True)
class Merger(News):
    keeper: Decker
    absorbed: Decker
    # For each current season that the absorbed decker is in: the RP that will stand.
    rp: dict[int, int]
    # The seasons in which RP would be given up: theirs, and the keeper's.
    at_stake: dict[int, tuple[int, int]]

    @classmethod
    def of(cls, store: Store, keeper: Decker, absorbed: Decker) -> "Merger":
        kept = store.ledger.current_standings(keeper.id)
        rp, at_stake = {}, {}
        for season_id, theirs in store.ledger.current_standings(absorbed.id).items():
            both = [theirs, *([kept[season_id]] if season_id in kept else [])]
            rp[season_id] = min(s.rp for s in [s for s in both if _has_history(s)] or both)
            if len(both) == 2 and any(map(_has_history, both)):
                at_stake[season_id] = (theirs.rp, kept[season_id].rp)
        return cls(keeper, absorbed, rp, at_stake)

    @classmethod
    def between(cls, store: Store, first: Decker, second: Decker) -> "Merger":
        """The first is kept, unless only the second has played for RP or has an imposed handle."""

        def weight(decker: Decker) -> tuple[bool, bool]:
            return store.deckers.is_locked(decker.id), store.careers.has_duelled(
                decker.id, rated=True
            )

        return cls.of(store, *sorted((first, second), key=weight, reverse=True))

    def carry_out(self, work: UnitOfWork, *, by_themselves: bool = False) -> None:
        """Make them one, and store what `part` needs to undo that."""
        store, keeper_id, absorbed_id = work.store, self.keeper.id, self.absorbed.id
        changes = {
            season_id: rp - store.ledger.standing(season_id, keeper_id).rp
            for season_id, rp in self.rp.items()
        }
        store.merges.add(
            Merge(
                keeper_id,
                absorbed_id,
                *store.merges.belongings(absorbed_id),
                standings=store.ledger.current_standings(absorbed_id),
                rp_changes=changes,
                sanctions=[
                    (each.of(keeper_id), each.of(absorbed_id)) for each in (store.bans, store.mutes)
                ],
                kept_blocks=store.merges.blocks_of(keeper_id),
                linked_at=work.now if by_themselves else None,
            )
        )
        for season_id, change in changes.items():
            _, *tally = store.ledger.standing(season_id, absorbed_id)
            store.ledger.close_standing(season_id, absorbed_id, work.now)
            store.ledger.pay(season_id, keeper_id, change, Cause.LINK, work.now)
            store.ledger.tally(season_id, keeper_id, work.now, *tally)
        for challenge in store.challenges.involving(absorbed_id):
            store.challenges.remove(challenge)
        for repository in (store.deckers, store.bans, store.mutes, store.blocks):
            repository.absorb(keeper_id, absorbed_id)
        work.news.append(self)
        work.afterwards(lambda: log.info("Deckers linked", kept=keeper_id, absorbed=absorbed_id))


@dataclass(frozen=True)
class Parted(News):
    merge: Merge


def part(work: UnitOfWork, done: Merge) -> Decker:
    """Undo a decker's latest merge, and return the decker that comes back.

    What has been won or lost since stays with the one who was kept.
    """
    store, now, keeper_id, absorbed_id = work.store, work.now, done.keeper_id, done.absorbed_id
    _check_no_challenge(store, keeper_id, done.identities)
    store.merges.hand_back(done)
    store.deckers.rename(absorbed_id, _free_handle(store, store.deckers.get(absorbed_id).handle))
    for season_id, (rp, *tally) in done.standings.items():  # even one that has ended since
        store.ledger.pay(season_id, keeper_id, -done.rp_changes[season_id], Cause.LINK, now)
        store.ledger.tally(season_id, keeper_id, now, *(-each for each in tally))
        change = rp - store.ledger.standing(season_id, absorbed_id).rp
        store.ledger.pay(season_id, absorbed_id, change, Cause.LINK, now)
        store.ledger.tally(season_id, absorbed_id, now, *tally)
    for sanctions, before in zip((store.bans, store.mutes), done.sanctions, strict=True):
        _part_sanctions(sanctions, done, *before)
    work.news.append(Parted(done))
    return store.deckers.get(absorbed_id)


def split_off(work: UnitOfWork, identity: Identity) -> Decker:
    """Give one identity a new decker. This parts a link that an earlier release kept no record of.

    The history and the RP stay with the others. Blocks, bans and mutes hold for both.
    """
    store = work.store
    _check_no_challenge(store, identity.decker_id, [identity.id])
    decker = store.deckers.create(_free_handle(store, "decker"), work.now)
    store.deckers.move_identity(identity.id, decker.id)
    store.blocks.inherit(decker.id, identity.decker_id)
    for sanctions in (store.bans, store.mutes):
        sanctions.copy(identity.decker_id, decker.id)
    return decker


def _check_no_challenge(store: Store, decker_id: int, identity_ids: list[int]) -> None:
    for challenge in store.challenges.involving(decker_id):
        if any(party.identity_id in identity_ids for party in challenge.parties):
            raise RefusedError("ref.unmerge_busy", name=store.deckers.get(decker_id).handle)


def _part_sanctions(
    sanctions: Sanctions, done: Merge, keepers: dict[int, Ban], theirs: dict[int, Ban]
) -> None:
    """Each gets their own back. One that was imposed since holds for both."""
    for arena_id, current in sanctions.of(done.keeper_id).items():
        earlier = {done.keeper_id: keepers.get(arena_id), done.absorbed_id: theirs.get(arena_id)}
        is_new = current not in earlier.values()
        for decker_id, own in earlier.items():
            sanctions.lift(arena_id, decker_id)
            if sanction := current if is_new else own:
                sanctions.add(arena_id, decker_id, sanction)


def _free_handle(store: Store, stem: str) -> str:
    handle, numbered = stem, (f"{stem[: LONGEST - len(str(n))]}{n}" for n in count(2))
    while store.deckers.by_handle(handle):
        handle = next(numbered)
    return handle
