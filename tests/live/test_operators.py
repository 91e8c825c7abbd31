"""Who may use `!ref`, on real servers."""

import asyncio
import re
import time

import pytest

from bot.durations import parse_duration
from bot.referee import COMMANDS
from tests.adapters.irc_stage import unique
from tests.live.duelling import Duel

EVERY_COMMAND = {
    f"{group} {name}" for group in ("ref", "ref tourney") for name in COMMANDS.under(group)
}


async def rule_on_everything(scene, operator):
    """Return the commands used. The deckers are on IRC, wherever the operator is."""
    moth, razor, jinx, lost = await scene.on_irc("Moth", "Razor", "Jinx", "Lost")
    used = set()

    async def rule(words, answer):
        used.update(name for name in EVERY_COMMAND if f"ref {words} ".startswith(f"{name} "))
        await operator.asks(f"!ref {words}", answer)

    await lost.asks("!handle Phantom", "now known as")
    await lost.client.quit()
    await rule(f"attach {jinx.name} Phantom", f"gave the decker Phantom back to {jinx.name}")
    await jinx.asks("!rep", "^Phantom: ")

    await rule(f"match {moth.name} {razor.name}", f"paired {moth.name} with {razor.name}")
    await (await Duel.paired(moth, razor)).bid()
    await rule("list", f"#1 {moth.name} vs {razor.name}")
    await rule("feature 1", "featured duel #1")
    await rule("pause 1 tea", rf"Operator {operator.name} paused duel #1.* \(tea\)")
    await moth.asks("!attack", "has paused your duel")
    await rule(f"resume {moth.name}", "resumed duel #1")
    await rule("extend 1 10m", "added 10m")
    await rule(f"forfeit {razor.name}", f"{razor.name} forfeits duel #1")
    assert await razor.rp() == 15_000 - 210
    await rule("void 1", "voided duel #1")
    await rule(f"rp {razor.name} +500 a prize", r"by \+500, to 15,500")
    await Duel.begin(moth, razor)
    await rule("abort 2", "aborted duel #2")
    await moth.hears("aborted, with no result")

    await rule(f"ban {moth.name} 1d rude", "from the games for 1d")
    await moth.asks("challenge", "is banned", private=True)
    await rule(f"unban {moth.name}", "lifted the ban")
    await rule("close", "closed the arena")
    await moth.asks("!challenge", "closed to new duels")
    await rule("open", "opened the arena")
    await rule("set turn 5m", "set turn to 5m")
    await rule("log", f"ago: {operator.name} set turn to 5m")

    await rule(f"mute {moth.name} 1h", "muted .* for 1h")
    await moth.asks("!avatar a toad", "you are muted")
    await rule(f"unmute {moth.name}", "unmuted")
    await rule("redact 1", "removed the players' own words")
    await rule("rename Phantom Wraith", "handle to Wraith")
    await jinx.asks("!rep", "^Wraith: ")
    await rule("unlock Wraith", "choose a handle again")
    await rule("demo", "started a demo")
    await rule("demo stop", "stopped the demo")

    await rule("tourney open roundrobin", "opened round robin")
    for player in (moth, razor):
        await rule(f"tourney add {player.name}", "entered .* in the tournament")
    await rule(f"tourney add {operator.name}", "entered .* in the tournament")
    await rule(f"tourney replace {operator.name} Wraith", "Wraith")
    await rule("tourney name Cup", "Cup")
    await rule("tourney start", "started")
    await rule("tourney pause", "paused")
    await rule("tourney resume", "resumed")
    await rule(f"tourney advance {moth.name}", "their tournament match")
    await rule(f"tourney correct Wraith beat {moth.name}", "corrected a result")
    await rule(f"tourney drop {moth.name}", "dropped")
    await rule("tourney cancel", "cancelled")
    await rule("tourney open swiss", "opened Swiss")
    await rule("tourney rounds 2", "rounds: 2")
    await rule("tourney final", "with a final")
    await rule("tourney cancel", "cancelled Swiss")
    await rule("tourney open melee", "opened melee")
    await rule("tourney extend 5m", "has 25m to run")
    await rule("tourney end", "hasn't started")
    used.add("ref bans")
    await operator.asks("ref bans", "(?i)nobody|no bans|none", private=True)
    for words in ("season Two", "merge a b", "unmerge a"):
        await rule(words, "for this arena's admins")
    return used


async def assert_refused(player, names=("ref abort", "ref rename", "ref tourney start")):
    for name in names:
        askers = rf"^(\w+, )*{player.name}(, \w+)*"  # the same answer is said once for several
        await player.asks(f"!{name} 1", f"{askers}: That's for (the operators|this arena's)")


@pytest.mark.parametrize("rank", ["channel op", "moderator", "creator"])
async def test_an_operator_can_use_every_command(scene, ngircd, synapse, rank):
    scene.add_irc(ngircd)
    (op,) = await scene.on_irc("Op")
    creator, moderator = await scene.add_matrix(synapse, "creator", "mod", room_version="12")
    await creator.client.set_power(scene.alias, moderator.client.id, 50)
    operator = {"channel op": op, "moderator": moderator, "creator": creator}[rank]
    bot = await scene.start()
    assert await rule_on_everything(scene, operator) == EVERY_COMMAND
    assert len(bot.entries('"Operator"')) == len(operator.heard_apart(r"^(\S+: )?Operator "))


