"""The start of a duel."""

from dataclasses import replace

import structlog

from adapters.text import Part
from bot.engine.places import Arena
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.challenge import guest_limit, terms
from bot.features.duels.clock_kinds import ChallengeOwner
from bot.features.duels.play import flow
from bot.features.duels.telling import audience, narrate, prompts
from bot.narration.line import Field, Line, joined
from bot.store.challenges import Friendly, Summons
from bot.store.live_duels import LiveDuel, Participant
from rules.duel.dice import commitment
from rules.duel.ruleset import REVISION, STARTING_RP
from rules.duel.state import Duel

log = structlog.get_logger()

_COMMITMENT_SHOWN = 32  # hex digits; `!proof` gives them all


def begin(
    work: UnitOfWork,
    arena: Arena,
    challenger: Participant,
    defender: Participant,
    friendly: Friendly | None,
    *,
    summons: Summons | None = None,
    private: bool = False,
    coached: bool = False,
) -> None:
    """Store a new duel, announce it and ask for a bid. `friendly` is why it is unrated."""
    store, settings = work.store, work.world.settings(arena)
    secret = work.world.chance.secret()
    first, second = challenger.decker_id, defender.decker_id
    if first and second and not friendly:
        rp = (terms.rp_of(work, arena, first), terms.rp_of(work, arena, second))
        duel = Duel.between(*rp, settings.rules, grudge=terms.is_grudge(work, arena, first, second))
    else:
        rules = settings.rules
        if any(prompts.is_behind_a_relay(work, each) for each in (challenger, defender)):
            rules = replace(rules, bidding="staged")  # no bid in a room can be sealed
        duel = Duel.between(STARTING_RP, STARTING_RP, rules)
    slow = friendly is Friendly.SLOW
    clocks = settings.clocks.for_matches() if summons else settings.clocks
    live = LiveDuel(
        arena_id=arena.id,
        season_id=store.places.season(arena.id).id,
        rated=not friendly,
        secret=secret.hex(),
        revision=REVISION,
        duel=duel,
        challenger=challenger,
        defender=defender,
        bid_seconds=clocks.slow if slow else clocks.bid,
        turn_seconds=clocks.slow if slow else clocks.turn,
        grace_seconds=clocks.grace,
        voice=settings.voice,
        flavour=work.world.chance.roll(2**31),
        private=private,
        coached=coached,
        slow=slow,
        summons=summons,
    )
    store.live_duels.begin(live, work.now, friendly)
    if live.rated:
        guest_limit.note(work, live)
    for decker_id in () if slow else filter(None, (first, second)):
        # Challenges from others stay, to be answered afterwards or to expire in plain sight.
        for challenge in store.challenges.made_by(decker_id):
            store.challenges.remove(challenge)
            work.stop_clock(ChallengeOwner(challenge.id))
    richer = live.participant(duel.richer).handle if duel.richer else None
    at_stake = terms.at_stake(duel, list(live.handles.values()))
    opening = Line(
        "duel.opening",
        number=str(live.id),
        tale=narrate.set_the_scene(work, live),
        stakes=terms.stakes(friendly, grudge=duel.grudge),
        mismatch=[
            Line("stakes.mismatch", name=richer) if richer else "",
            at_stake,
            _gives_way(work, live),
        ],
    )
    committed = Line("telling.commitment", commitment=commitment(secret)[:_COMMITMENT_SHOWN])
    proof: Field = [" ", committed.as_part(Part.PROOF)]
    text, digits = audience.render(work, live, opening), audience.render(work, live, proof)
    flow.keep_step(work, live, None, [text + digits])  # the site shows every duel's commitment
    if live.rated:
        flow.hand_over(work, live, text + digits, said=[opening, proof])
    else:
        flow.hand_over(work, live, text, said=opening)
    prompts.ask_for_bids(work, live)
    if not private:
        who = [each.decker_id for each in live.people]
        work.afterwards(lambda: log.info("Duel began", duel=live.id, arena=arena.name, deckers=who))


def _gives_way(work: UnitOfWork, live: LiveDuel) -> Field:
    """Warn a tournament's entrants that their match will stop this game."""
    if live.rated or live.slow or live.summons:
        return ""
    entered = (
        p for p in live.people if terms.is_due_a_match(work, p.decker_id or 0, or_entered=True)
    )
    names = joined((each.handle for each in entered), Line("who.or"))
    return [" ", Line("duel.gives_way", names=names)] if names else ""
