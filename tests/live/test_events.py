from tests.live.duelling import Duel


async def test_a_swiss_is_run_and_put_right_from_both_networks(scene, ngircd, synapse):
    scene.add_irc(ngircd)
    op, ash = await scene.on_irc("Op", "Ash")
    mod, byte = await scene.add_matrix(synapse, "mod", "byte")
    bot = await scene.start()
    await mod.asks("!ref tourney open swiss 1: Night Cup", "opened “Night Cup”")
    for player in (ash, byte):
        await player.asks("!tourney join", "enters the tournament")
        await player.asks("!ref tourney pause", "for the operators")
    await op.asks("!ref tourney start", "Round 1 of 1")
    await mod.asks("!ref tourney pause", "paused")
    await op.hears("paused")
    await byte.asks("!tourney", "once an operator resumes")
    await op.asks("!ref tourney resume", "Round 1 of 1")
    duel = await Duel.paired(ash, byte)
    await duel.bid()
    await ash.say("!jackout")
    await op.hears(f"{byte.name} is the champion")
    await mod.say(f"!ref tourney correct {ash.name} beat {byte.name} lag")
    for operator in (op, mod):
        await operator.hears(f"{ash.name} is the champion")
    await op.asks("!ref log", "corrected a result")
    standings = await bot.command("export", "--tournament", "1")
    assert standings.stdout.splitlines()[1] == f'1,"{ash.name}",1,1,0,0,0,2,0,"champion"'
