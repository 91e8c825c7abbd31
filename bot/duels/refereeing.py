"""A live duel moves on: one step, its narration, and the clock for whoever is next."""

from functools import partial

from adapters.text import Text
from bot.duels import audience, coaching, prompts, settling
from bot.duels.audience import SPACE
from bot.durations import show_duration
from bot.engine.clocks import Clock, Owner
from bot.engine.moment import Moment
from bot.engine.places import Room
from bot.narration.duel import Teller
from bot.narration.line import Field, Line, joined, quoted
from bot.records.writing import Json, step_entry
from bot.store.bouts import Bout
from bot.store.history import StoredStep
from rules.duel import events as ev
from rules.duel.actions import Abort, Action, Forfeit, Jackout, Timeout
from rules.duel.refusals import Refusal
from rules.duel.state import NO_STATS, Duel, End, Result, Seat, Stats
from rules.duel.step import Stepped, step
from rules.house.view import as_seen_by

CUT_OFF_SECONDS = 30 * 60


def owner(duel_id: int) -> Owner:
    return "duel", duel_id


def take(
    moment: Moment, bout: Bout, action: Action, says: str = "", heard_in: Room | None = None
) -> Refusal | None:
    """Play one action. `says` is the player's flourish, which `heard_in` has already seen."""
    before = bout.duel
    stepped = step(before, action, moment.world.chance.dice(bytes.fromhex(bout.secret), before))
    if not isinstance(stepped, Stepped):
        return stepped
    bout.duel, events = stepped.duel, stepped.events
    bout.steps, bout.extended_by = bout.steps + 1, 0
    if isinstance(events[0], ev.Posed):
        settling.pay_pose(moment, bout, events[0].clash.by, events[0].rp)
    teller = Teller(bout.duel, bout.handles, bout.rated)
    story = audience.render(moment, bout, teller.story(events))
    flourish: Text = ()
    if says and not isinstance(action, Abort):
        words = Line("duel.flourish", actor=bout.corner(action.by).handle, words=quoted(says))
        flourish = audience.render(moment, bout, words) + SPACE
    entry = step_entry(action, stepped, says)
    if result := bout.duel.result:
        rp = settling.pay_result(moment, bout, result)
        verdict = audience.render(moment, bout, teller.result(result, action, rp))
        keep_step(moment, bout, entry, [text for text in (story, verdict) if text])
        if story:
            audience.narrate(moment, bout, story, flourish, heard_in)
        ending = verdict + _proof(moment, bout, result)
        audience.narrate(moment, bout, ending, () if story else flourish, heard_in)
        moment.stop_clock(owner(bout.id))
        settling.close(moment, settling.BoutClosed(bout, result, _quitters(before, action)))
    else:
        keep_step(moment, bout, entry, [story])
        hand_over(moment, bout, story, flourish=flourish, heard_in=heard_in)
        if not isinstance(events[0], ev.BidSealed):
            prompts.ask_for_bids(moment, bout)
    coaching.explain(moment, bout, events)
    return None


def keep_step(moment: Moment, bout: Bout, entry: Json | None, narration: list[Text]) -> None:
    step = StoredStep(bout.steps, entry, narration, public_stats(bout.duel), moment.now)
    moment.store.history.add_step(bout.id, step)
    for watcher in moment.world.watchers:
        moment.afterwards(partial(watcher, bout.id))


def public_stats(duel: Duel) -> tuple[Stats, Stats]:
    if duel.rules.bidding == "sealed" and not duel.binding:
        return NO_STATS, NO_STATS
    return duel.challenger.stats, duel.defender.stats


def hand_over(
    moment: Moment,
    bout: Bout,
    lead: Text,
    seconds: float | None = None,
    *,
    flourish: Text = (),
    heard_in: Room | None = None,
) -> set[str]:
    """Say `lead`, call on whoever is due, and save. Return the prompt's transaction ids."""
    seconds = seconds or bout.seconds
    call = audience.render(moment, bout, prompts.whose_move(moment, bout, seconds))
    sent = audience.narrate(moment, bout, lead + SPACE + call if call else lead, flourish, heard_in)
    bout.recalled_by = []
    moment.store.bouts.save(bout)
    await_move(moment, bout, seconds, set(sent))
    return sent


