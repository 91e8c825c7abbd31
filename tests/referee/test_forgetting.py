"""Nobody else can undo a `!forget`, it leaves nothing in any file, and it sheds no block or ban."""

import pytest
from structlog.testing import capture_logs

from bot.store import database
from tests.referee.club import guest

DAY = 86_400


async def forget(player):
    await player.msg("!forget")
    assert (await player.msg("!confirm")).has("forget.done")


def files_with(club, *words):
    found = {path.name: path.read_bytes().lower() for path in club.data.iterdir()}
    return {(name, word) for name in found for word in words if word.encode() in found[name]}


@pytest.fixture
async def vex(club, moth):
    vex = club.join("Vexillum")
    await club.beat(vex, moth)
    await forget(vex)
    return vex


NAMING = [
    "challenge vexillum",
    "challenge vexillum slow",
    "block vexillum",
    "unblock vexillum",
    "rep vexillum",
    "history vexillum",
    "table gm vexillum",
    "give vexillum style",
    "call vexillum climb vs 5",
    "ref rp vexillum +5 why not",
    "ref rename vexillum Back",
    "ref redact vexillum",
    "ref match vexillum moth",
    "ref merge vexillum moth",
    "ref tourney add vexillum",
    "ref ban vexillum",
    "ref mute vexillum",
]


@pytest.mark.parametrize("command", NAMING)
async def test_no_command_of_anyone_else_brings_them_back(club, vex, boss, command):
    await boss.say("!table open checks")
    await boss.say("!ref tourney open swiss")
    await boss.say(f"!{command}")
    await boss.say("!confirm")
    assert vex.decker is None
    assert "vexillum" not in "".join(club.store.db.iterdump()).lower()


async def test_their_own_command_does(club, vex):
    await vex.say("!challenge anyone")
    assert (vex.decker.handle, vex.rp) == ("Vexillum", 16_400)


async def test_a_ban_on_someone_forgotten_outlasts_the_day(club, vex, op):
    await op.say("!ref ban vexillum")
    await club.wait(2 * DAY)
    assert (await vex.say("!challenge anyone")).has("decker.banned")
    assert (await op.say("!ref unban vexillum")).has("ref.unbanned")
    assert (await vex.say("!challenge anyone")).has("challenge.open")


async def test_within_seconds_no_file_and_no_log_holds_their_name_or_words(club, moth, op):
    troll = club.join(guest("Zanzibar", "quux@faraway.example"), op=True)
    with capture_logs() as logs:
        await troll.say("!handle Xerxes")
        await troll.say("!avatar a quixotic toad")
        await club.beat(moth, troll)
        await troll.say("!handle Yggdrasil")
        await club.fight(troll, moth)
        await troll.say("!trick mellifluous words")
        await moth.say("!trick take that, zanzibar! XERXES or yggdrasil, all one to me")
        await troll.say("!jackout")
        await troll.say("!ref close")
        await op.say("!ref rp yggdrasil +5 Yggdrasil earned it")
        secrets = "zanzibar", "xerxes", "yggdrasil", "quixotic", "mellifluous", "faraway"
        assert len(files_with(club, *secrets)) >= len(secrets)
        await forget(troll)
        await club.wait(5)
    assert files_with(club, *secrets) == set()
    assert not [word for word in secrets if word in str(logs).lower()]
    assert "take that, Forgotten:" in await moth.msg("replay 2")


@pytest.mark.parametrize("is_large", [False, True])
async def test_the_file_is_rebuilt_at_once_or_if_large_at_the_next_start(club, razor, is_large):
    def free_pages():
        return club.store.db.execute("PRAGMA freelist_count").fetchone()[0]

    await razor.say("!avatar a toad")
    club.store.db.execute("CREATE TABLE padding AS SELECT zeroblob(?)", (9**7 * (1 + is_large),))
    club.store.db.execute("DROP TABLE padding")
    await forget(razor)
    await club.wait(5)
    assert bool(free_pages()) == is_large
    await club.restart()
    assert not free_pages()


async def test_a_reader_only_delays_that(club, razor):
    await razor.say("!avatar a quixotic toad")
    with database.reader(club.data) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM personas").fetchall()
        await forget(razor)
        await club.wait(5)
        assert files_with(club, "quixotic")
    await club.wait(5)
    assert files_with(club, "quixotic") == set()


@pytest.mark.parametrize("wait", [0, 2 * DAY])
async def test_a_block_outlasts_the_forgetting_and_can_be_lifted(club, razor, moth, wait):
    await moth.msg("!block razor")
    await forget(razor)
    await club.wait(wait)
    await razor.say("!handle Fresh")
    assert (await razor.say("!challenge moth")).has("challenge.unwanted")
    assert (await moth.msg("!unblock razor")).has("block.removed")
    assert (await moth.msg("!block")).has("block.none")
    assert (await razor.say("!challenge moth")).has("challenge.direct")


@pytest.mark.parametrize("name", ["razor", "forgotten:2"])
async def test_a_block_on_someone_who_is_still_forgotten_can_be_lifted(club, razor, moth, name):
    await moth.msg("!block razor")
    await forget(razor)
    await club.wait(2 * DAY)
    assert (await moth.msg(f"!unblock {name}")).has("block.removed")
    assert club.store.db.execute("SELECT * FROM lately_forgotten").fetchall() == []


async def test_a_blocked_guest_does_not_come_back_under_another_nick(club, moth):
    pest = club.join(guest("Pest", "pest@home"))
    await moth.msg("!block pest")
    await forget(pest)
    again = club.join(guest("Angel", "pest@home"))
    assert (await again.say("!challenge moth")).has("challenge.unwanted")
