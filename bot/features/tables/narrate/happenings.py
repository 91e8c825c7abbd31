"""A table's events in words. All that one action brought about is one message."""

from dataclasses import replace
from typing import assert_never

from bot.features.tables.narrate import outcomes, status
from bot.features.tables.narrate.arithmetic import describe
from bot.features.tables.narrate.cast import Cast, counted, sentences, series
from bot.narration.line import Field, Line, joined, quoted
from rules.table import Boost, Event, Form, Kind, Wait, Who, events
from rules.table.actions import Gift

_Hosting = (
    events.Opened
    | events.Closed
    | events.HandedOver
    | events.OptionSet
    | events.SheetSet
    | events.SheetDropped
)
_Casting = events.Named | events.Copied | events.OrderSet | events.TurnBegan
_Worded = events.Checked | events.CheckedInSecret | events.MontageCued | events.SceneBegan
_Directing = (
    events.Harmed
    | events.Healed
    | events.Refreshed
    | events.StreaksReset
    | events.Given
    | events.MontageCued
    | events.SceneBegan
    | events.SessionEnded
)


def tell(cast: Cast, happened: tuple[Event, ...], words: str = "") -> Field:
    """Put events into words, with the speaker's own `words` in the one that takes them, if any."""
    has_place = any(isinstance(event, _Worded) for event in happened)
    flavour = Line("table.flavour", words=quoted(words)) if words and not has_place else ""
    told = [_tell(cast, event, words) for event in _as_one_call(happened)]
    # The prompt of a call is what its reader needs last.
    is_call = any(isinstance(event, events.Called | events.TurnBegan) for event in happened)
    return sentences(flavour, *told) if is_call else sentences(*told, flavour)


def _as_one_call(happened: tuple[Event, ...]) -> list[Event]:
    """Tell the same call on several characters once."""
    calls = [event.wait for event in happened if isinstance(event, events.Called)]
    others: list[Event] = [event for event in happened if not isinstance(event, events.Called)]
    members = tuple(who for wait in calls for who in wait.members)
    return [*others, events.Called(replace(calls[0], members=members))] if calls else others


def _tell(cast: Cast, event: Event, words: str) -> Field:
    if isinstance(event, _Hosting):
        return _hosting(cast, event)
    if isinstance(event, _Casting):
        return _casting(cast, event)
    if isinstance(event, _Directing):
        return _directing(cast, event, words)
    if isinstance(event, events.Called | events.Answered | events.Lapsed):
        return _waiting(cast, event)
    match event:
        case events.Checked():
            return outcomes.checked(cast, event, words)
        case events.CheckedInSecret(check):
            return outcomes.in_secret(cast, check, words)
        case events.GroupChecked():
            return outcomes.group(cast, event)
        case events.Contested():
            return outcomes.contest(cast, event)
        case events.Motivated():
            return outcomes.motivated(cast, event)
        case events.Ceded(character, share, gained, _, gm):
            ceded = Line(
                f"table.cede.{share}",
                name=cast.name(character.who),
                gained=gained,
                motivation=character.motivation,
            )
            return sentences(ceded, Line("table.cede.complication", gm=cast.call(gm)))
        case events.Died():
            return outcomes.died(cast, event)
        case _:
            assert_never(event)


def _hosting(cast: Cast, event: _Hosting) -> Field:
    spellpunk = cast.table.kind is Kind.SPELLPUNK
    match event:
        case events.Opened(kind, gm, _, sheets):
            return sentences(
                Line("table.opened", gm=cast.name(gm), kind=status.kind(cast)),
                status.campaign(cast),
                Line("table.sheets_kept", sheets=counted("sheet", sheets))
                if sheets
                else Line(f"table.first_steps.{kind}"),
            )
        case events.Closed():
            return Line("table.closed", kind=quoted(cast.campaign.name))
        case events.HandedOver(old, new):
            return Line("table.handed_over", old=cast.handle(old), new=cast.call(new))
        case events.OptionSet(option, value):
            return Line("table.option_set", option=option, value=status.setting(value))
        case events.SheetSet(character, ()):
            return Line("table.sheet.blank", name=cast.name(character.who))
        case events.SheetSet(character, entries, created):
            return sentences(
                Line(
                    "table.sheet.made" if created else "table.sheet.changed",
                    name=cast.name(character.who),
                    entries=status.entries(entries),
                ),
                status.condition(character) if spellpunk else "",
            )
        case events.SheetDropped(who):
            return Line("table.sheet.dropped", name=cast.name(who))