async def test_an_admin_needs_no_rank_and_can_start_a_season(scene, synapse):
    _, admin = await scene.add_matrix(synapse, "creator", "admin")
    await scene.start(admins=[f"home/{admin.client.id}"])
    await admin.asks(f"!ref rp {admin.name} +500 a test", "to 15,500")
    await admin.asks("!ref season Two", "!confirm")
    await admin.asks("!confirm", "Season Two begins")
    assert await admin.rp() == 15_000


async def test_members_former_operators_and_those_of_other_arenas_cannot(scene, ngircd, synapse):
    scene.add_irc(ngircd)
    op, former_op, moth, razor = await scene.on_irc("Op", "Former", "Moth", "Razor")
    creator, former_mod, member = await scene.add_matrix(synapse, "creator", "former", "member")
    elsewhere = unique("#elsewhere")
    (outsider,) = await scene.on_irc("Outsider", channel=elsewhere)
    config = scene.config(clocks={"turn": "1h"})
    config["arenas"]["other"] = {"rooms": [f"net/{elsewhere}"]}
    bot = await scene.prepare(config).start()
    duel = await Duel.begin(moth, razor)

    for mode, level, answer in [("+o", 50, "Duels: #1"), ("-o", None, "for the operators")]:
        op.client.send(f"MODE {scene.channel} {mode} {former_op.name}")
        await op.client.sync()
        await former_op.asks("!ref list", answer)
        await creator.client.set_power(scene.alias, former_mod.client.id, level)
        await former_mod.asks("!ref list", answer)

    await outsider.asks("!ref list", "Duels: none")
    await outsider.client.join(scene.channel)
    for words in ("abort 1", "pause 1", f"forfeit {moth.name}", "void 1"):
        await outsider.asks(f"!ref {words}", "no live duel|no duel #1|don't know anyone")
    outsider.room = scene.channel
    await asyncio.gather(*map(assert_refused, [former_op, outsider, former_mod]))
    await asyncio.gather(*(assert_refused(each, EVERY_COMMAND) for each in (moth, member)))
    await outsider.asks("ref abort 1", "for the operators", private=True)

    assert not bot.entries('"Operator"')
    await duel.fight()


async def test_a_paused_clock_stands_still_across_a_restart(scene, ngircd):
    scene.add_irc(ngircd)
    op, moth, razor = await scene.on_irc("Op", "Moth", "Razor")
    bot = await scene.start()
    duel = await Duel.begin(moth, razor)
    asked = time.monotonic()
    before = await op.asks("!ref extend 1 10m", r"you're up \((\w+)\)")
    await op.asks("!ref pause 1", "paused duel #1")
    ran_for = time.monotonic() - asked

    await bot.restart()
    await asyncio.sleep(2)  # for a running clock to show it, past the rounding
    await moth.asks("!attack", "has paused your duel")
    after = await op.asks("!ref resume 1", r"you're up \((\w+)\)")
    assert -1 <= parse_duration(before[1]) - parse_duration(after[1]) <= ran_for + 1
    assert not op.heard("is back on")
    await duel.fight()


async def play_tournament(scene, kind, count):
    """The decker who entered earlier wins each match. Return them all, and the matches."""
    op, *entrants = await scene.on_irc("Op", *["Ash", "Byte", "Coil", "Dusk", "Echo"][:count])
    named = {player.name: player for player in entrants}
    bot = await scene.start()
    await op.asks(f"!ref tourney open {kind}", "opened")
    for player in entrants:
        await player.asks("!tourney join", f"{player.name} enters")
    await op.say("!ref tourney start")

    played = []
    call = r"(?:(?:Round \d|[Ff]inal):|·) (\w+) against (\w+)"
    while True:
        await op.asks("!rep", ", budget")  # by its answer, all that was due has been said
        calls = [pair for line in op.heard(call) for pair in re.findall(call, line)]
        pair = next((pair for pair in calls if pair not in played), None)
        if pair is None:
            return op, entrants, played
        played.append(pair)
        duel = await Duel.paired(*map(named.get, pair))
        await duel.bid()
        if len(played) in (2, 3):
            await (bot.kill() if len(played) == 2 else bot.stop())
            await bot.start()
            await duel.resumed()
        await duel.lost_by(named[max(pair)])


async def test_a_knockout_of_five_survives_restarts(scene, ngircd):
    scene.add_irc(ngircd)
    op, entrants, played = await play_tournament(scene, "knockout", 5)
    assert sorted(max(pair) for pair in played) == [player.name for player in entrants[1:]]
    (crowning,) = op.heard("is the champion")
    assert entrants[0].name in crowning
    await op.asks("!ref tourney cancel", "No tournament is on")


async def test_a_round_robin_of_four_survives_restarts(scene, ngircd):
    scene.add_irc(ngircd)
    op, entrants, played = await play_tournament(scene, "roundrobin", 4)
    assert len({frozenset(pair) for pair in played}) == len(played) == 6
    table = re.findall(r"(\w+) \S+ pts \((\d)W", op.heard("Standings")[-1])
    assert table == [(player.name, wins) for player, wins in zip(entrants, "3210", strict=True)]
    assert op.heard("is the champion")
