"""Every limit, at its edge and far past it, in a process whose memory is capped."""

import asyncio
import io
import json
import resource
from pathlib import Path

import aiohttp

from benchmarks.figures import CHECKOUT
from benchmarks.soak.stage import on_ngircd
from benchmarks.soak.trial import CAP, CAP_MIB, CONFIG, MIB, Trial
from tests.servers.needs import free_port

_ALIAS_BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
_RECORD = (CHECKOUT / "tests/records/valid.jsonl").read_text().partition("\n")[0]
# As many values as fit the limit: each costs far more to hold than to write.
WIDE_YAML = f"x: [{'a,' * (MIB // 2 - 100)}]"
WIDE_RECORD = _RECORD.replace('"log":[', '"log":[' + "{}," * (MIB // 3 - 1000))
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


async def run(folder: Path) -> str:
    trial = Trial(folder)
    for part in (
        _in_chat,
        _in_dice,
        _of_a_decker,
        _at_a_table,
        _in_files,
        _in_tales,
        _in_campaigns,
    ):
        await asyncio.to_thread(part, trial)
    await _commands_per_minute(folder / "throttle")
    await _records_sent_to_the_site(folder / "site")
    slowest = max(trial.seconds, key=trial.seconds.__getitem__)
    return f"under {CAP_MIB} MiB; the slowest, {slowest}, took {trial.seconds[slowest]:.1f} s"


def _in_chat(trial: Trial) -> None:
    commands = [f"!rep {'x' * (size - 5)}" for size in (1000, 1001, 10 * MIB)]
    trial.chat("command", "\n".join(commands), "don't know anyone", "over 1,000", "over 1,000")
    trial.chat("handle", f"!handle {'h' * 24}\n!handle {'h' * 25}", "now known", "at most 24")
    typed = "".join(f"\n/as p{number}\n!tourney join" for number in range(65))
    trial.chat("entrants", f"!ref tourney open roundrobin{typed}", "Entrants: 64", "is full")
    trial.chat("flourish", f"{_DUEL}!jackout {'f' * 900}", "Check the dice")
    record = json.loads(trial.run("export", "export", "--data", str(trial.folder / "flourish")))
    assert len(record["log"][-1]["says"]) == 200, "the flourish was not cut to 200"


def _in_dice(trial: Trial) -> None:
    rolls = {
        "100d1000": "100d1000",
        "101d6": "100 dice",
        "1d1001": "1,000 sides",
        f"{'9' * 900}d6": "100 dice",
        f"1d{'9' * 900}": "1,000 sides",
        "100d1000!>=2": "more than 100 dice",
        "100d1000!!>=2": "more than 100 dice",
        "100d1000rr<=999": "more than 100 dice",
        "d6!>=1": "never stop",
        "20x 5d6": "rolls",
        "21x d6": "to 20 rolls",
        "20x 6d6": "100 dice",
        "+".join(["d6"] * 40): "rolls",
        "+".join(["d6"] * 300): "40 terms",
        "*".join(["d1000", *["1000"] * 39]): "more than I can count",
        f"{'(' * 8}d6{')' * 8}": "rolls",
        f"{'(' * 490}d6{')' * 490}": "8 deep",
    }
    trial.chat("dice", "\n".join(f"!roll {roll}" for roll in rolls), *rolls.values())


def _of_a_decker(trial: Trial) -> None:
    typed = [f"!avatar {'a ' + 'x' * size}" for size in (38, 39, 900)]
    typed += [f"!signature {'x' * size}" for size in (30, 31, 900)]
    answers = "From the next duel", "too long", "too long"
    trial.chat("avatar", "\n".join(typed), *answers * 2)
    crowd = "".join(f"/as p{number}\n!avatar a cat\n" for number in range(101)) + "/as al\n"
    typed = [f"!challenge p{number} slow" for number in range(11)]
    trial.chat("slow-duels", crowd + "\n".join(typed), "challenges p9", "has 10 slow duels")
    typed = [f"!block p{number}" for number in range(101)]
    trial.chat("blocks", crowd + "\n".join(typed), "p99 can't challenge", "at most 100")
    typed = [f"/as p{number}\n!practice easy" for number in range(3 + 201)]
    trial.chat("queue", "\n".join(typed), "number 200 in the queue", "so is the queue")
    typed = [f"!ref tourney open swiss {rounds}" for rounds in ("9" * 9, 16, 15)]
    trial.chat("rounds", "\n".join(typed), *["from 1 to 15"] * 2, "rounds: 15", "expect about")


def _at_a_table(trial: Trial) -> None:
    typed = [f"!table close\n!table open checks Game{number}" for number in range(11)]
    trial.chat("campaigns", "\n".join(typed), "at most 10 campaigns")
    typed = ["/as al", "!table open checks Rain", "!npc Goon sport 1", *["!npc copy Goon 12"] * 4]
    typed += [f"!npc copy Goon {count}" for count in (13, 1, 1)]
    typed += [f"!note {'n' * size}" for size in (400, 401)]
    answers = "12 copies", "Goon50", "at most 50", "in the journal", "400 characters"
    trial.chat("table", "\n".join(typed), *answers)


def _in_tales(trial: Trial) -> None:
    def rules(count: int, say: str = "x", when: str = "kill") -> str:
        return "tale:\n lines:\n" + f" - {{on: hit, when: '{when}', say: {say}}}\n" * count

    trial.file("voice-rules-at-limit", rules(2400), "is ok", 0)
    trial.file("voice-rules-over", rules(20_000), "20,000 keys and values", 2)
    trial.file("voice-rule-at-limit", rules(1, "x" * 1000), "is ok", 0)
    trial.file("voice-rule-over", rules(1, "x" * 1001), "at most 1,000", 2)
    trial.file("voice-rule-wide", rules(1, when="kill," * (MIB // 6) + "long"), "is ok", 0)


def _in_campaigns(trial: Trial) -> None:
    """Into the database that `_at_a_table` left."""
    sound, too_large = "campaign: Snow\nkind: checks\ngm: al\n", "larger than 16 MiB"
    journal = f"{sound}journal: |\n night,time,topic,words\n"
    row = f" 1,2030-01-31,note,{'n' * 63}\n"  # so that it is at both limits at once
    trial.file("campaign-at-limit", journal + row * (200_000 - 5), "entries: 199,995", 0)
    trial.file("campaign-over", f"{sound}#".ljust(16 * MIB + 1, "x"), too_large, 2)
    trial.file("campaign-huge", None, too_large, 2)
    trial.file("campaign-aliases", sound + _ALIAS_BOMB, too_large, 2)
    trial.file("campaign-deep", "[" * 16 * MIB, "nested too deeply", 2)
    trial.file("campaign-wide", f"{sound}x: [{'a,' * 7 * MIB}]", "20,000 keys and values", 2)
    trial.file("campaign-cells", f"{journal} {'ab,' * 5 * MIB}", "its line 2", 2)
    trial.file("campaign-lines", journal + "\n" * 15 * MIB, "200,000 lines", 2)


def _in_files(trial: Trial) -> None:
    too_large = "larger than 1 MiB"
    for kind, sound in (("config", CONFIG), ("voice", "extends: plain\n")):
        trial.file(f"{kind}-at-limit", f"{sound}#".ljust(MIB, "x"), "is ok", 0)
        trial.file(f"{kind}-over", f"{sound}#".ljust(MIB + 1, "x"), too_large, 2)
        trial.file(f"{kind}-huge", None, too_large, 2)
        trial.file(f"{kind}-aliases", sound + _ALIAS_BOMB, too_large, 2)
        trial.file(f"{kind}-deep", "[" * MIB, "nested too deeply", 2)
        trial.file(f"{kind}-wide", sound + WIDE_YAML, ", line ", 2)
    trial.file("record-at-limit", _RECORD[:-1].ljust(MIB - 1) + "}", "1 ok", 0)
    trial.file("record-over", _RECORD[:-1].ljust(MIB) + "}", too_large, 1)
    trial.file("record-huge", None, too_large, 1)
    trial.file("record-deep", "[" * MIB, "nested too deeply", 1)
    trial.file("record-wide", WIDE_RECORD, "FAIL", 1)


async def _commands_per_minute(folder: Path) -> None:
    """Both deckers go far over it. Each is told once, and their duel is played to its end."""
    async with on_ngircd(folder) as stage:
        stage.networks["net"]["throttle"] = {"per_second": 1000, "commands_per_minute": 30}
        bot, [match] = stage.cast(), stage.matches
        await stage.begin()
        resource.prlimit(bot.process.pid, resource.RLIMIT_AS, CAP)
        await stage.until(lambda: [] if match.is_fighting else [match])
        for player in match.players:
            for _ in range(2000):
                await player.whisper("help")
        for player in match.players:
            await player.hears("too many commands", private=True)
        await stage.until(lambda: [match] if match.is_fighting else [])
        for player in match.players:
            assert len(player.heard("too many commands", private=True)) == 1


async def _records_sent_to_the_site(folder: Path) -> None:
    """Each alone, and then more of the costliest at once than the site lets wait."""
    bodies = {
        _RECORD[:-1].ljust(MIB - 1) + "}": (200, '"ok":true'),
        _RECORD[:-1].ljust(MIB) + "}": (413, "over 1 MiB"),
        " " * 50 * MIB: (413, "over 1 MiB"),
        "[" * MIB: (200, "nested too deeply"),
        WIDE_RECORD: (200, '"ok":false'),
    }
    async with on_ngircd(folder) as stage, aiohttp.ClientSession() as session:
        # Or each thread would reserve a quarter of the address space, and never use it.
        bot, address = stage.cast(env={"MALLOC_ARENA_MAX": "1"}), f"127.0.0.1:{free_port()}"
        bot.configure(bot.config | {"web": {"listen": address}})
        await stage.begin()
        resource.prlimit(bot.process.pid, resource.RLIMIT_AS, CAP)

        async def post(body: str) -> tuple[int, str]:
            sent = io.BytesIO(body.encode())
            async with session.post(f"http://{address}/api/verify", data=sent) as answer:
                return answer.status, (await answer.text()).replace('": ', '":')

        for body, (status, answer) in bodies.items():
            got = await post(body)
            assert got[0] == status and answer in got[1], (status, answer, got, bot.log[-1500:])
        statuses = {got[0] for got in await asyncio.gather(*map(post, [WIDE_RECORD] * 40))}
        assert statuses <= {200, 408, 503}, (statuses, bot.log[-1500:])
        await stage.finish()