def _casting(cast: Cast, event: _Casting) -> Field:
    match event:
        case events.Named(before, after):
            if isinstance(after.who, str):
                old = quoted(str(before.who))
                return Line("table.character.renamed", old=old, name=cast.name(after.who))
            player = cast.handle(after.who)
            if after.name is None:
                return Line("table.character.unnamed", player=player)
            return Line("table.character.named", player=player, name=quoted(after.name))
        case events.Copied(original, copies):
            return Line("table.npc.copied", name=cast.name(original), names=cast.names(copies))
        case events.OrderSet(members):
            names = joined(cast.listed(who) for who in members)
            return Line("table.order.set", names=names) if members else Line("table.order.off")
        case events.TurnBegan(who, number):
            return Line("table.order.up", name=cast.call(who), round=number)


def _waiting(cast: Cast, event: events.Called | events.Answered | events.Lapsed) -> Field:
    match event:
        case events.Called(wait):
            return sentences(_called(cast, wait), status.prompt(cast, wait))
        case events.Answered(entry, wait):
            key = "table.group.in_style" if entry.boost else "table.group.in"
            return Line(key, name=cast.name(entry.who), names=cast.names(wait.awaited))
        case events.Lapsed(wait, why):
            return Line(f"table.lapse.{why}", what=status.waiting(cast, wait))


def _called(cast: Cast, wait: Wait) -> Line:
    if wait.form is Form.CONTEST:
        entry = wait.entries[0]
        return Line(
            "table.contest.called",
            name=cast.name(entry.who),
            opponent=cast.name(wait.members[1]),
            attempt=describe(entry.attempt, modifiers=True),
            coin=Line("table.contest.with_coin") if entry.boost is Boost.COIN else "",
        )
    key = "table.group.called" if wait.form is Form.GROUP else "table.check.called"
    return Line(key, attempt=describe(wait.attempt, wait.target, modifiers=True))


def _directing(cast: Cast, event: _Directing, words: str) -> Field:
    match event:
        case events.Harmed() | events.Healed():
            return _harm(cast, event)
        case events.Refreshed(characters):
            totals = joined([cast.name(c.who), " ", c.motivation] for c in characters)
            return Line("table.motivation.refreshed", totals=totals or Line("table.nobody"))
        case events.StreaksReset(who):
            return Line("table.streaks_reset", name=cast.name(who))
        case events.Given():
            return _given(cast, event)
        case events.MontageCued(members):
            track = Line("table.soundtrack", words=quoted(words)) if words else ""
            return sentences(Line("table.montage", names=cast.names(members)), track)
        case events.SceneBegan(scene, back):
            return sentences(
                Line("table.scene.began", scene=scene, words=outcomes.aside(words)),
                *(
                    Line("table.scene.back", name=cast.name(c.who), health=status.health(c))
                    for c in back
                    if isinstance(c.who, int)  # the GM's come back when the GM says so
                ),
            )
        case events.SessionEnded(lost, kept, coin):
            return sentences(
                Line("table.session.ended"),
                Line("table.session.lost", points=_points(cast, lost)) if lost else "",
                Line("table.session.kept", points=_points(cast, kept)) if kept else "",
                Line("table.session.coin", name=cast.name(coin.holder)) if coin else "",
            )


def _harm(cast: Cast, event: events.Harmed | events.Healed) -> Field:
    character, name = event.character, cast.name(event.character.who)
    amounts = (("scratch", event.scratches), ("injury", event.injuries))
    harm = series([counted(thing, count) for thing, count in amounts if count])
    health = status.health(character)
    if isinstance(event, events.Healed):
        healed = Line("table.harm.healed", name=name, harm=harm, health=health)
        return sentences(healed, Line("table.harm.still_out") if character.out else "")
    hurt = Line("table.harm.hurt", name=name, harm=harm, health=health)
    if not character.out:
        return hurt
    choice = Line("table.harm.choice") if cast.table.is_player(character.who) else ""
    return sentences(hurt, Line("table.harm.out", name=name), choice)


def _given(cast: Cast, event: events.Given) -> Line:
    name, way = cast.name(event.who), "given" if event.change > 0 else "taken"
    if event.gift is not Gift.COIN:
        amount = counted(event.gift, abs(event.change))
        return Line(f"table.gift.{way}", name=name, amount=amount, total=event.total)
    if event.taken_from is not None:
        return Line("table.gift.coin_moved", name=name, loser=cast.name(event.taken_from))
    return Line(f"table.gift.coin_{way}", name=name)


def _points(cast: Cast, holders: tuple[tuple[Who, int], ...]) -> Field:
    return joined([cast.name(who), " ", points] for who, points in holders)
