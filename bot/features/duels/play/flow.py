"""A live duel moves on: one step, its narration, and the clock for whoever is next."""

from collections.abc import Sequence

from adapters.text import Text
from bot.deckers.presence import is_here
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.clock_kinds import TURN, DuelOwner, hold, turn_clock
from bot.features.duels.play import settlement
from bot.features.duels.practice import coach, house
from bot.features.duels.telling import audience, last_message, narrate, prompts
from bot.features.duels.telling.audience import SPACE
from bot.features.duels.telling.placement import is_told_privately
from bot.narration.duel import flourish_line
from bot.narration.line import Field, Line, joined
from bot.records.serialize import Json, step_entry
from bot.store.history import StoredStep
from bot.store.live_duels import LiveDuel
from rules.duel import events as ev
from rules.duel.actions import Abort, Action, Forfeit, Jackout, Timeout
from rules.duel.refusals import Refusal
from rules.duel.state import NO_STATS, Duel, Seat, Stats
from rules.duel.step import Stepped, step


def take(
    work: UnitOfWork,
    live: LiveDuel,
    action: Action,
    says: str = "",
    heard_in: Room | None = None,
    *,
    missed: Line | None = None,
) -> Refusal | None:
    """Play one action. `says` is the player's flourish, which `heard_in` has already seen.

    If the referee plays it for a decker whose time ran out, `missed` says so.
    """
    before = live.duel
    stepped = step(before, action, work.world.chance.dice(bytes.fromhex(live.secret), before))
    if not isinstance(stepped, Stepped):
        return stepped
    live.duel, events = stepped.duel, stepped.events
    live.steps += 1
    if not isinstance(action, Abort):
        live.participant(action.by).missed = missed is not None
    if not isinstance(events[0], ev.BidSealed):  # the other sealed bid is still the same wait
        live.extended_by = 0
    if isinstance(events[0], ev.Posed):
        settlement.pay_pose(work, live, events[0].clash.by, events[0].rp)
    narrator = narrate.narrator(work, live, before, events[0])
    flourish: Text = ()
    spoken: list[str] = []
    if says and not isinstance(action, Abort):
        spoken = narrate.said_in(work, live, action.by, says)
        # A tale that answers a flourish needs it in front, even where it was heard.
        if lead := not isinstance(action, Jackout) and narrator.lead_with(action.by, says):
            heard_in = None
        shortened = narrate.said_in(work, live, action.by, lead) if lead else spoken
        words = flourish_line(narrator.handles[action.by], shortened)
        flourish = audience.render(work, live, words) + SPACE
    told: Field = [missed, SPACE, narrator.story(events)] if missed else narrator.story(events)
    story = audience.render(work, live, told)
    entry = step_entry(action, stepped) | ({"missed": True} if missed else {})
    lesson = coach.explain(live, events)
    taught = audience.render(work, live, lesson) if lesson else ()
    if result := live.duel.result:
        rp = settlement.pay_result(work, live, result)
        outcome = narrator.result(result, action, rp)
        verdict = audience.render(work, live, outcome)
        keep_step(work, live, entry, [text for text in (story, verdict) if text], spoken)
        last: last_message.Rendered = [*outcome, lesson], verdict + taught
        text, said = last_message.as_one(work, live, result, flourish, (told, story), last)
        for_all = outcome if live.rated else outcome[:1]  # that a friendly pays nothing is no news
        audience.narrate(work, live, text, flourish, heard_in, said, for_all)
        _tell_the_shut_out(work, live, text)
        work.stop_clock(DuelOwner(live.id))
        settlement.close(work, settlement.DuelClosed(live, result, _quitters(before, action)))
    else:
        keep_step(work, live, entry, [story], spoken)
        said = [told, lesson]
        hand_over(work, live, story + taught, flourish=flourish, heard_in=heard_in, said=said)
        if not before.actor:
            if not isinstance(events[0], ev.BidSealed):
                prompts.ask_for_bids(work, live)
            coach.prime(work, live, events)
    return None


def keep_step(
    work: UnitOfWork,
    live: LiveDuel,
    entry: Json | None,
    narration: list[Text],
    says: Sequence[str] = (),
) -> None:
    step = StoredStep(live.steps, entry, narration, public_stats(live.duel), work.now, says)
    work.store.history.add_step(live.id, live.challenger.decker_id, step)


