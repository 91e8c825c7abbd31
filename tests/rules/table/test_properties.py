"""Long evenings of arbitrary actions, legal or not."""

import random
from pathlib import Path
from typing import get_args

import pytest
from pydantic import TypeAdapter

from rules.table import (
    Approach,
    Character,
    Event,
    Kind,
    Option,
    Stepped,
    Table,
    events,
    open_table,
    step,
)
from rules.table import actions as do

STORED = TypeAdapter(Table)
PLAYERS = (1, 2, 3, 4)
SKILLS = ("gymnastics", "luck", "sport")


def any_action(rng, table):
    pick = rng.choice

    def seldom(value=True, usually=False):
        return value if rng.random() < 0.2 else usually

    awaited = [who for wait in table.waits for who in wait.awaited if isinstance(who, int)]
    out = [who for who in PLAYERS if (c := table.character(who)) and c.out]
    by, gm = pick(PLAYERS), seldom(pick(PLAYERS), table.gm)
    who = pick((*PLAYERS, "Ogre"))
    other = seldom(who, None)
    how = Approach(pick((*SKILLS, None)), None, seldom((2, -3), ()), seldom())
    target = pick((None, 9, 9, 15, 40))
    entry = pick((*SKILLS, "avoirdupois", "moxy", "scratches")), pick((-1, 0, 2, 12))
    switch = pick((Option.STYLE_POINTS, Option.COMEBACK_COIN, Option.OPEN_CHECKS)), not seldom()
    common = [
        do.SetSheet(gm, (entry,), who),
        do.MakeCheck(by, how, target, seldom(), seldom(), other, seldom()),
        do.Answer(pick([*awaited, by]), seldom(how, Approach()), pick((True, False)), seldom()),
        do.Reroll(by, other, "a shove"),
        do.CueMontage(gm) if table.montage else do.Answer(pick([*awaited, by]), style=True),
        do.Give(gm, who, pick(list(do.Gift)), pick((1, 1, 3, -1))),
        do.CallGroup(gm, tuple(rng.sample(PLAYERS, 2)), how, target),
    ]
    rare = [
        do.Reopen(gm),
        do.Close(by),
        do.HandOver(gm, by),
        do.SetOption(gm, *switch),
        do.SetOption(gm, pick((Option.STYLE_LEVEL, Option.COIN_MARGIN)), 3),
        do.DropSheet(by),
        do.Call(gm, who, how, target),
        do.Contest(by, who, how, seldom()),
        do.Cancel(by),
        do.Expire(table.last_serial),
        do.Ignore(by, other, "a shove"),
        do.Cede(by, pick(list(do.Share))),
        do.Hurt(gm, who, 2),
        do.Heal(gm, who, 1),
        do.LastAct(pick(out or PLAYERS), "Run.", how, opponent=pick((None, *PLAYERS))),
        do.Refresh(gm),
        do.ResetStreaks(gm, who),
        do.NewScene(gm),
        seldom(do.CopyCharacter(gm, "Ogre"), do.NameCharacter(by, pick(("Kit", "Zed", None)))),
        seldom(
            do.SetOrder(gm, (by, who)), pick((do.NextTurn(gm), do.ChangeOrder(gm, (who,), (by,))))
        ),
        seldom(do.EndSession(gm), do.CueMontage(gm)),
        seldom(do.Relink(by, pick(PLAYERS)), do.CueMontage(gm)),
    ]
    return pick(common * 4 + rare) if table.is_open else seldom(pick(common), do.Reopen(gm))


def evening(kind, seed, length=500):
    """Each table, the action tried on it, the faces that it rolled, and the result."""
    rng = random.Random(seed)
    table = open_table(kind, 1).state
    for who in PLAYERS[: seed % 5]:
        ready = Character(who, skills=(("luck", 1), ("sport", 1)), style_points=9)
        table = table.with_characters(ready)
    for _ in range(length):
        action, faces = any_action(rng, table), []

        def dice(sides, faces=faces):
            faces.append(rng.choice((sides, rng.randint(1, sides), rng.randint(1, sides))))
            return faces[-1]

        result = step(table, action, dice)
        yield table, action, faces, result
        if isinstance(result, Stepped):
            table = result.state


