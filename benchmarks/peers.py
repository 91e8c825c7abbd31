"""Netduel, Sopel and Limnoria, each in its own environment on the same interpreter.

The peers get the least plugin that can roll a die, with their flood limits off.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent
from typing import Any

from benchmarks import load
from benchmarks.figures import CHECKOUT, TOOLS
from benchmarks.load import BOT, HOST

# Sopel refuses to run as root, and root's own interpreter may be closed to other users.
_AS_ROOT = os.getuid() == 0
_PYTHON = "/usr/bin/python3" if _AS_ROOT else sys.executable

Arguments = list[str | Path]


@dataclass(frozen=True)
class Contender:
    name: str
    requirement: tuple[str, ...]
    prepare: Callable[[Path, int, Sequence[str]], Arguments]
    command: str = "!roll d6"
    marker: str = "rolled d6 "

    @contextmanager
    def running(self, home: Path, port: int, channels: Sequence[str]) -> Iterator[int]:
        """Yield its process id."""
        home.mkdir()
        program, *arguments = self.prepare(home, port, channels)
        command = [self._install() / "bin" / program, *arguments]
        identity: dict[str, Any] = {}
        if _AS_ROOT:
            identity = {"user": "nobody", "group": "nogroup", "extra_groups": []}
            for path in (home, *home.rglob("*")):
                shutil.chown(path, "nobody")
        env = {"HOME": str(home), "PATH": os.defpath, "LANG": "C.UTF-8"}
        with (home / "output.log").open("wb") as log:
            child = subprocess.Popen(
                command,
                cwd=home,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **identity,
            )
        try:
            yield child.pid
        except Exception:
            print(f"{self.name} said:\n{(home / 'output.log').read_text()[-1500:]}")
            raise
        finally:
            child.kill()
            child.wait()

    def _install(self) -> Path:
        venv = TOOLS / "peers" / self.name.lower()
        if not (venv / "installed").exists():
            print(f"Installing {self.name} into {venv}", flush=True)
            subprocess.run([_PYTHON, "-m", "venv", venv], check=True)
            pip = [venv / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check"]
            subprocess.run([*map(str, pip), *self.requirement], cwd=CHECKOUT, check=True)
            (venv / "installed").touch()
        return venv


def _write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip())
    return path


def _netduel(home: Path, port: int, channels: Sequence[str]) -> Arguments:
    config = _write(home / "netduel.yaml", json.dumps(load.config(port, channels)))
    return ["netduel", "run", "--config", config, "--data", home / "data"]


def _sopel(home: Path, port: int, channels: Sequence[str]) -> Arguments:
    plugin = """
        import random
        from sopel import plugin

        @plugin.command("roll")
        def roll(bot, trigger):
            bot.say(f"rolled {trigger.group(2)} {random.randint(1, 6)}")
        """
    listed = "".join(f'\n            "{name}"' for name in channels)
    config = f"""
        [core]
        nick = {BOT}
        owner = nobody
        host = {HOST}
        port = {port}
        use_ssl = false
        prefix = !
        homedir = {home}
        enable = bench
        logging_level = WARNING
        flood_max_wait = 0
        flood_burst_lines = 100000000
        antiloop_threshold = 0
        channels ={listed}
        """
    _write(home / "plugins" / "bench.py", plugin)
    return ["sopel", "start", "-c", _write(home / "bench.cfg", config)]


def _limnoria(home: Path, port: int, channels: Sequence[str]) -> Arguments:
    plugin = '''
        import random
        from supybot import callbacks, conf
        from supybot.commands import wrap

        conf.registerPlugin("Bench")

        class Bench(callbacks.Plugin):
            """Rolls a die."""

            @wrap(["something"])
            def roll(self, irc, msg, args, die):
                """<die>"""
                irc.reply(f"rolled {die} {random.randint(1, 6)}", prefixNick=False)

        Class = Bench
        '''
    config = f"""
        supybot.nick: {BOT}
        supybot.ident: bench
        supybot.networks: bench
        supybot.networks.bench.servers: {HOST}:{port}
        supybot.networks.bench.ssl: False
        supybot.networks.bench.channels: {" ".join(channels)}
        supybot.reply.whenAddressedBy.chars: !
        supybot.directories.plugins: {home}/plugins
        supybot.plugins.Bench: True
        supybot.protocols.irc.throttleTime: 0
        supybot.abuse.flood.command: False
        supybot.abuse.flood.command.invalid: False
        supybot.log.level: WARNING
        supybot.log.stdout.level: WARNING
        """
    _write(home / "plugins" / "Bench" / "__init__.py", plugin)
    return ["supybot", _write(home / "bench.conf", config)]


NETDUEL = Contender(
    "Netduel", ("-c", "constraints.txt", "-e", "."), _netduel, load.TURN, load.TURN_TOLD
)
PEERS = (
    Contender("Sopel", ("sopel==8.0.4",), _sopel),
    Contender("Limnoria", ("limnoria==2026.10.4",), _limnoria),
)