def public_stats(duel: Duel) -> tuple[Stats, Stats]:
    if duel.rules.bidding == "sealed" and not duel.binding:
        return NO_STATS, NO_STATS
    return duel.challenger.stats, duel.defender.stats


def hand_over(
    work: UnitOfWork,
    live: LiveDuel,
    lead: Text,
    seconds: float | None = None,
    *,
    flourish: Text = (),
    heard_in: Room | None = None,
    said: Field = "",
    in_room: bool = False,
    for_all: Field = "",
) -> set[str]:
    """Say `lead`, call on whoever is due, and save. Return the prompt's transaction ids.

    `said` is what `lead` was rendered from, if it has a terse form. With `in_room`, the room is
    told the whole of a request for a bid, even if it could go in private. The room hears
    `for_all` even if the duel is told elsewhere.
    """
    seconds = seconds or live.seconds
    prompts.choose_route(work, live, in_room=in_room)
    prompt = prompts.whose_move(work, live, seconds)
    if prompt and live.coached:
        prompt = [prompt, coach.advise(live)]
    text = lead + SPACE + audience.render(work, live, prompt) if prompt else lead
    terse = said and joined([said, prompt], " ")
    # The tale gives way to the coach and, on a busy network, to the bid to copy.
    is_pressed = live.coached or (live.asked_in_room and audience.is_busy(work, live))
    if terse and is_pressed and not audience.fits(work, live, flourish + text):
        text = audience.tersely(work, live, terse)()
    _tell_the_shut_out(work, live, text)
    if live.asked_in_room and not audience.fits(work, live, text):
        audience.narrate(work, live, lead, said=said)  # so that the bid to copy is not cut in two
        text, terse = audience.render(work, live, prompt), ""
    sent = audience.narrate(work, live, text, flourish, heard_in, terse, for_all)
    live.recalled_by = []
    if live.slow:
        for participant in live.people:
            participant.reminded = work.now if is_here(work, participant.identity_id) else 0
    work.store.live_duels.save(live)
    await_move(work, live, seconds, sent)
    return sent


def _tell_the_shut_out(work: UnitOfWork, live: LiveDuel, text: Text) -> None:
    """Deckers can still move in private while the referee is kept out of their room."""
    for participant in live.people:
        room = work.world.rooms.get(participant.room_id)
        is_out = room is None or (room.network.outbox.linked and not room.is_up)
        if is_out and not is_told_privately(work, live, participant):
            work.whisper(audience.identity_of(work, participant), text)


def await_move(work: UnitOfWork, live: LiveDuel, seconds: float, prompt: set[str]) -> None:
    """Wake the house, or start a decker's clock once the prompt is out."""
    owner, reachable = DuelOwner(live.id), audience.is_reachable(work, live)
    if reachable or turn_clock(work, live):
        work.stop_clock(owner)
    else:  # the count of how long it has been cut off goes on
        work.store.time_left.forget(owner.key)
    if seconds != live.seconds:
        work.store.time_left.keep(owner.key, seconds)
    if not reachable:
        if not live.slow:
            hold(work, live.id)
        return
    for seat in live.duel.due:
        if level := live.participant(seat).house:
            house.wake(work, live, seat, level)
        else:
            if not (live.duel.actor or live.asked_in_room):
                prompt = prompt | prompts.unheard_prompts(work, live)
            work.start_clock(TURN, owner, seconds, audience.rooms_of(work, live), prompt)


def resume(
    work: UnitOfWork,
    live: LiveDuel,
    lead: Field,
    seconds: float | None = None,
    *,
    ruling: bool = False,
) -> set[str]:
    """Call on whoever is due again. A `ruling` is for the room, wherever the duel is told."""
    text = audience.render(work, live, lead)
    sent = hand_over(work, live, text, seconds, for_all=lead if ruling else "")
    prompts.ask_for_bids(work, live)
    return sent


def abort(work: UnitOfWork, live: LiveDuel, why: Line) -> None:
    audience.narrate(work, live, audience.render(work, live, why), for_all=why)
    take(work, live, Abort())


def house_chose(work: UnitOfWork, chose: house.HouseChose) -> None:
    live = work.store.live_duels.get(chose.duel_id)
    if live and live.steps == chose.steps and not live.paused:
        take(work, live, house.playable(live.duel, chose))


def _quitters(before: Duel, action: Action) -> tuple[Seat, ...]:
    if isinstance(action, Timeout):
        return before.due
    return (action.by,) if isinstance(action, Jackout | Forfeit) else ()
