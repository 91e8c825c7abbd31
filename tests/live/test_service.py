"""Running the service: checks, signals and backups."""

import asyncio
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bot.config.model import Config
from bot.errors import UserError
from bot.service.connect_check import try_networks
from tests.adapters.irc_stage import unique
from tests.clients.irc import IrcClient
from tests.live.duelling import Duel


async def test_check_connect_tries_each_login_and_room(scene, inspircd, synapse):
    owner = await IrcClient.connect(inspircd, scene.nick)
    await owner.register("swordfish")
    await owner.quit()
    scene.add_irc(inspircd, sasl={"account": scene.nick, "password": "swordfish"})
    (moth,) = await scene.add_matrix(synapse, "moth")
    bot = scene.prepare(scene.config())
    good = await bot.command("check", "--connect")
    assert good.returncode == 0, good
    for place in ["net", "home", *scene.rooms]:
        assert f"\n{place}: ok" in good.stdout

    await scene.on_matrix("recluse", public=False)
    bot.configure(scene.config())
    scene.networks["net"]["sasl"]["password"] = scene.networks["home"]["password"] = "not-this"
    checks = [each.command("check", "--connect") for each in (bot, scene.prepare(scene.config()))]
    locked_out, bad = await asyncio.gather(*checks)
    assert (locked_out.returncode, bad.returncode) == (1, 1)
    assert f"{scene.rooms[-1]}: FAIL: cannot join" in locked_out.stdout
    assert "net: FAIL: SASL" in bad.stdout and "home: FAIL: login refused" in bad.stdout
    assert "not-this" not in bad.stdout + bad.stderr

    await moth.say("!challenge")
    await bot.start(wait=False)
    await bot.logged("(?=.*room down).*cannot join.*invite the bot")
    await moth.asks("help", "!challenge", private=True)
    assert await moth.rp() == 15_000
    assert len(moth.heard()) == 1
    assert len(synapse.devices(scene.account.id)) == 2  # one came with the account


async def test_sighup_takes_a_good_config_and_voice_and_refuses_wrong_ones(scene, ngircd):
    scene.add_irc(ngircd)
    moth, razor = await scene.on_irc("Moth", "Razor")
    (jinx,) = await scene.on_irc("Jinx", channel=unique("#annex"))
    bot = await scene.start()
    duel = await Duel.begin(moth, razor)

    voice = bot.folder / "ours.yaml"
    voice.write_text('status: {none: "All quiet."}')
    scene.rooms.append(f"net/{jinx.room}")
    assert "Reloaded" in await bot.reload(scene.config(voice="ours.yaml"))
    await bot.logged("room up")
    await jinx.asks("!status", "All quiet")

    refusal = await bot.reload(scene.config(vioce="plain"))
    assert "refused" in refusal and "vioce" in refusal
    voice.write_text("status: {none: []}")
    refusal = await bot.reload(scene.config(voice="ours.yaml"))
    assert "refused" in refusal and "status.none" in refusal
    await jinx.asks("!status", "All quiet")

    voice.write_text('status: {none: "Nothing stirs."}')
    assert "Reloaded" in await bot.reload()
    await jinx.asks("!status", "Nothing stirs")
    await duel.fight()
    assert len(bot.entries("logged in")) == 1


async def test_sigterm_does_not_wait_for_a_backlog_and_loses_none_of_it(scene, ngircd):
    scene.add_irc(ngircd, throttle={"per_second": 0.5, "burst": 10, "commands_per_minute": 100})
    op, moth = await scene.on_irc("Op", "Moth")
    bot = await scene.start()
    for number in range(60):
        await op.say(f"!ref rp {moth.name} +1 {'long ' * 36}prize {number}")  # a line each
    await bot.logged('"entry": 60,')

    asked = time.monotonic()
    assert await bot.stop() == 0
    assert time.monotonic() - asked < 10  # the promise of 5 s, with room for a loaded machine
    await op.client.expect(f":{scene.nick}!.* QUIT ")
    assert len(op.heard("prize")) < 30

    scene.networks["net"]["throttle"] = False
    bot.configure(scene.config())
    await bot.start()
    await op.hears("prize 59")
    prizes = [line.rpartition("prize ")[2] for line in op.heard("prize")]
    assert prizes == [f"{number})." for number in range(60)]


async def test_a_backup_taken_during_play_is_restored(scene, synapse):
    moth, razor = await scene.add_matrix(synapse, "moth", "razor")
    bot = await scene.start()
    await (await Duel.begin(moth, razor)).fight()
    rp, finished = (await moth.rp(), await razor.rp()), await bot.export()
    live = await Duel.begin(razor, moth)
    backup = scene.folder / "backup.db"
    assert (await bot.command("backup", backup)).returncode == 0
    await live.lost_by(moth)
    await bot.kill()

    async def identity():
        keys = await moth.client.api("POST", "/keys/query", {"device_keys": {moth.bot: []}})
        return keys["master_keys"][moth.bot]["keys"]

    before = await identity()
    restored = scene.prepare(bot.config)
    restored.data.mkdir()
    shutil.copy(backup, restored.data / "netduel.db")
    await restored.start()
    await moth.hears("restored from a backup")
    await moth.hears("aborted, with no result")
    assert (await moth.rp(), await razor.rp()) == rp
    kept, aborted = await restored.export()
    assert ([kept], aborted["result"]["end"]) == (finished, "aborted")

    await (await Duel.begin(moth, razor)).fight()
    assert all(each.encrypted for each in moth.client.messages if "your budget" in each.body)
    old, new = (each.entries("logged in")[0]["device"] for each in (bot, restored))
    assert old != new
    assert await identity() == before


async def test_a_reload_during_the_start_is_safe_and_systemd_is_told_of_the_start(scene, ngircd):
    scene.add_irc(ngircd)
    await scene.on_irc("Moth")
    bot = scene.prepare(scene.config())
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        name = unique("netduel")
        manager.bind(f"\0{name}")
        manager.settimeout(60)
        bot._env["NOTIFY_SOCKET"] = f"@{name}"
        await bot.start(wait=False)
        status = Path(f"/proc/{bot.process.pid}/status")
        while not re.search(r"SigBlk:\s+0+1$", status.read_text(), re.M):
            assert "room up" not in bot.log
            await asyncio.sleep(0.002)
        bot.process.send_signal(signal.SIGHUP)
        assert await asyncio.to_thread(manager.recv, 100) == b"READY=1"
    await bot.logged("Reloaded")


async def test_a_check_keeps_out_of_another_users_data(tmp_path, monkeypatch):
    home = {"type": "matrix", "url": "http://127.0.0.1:1", "user": "@a:localhost", "password": "x"}
    arenas = {"main": {"rooms": ["home/#a:localhost"]}}
    config = Config.model_validate({"networks": {"home": home}, "arenas": arenas})
    monkeypatch.setattr("os.geteuid", lambda: tmp_path.stat().st_uid + 1)
    with pytest.raises(UserError, match="belongs to another user"):
        await try_networks(config, tmp_path, print)
    assert not list(tmp_path.iterdir())


def test_with_no_fcntl_as_on_windows_there_is_one_line(tmp_path):
    code = "import sys; sys.modules['fcntl'] = None; from bot.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", code, "play", "--data", tmp_path], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n"), "WSL" in done.stderr) == (2, 1, True)