def await_move(moment: Moment, bout: Bout, seconds: float, prompt: set[str]) -> None:
    """Wake the house, or start a decker's clock once the prompt is out."""
    if not audience.is_reachable(moment, bout):
        hold(moment, bout.id)
        return
    moment.stop_clock(owner(bout.id))
    for seat in bout.duel.due:
        if level := bout.corner(seat).house:
            _wake_house(moment, bout, seat, level)
        else:
            expire, warn = partial(_time_out, bout.id), partial(_warn, bout.id, seconds / 4)
            rooms = audience.rooms_of(moment, bout)
            moment.start_clock(Clock(owner(bout.id), seconds, expire, warn, rooms, prompt))


def resume(moment: Moment, bout: Bout, lead: Field, seconds: float | None = None) -> set[str]:
    sent = hand_over(moment, bout, audience.render(moment, bout, lead), seconds)
    prompts.ask_for_bids(moment, bout)
    return sent


def turn_clock(moment: Moment, bout: Bout) -> Clock | None:
    """The clock that a decker can run out of, which a duel that is cut off does not have."""
    clock = moment.clock(owner(bout.id))
    return clock if clock and clock.rooms else None


def hold(moment: Moment, duel_id: int) -> None:
    """Stop the decker's clock, and count how long the duel has been cut off."""
    clock = moment.clock(owner(duel_id))
    if clock is None or clock.rooms:
        moment.start_clock(Clock(owner(duel_id), CUT_OFF_SECONDS, partial(_give_up, duel_id)))


def abort(moment: Moment, bout: Bout, why: Line) -> None:
    audience.narrate(moment, bout, audience.render(moment, bout, why))
    take(moment, bout, Abort())


def _proof(moment: Moment, bout: Bout, result: Result) -> Text:
    if result.end is End.CANCELLED:
        return ()
    site = None if bout.private else moment.world.public_url
    proof = Line("duel.proof", number=str(bout.id), secret=bout.secret)
    link = f"{site}/duels/{bout.id}" if site else ""
    return SPACE + audience.render(moment, bout, joined([proof, link], " "))


def _quitters(before: Duel, action: Action) -> tuple[Seat, ...]:
    if isinstance(action, Timeout):
        return before.due
    return (action.by,) if isinstance(action, Jackout | Forfeit) else ()


def _waited_for(bout: Bout) -> list[Seat]:
    return [seat for seat in bout.duel.due if not bout.corner(seat).house]


def _warn(duel_id: int, seconds: float, moment: Moment) -> None:
    if bout := moment.store.bouts.get(duel_id):
        for corner in map(bout.corner, _waited_for(bout)):
            warning = Line(
                "clock.warning" if bout.duel.actor else "clock.bid_warning",
                name=audience.call_on(moment, corner),
                time=show_duration(seconds),
            )
            audience.aside(moment, bout, corner, warning)


def _time_out(duel_id: int, moment: Moment) -> None:
    bout = moment.store.bouts.get(duel_id)
    if bout is None:
        return
    late = _waited_for(bout)
    for corner in map(bout.corner, late):
        identity = audience.identity_of(moment, corner)
        network = moment.world.networks.get(identity.network_id)
        if not corner.had_grace and not (network and network.adapter.locate(identity.key)):
            corner.had_grace = True
            grace = audience.render(moment, bout, Line("clock.grace", name=corner.handle))
            hand_over(moment, bout, grace, bout.grace_seconds)
            return
    take(moment, bout, Timeout(late[0]))


def _give_up(duel_id: int, moment: Moment) -> None:
    bout = moment.store.bouts.get(duel_id)
    # A pause waits for an operator, and an arena that has left the config has none.
    if bout and not (bout.paused and bout.arena_id in moment.world.arenas):
        why = Line("clock.given_up", number=str(bout.id), time=show_duration(CUT_OFF_SECONDS))
        abort(moment, bout, why)


def _wake_house(moment: Moment, bout: Bout, seat: Seat, level: str) -> None:
    """The house is given what a player could see, and luck of its own."""
    from rules.house.players import choose

    world, steps = moment.world, bout.steps
    think = partial(choose, level, as_seen_by(bout.duel, seat), seat, world.chance.roll(2**62))

    def move(action: Action, later: Moment) -> None:
        now = later.store.bouts.get(bout.id)
        if now and now.steps == steps and not now.paused and (refusal := take(later, now, action)):
            raise RuntimeError(f"the house chose an illegal action: {type(refusal).__name__}")

    moment.afterwards(lambda: world.worker.start(think, lambda a: world.submit(partial(move, a))))