@pytest.fixture(scope="module")
def turns():
    return [turn for kind in Kind for seed in range(20) for turn in evening(kind, seed)]


@pytest.fixture(scope="module")
def steps(turns):
    return [turn for turn in turns if isinstance(turn[-1], Stepped)]


def rolled(event):
    match event:
        case events.Checked():
            return (event.check,)
        case events.GroupChecked() | events.Contested():
            return event.joint.checks
    return ()


def test_the_evenings_reach_every_event(steps):
    seen = {type(event) for *_, result in steps for event in result.events}
    assert seen == set(get_args(Event))


def test_a_refusal_rolls_nothing(turns):
    refused = [faces for _, _, faces, result in turns if not isinstance(result, Stepped)]
    assert refused
    assert not any(refused)


def test_nothing_is_ever_negative(steps):
    for *_, result in steps:
        for c in result.state.characters:
            assert min(c.motivation, c.style_points, c.scratches, c.injuries) >= 0
            assert c.injuries or c.out or c.dead


def test_there_are_never_two_coins(steps):
    """Going by the events alone, only the one holder ever spends or loses it."""
    for table, action, _, result in steps:
        holders = {table.coin.holder} if table.coin else set()
        for event in result.events:
            for check in rolled(event):
                if check.boost == "coin":
                    holders.remove(check.who)
            match event:
                case events.Checked(won_coin=events.CoinWon() as won):
                    holders = holders - {won.taken_from} | {won.coin.holder}
                case events.Given(gift=do.Gift.COIN):
                    holders = (holders - {event.taken_from}) ^ {event.who}
        if isinstance(action, do.Relink):
            holders = {action.new if who == action.old else who for who in holders}
        assert holders == ({result.state.coin.holder} if result.state.coin else set())


def test_style_points_change_only_as_the_events_say(steps):
    for table, action, _, result in steps:
        if isinstance(action, do.DropSheet):
            continue
        points = sum(c.style_points for c in table.characters)
        for event in result.events:
            points -= sum(check.boost == "style" for check in rolled(event))
            match event:
                case events.Checked() | events.Motivated():
                    points += event.earned_style
                case events.Given(gift=do.Gift.STYLE):
                    points += event.change
                case events.SessionEnded():
                    points -= sum(lost for _, lost in event.lost)
        assert points == sum(c.style_points for c in result.state.characters)


def test_nobody_has_two_sheets_or_waits_twice_or_waits_while_out(steps):
    for *_, result in steps:
        table = result.state
        waiting = [who for wait in table.waits for who in wait.members]
        assert len(set(waiting)) == len(waiting)
        assert len({c.who for c in table.characters}) == len(table.characters)
        dying = {entry.who for wait in table.waits for entry in wait.entries if entry.is_last}
        assert {c.who for c in table.characters if c.out or c.dead} & set(waiting) <= dying


def test_a_stored_table_is_restored_exactly_and_plays_on_the_same(turns):
    for table, action, faces, result in turns[::3]:
        restored = STORED.validate_json(STORED.dump_json(table))
        assert restored == table
        script = iter(faces)
        assert step(restored, action, lambda _, script=script: next(script)) == result


def test_a_table_stored_by_the_first_release_still_opens():
    table = STORED.validate_json((Path(__file__).parent / "stored_0.1.0.json").read_bytes())
    (motivated,) = step(table, do.Reroll(2), lambda _: 9).events
    assert (motivated.after.total, motivated.payer.motivation, motivated.joint.winner) == (14, 1, 2)
    (contested,) = step(table, do.Answer(1), lambda _: 1).events
    assert [(c.who, c.total) for c in contested.joint.checks] == [(3, 6), ("Ogre", 1)]
