"""Every limit, at its edge and far past it, in a process whose memory is capped."""

import asyncio
import json
import resource
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.figures import CHECKOUT
from benchmarks.soak.stage import on_ngircd

CAP_MIB = 256
_CAP = (CAP_MIB * 2**20,) * 2
_MIB = 2**20
_CONFIG = """
networks: {net: {type: irc, url: "irc://127.0.0.1:1"}}
arenas: {main: {rooms: ["net/#arena"], voice: street}}
"""
_ALIAS_BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
_RECORD = (CHECKOUT / "tests/records/valid.jsonl").read_text().partition("\n")[0]
# As many values as fit the limit: each costs far more to hold than to write.
WIDE_YAML = f"x: [{'a,' * (_MIB // 2 - 100)}]"
WIDE_RECORD = _RECORD.replace('"log":[', '"log":[' + "{}," * (_MIB // 3 - 1000))
_DUEL = """/as al
!challenge bo
/as bo
!accept
/as al
/msg bid style 40 armor 30
/as bo
/msg bid armor 30 chrome 60 style 35 wires 15
/as al
/msg bid chrome 60 wires 10
"""


class Trial:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.seconds: dict[str, float] = {}

    def run(self, name: str, *arguments: str, stdin: str = "", status: int = 0) -> str:
        began = time.monotonic()
        done = subprocess.run(
            [sys.executable, "-m", "bot", *arguments],
            cwd=CHECKOUT,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=120,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, _CAP),
        )
        self.seconds[name] = time.monotonic() - began
        assert done.returncode == status and "Traceback" not in done.stderr, (name, done.stderr)
        return done.stdout + done.stderr

    def chat(self, name: str, typed: str, *answers: str) -> None:
        """The referee's last messages hold the answers, in order."""
        said = self.run(name, "play", "--data", str(self.folder / name), stdin=typed + "\n")
        lines = [line for line in said.splitlines() if line.startswith("<Netduel>")]
        for answer, line in zip(answers, lines[-len(answers) :], strict=True):
            assert answer in line, f"{name}: wanted {answer!r}, got {line[:300]!r}"

    def file(self, name: str, content: str | None, answer: str, status: int) -> None:
        """The name starts with its kind. No content means a gigabyte of zeros."""
        path = self.folder / f"{name}.yaml"
        with path.open("w") as file:
            file.truncate(2**30) if content is None else file.write(content)
        arguments = ["verify"] if name.startswith("record") else ["check", "--config"]
        if name.startswith("voice"):
            path, voice = self.folder / "voiced.yaml", path
            path.write_text(_CONFIG.replace("street", str(voice)))
        said = self.run(name, *arguments, str(path), status=status)
        assert answer in said, f"{name}: wanted {answer!r}, got {said[:300]!r}"


async def run(folder: Path) -> str:
    trial = Trial(folder)
    await asyncio.to_thread(_in_chat, trial)
    await asyncio.to_thread(_in_files, trial)
    await _commands_per_minute(folder)
    slowest = max(trial.seconds, key=trial.seconds.__getitem__)
    return f"under {CAP_MIB} MiB; the slowest, {slowest}, took {trial.seconds[slowest]:.1f} s"


def _in_chat(trial: Trial) -> None:
    commands = [f"!rep {'x' * (size - 5)}" for size in (1000, 1001, 10 * _MIB)]
    trial.chat("command", "\n".join(commands), "don't know anyone", "over 1,000", "over 1,000")
    trial.chat("handle", f"!handle {'h' * 24}\n!handle {'h' * 25}", "now known", "at most 24")
    rolls = ["100d1000", "101d6", "1d1001", f"{'9' * 900}d6", f"1d{'9' * 900}"]
    typed = "\n!roll ".join(["!table open checks", *rolls])
    trial.chat("dice", typed, "100d1000", "100", "1,000", *["can't read"] * 2)
    typed = "".join(f"\n/as p{number}\n!tourney join" for number in range(65))
    trial.chat("entrants", f"!ref tourney open roundrobin{typed}", "Entrants: 64", "is full")
    trial.chat("flourish", f"{_DUEL}!jackout {'f' * 900}", "dice secret")
    record = json.loads(trial.run("export", "export", "--data", str(trial.folder / "flourish")))
    assert len(record["log"][-1]["says"]) == 200, "the flourish was not cut to 200"


def _in_files(trial: Trial) -> None:
    too_large = "larger than 1 MiB"
    for kind, sound in (("config", _CONFIG), ("voice", "extends: plain\n")):
        trial.file(f"{kind}-at-limit", f"{sound}#".ljust(_MIB, "x"), "is ok", 0)
        trial.file(f"{kind}-over", f"{sound}#".ljust(_MIB + 1, "x"), too_large, 2)
        trial.file(f"{kind}-huge", None, too_large, 2)
        trial.file(f"{kind}-aliases", sound + _ALIAS_BOMB, too_large, 2)
        trial.file(f"{kind}-deep", "[" * _MIB, "nested too deeply", 2)
        trial.file(f"{kind}-wide", sound + WIDE_YAML, ", line ", 2)
    trial.file("record-at-limit", _RECORD[:-1].ljust(_MIB - 1) + "}", "1 ok", 0)
    trial.file("record-over", _RECORD[:-1].ljust(_MIB) + "}", too_large, 1)
    trial.file("record-huge", None, too_large, 1)
    trial.file("record-deep", "[" * _MIB, "nested too deeply", 1)
    trial.file("record-wide", WIDE_RECORD, "FAIL", 1)


async def _commands_per_minute(folder: Path) -> None:
    """Both deckers go far over it. Each is told once, and their duel is played to its end."""
    async with on_ngircd(folder) as stage:
        stage.networks["net"]["throttle"] = {"per_second": 1000, "commands_per_minute": 30}
        bot, [match] = stage.cast(), stage.matches
        await stage.begin()
        resource.prlimit(bot.process.pid, resource.RLIMIT_AS, _CAP)
        await stage.until(lambda: [] if match.is_fighting else [match])
        for player in match.players:
            for _ in range(2000):
                await player.whisper("help")
        for player in match.players:
            await player.hears("too many commands", private=True)
        await stage.until(lambda: [match] if match.is_fighting else [])
        for player in match.players:
            assert len(player.heard("too many commands", private=True)) == 1
