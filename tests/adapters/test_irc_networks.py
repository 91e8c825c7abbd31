"""The large networks' manners: logins, capabilities, forwards, hidden members and netsplits."""

import pytest
import structlog.testing

from adapters.events import (
    Arrived,
    CaughtUp,
    Changed,
    Left,
    LinkDown,
    Position,
    PrivateBlocked,
    RoomDown,
    RoomUp,
    Said,
)
from adapters.interface import ToPerson
from adapters.irc.adapter import IrcAdapter
from adapters.irc.protocol.lines import parse
from adapters.irc.settings import Login
from adapters.text import Span
from tests.adapters.irc_stage import IrcStage, unique
from tests.adapters.stage import Recorder, running, until
from tests.adapters.test_irc_lines import Script
from tests.adapters.test_irc_login import failure
from tests.servers.inspircd import Inspircd
from tests.servers.relay import Relay, Service

SERVICES = {
    "OFTC": {
        "address": "NickServ",
        "request": "IDENTIFY hunter2 referee",
        "acceptance": "You are successfully identified as \x02referee\x02.",
        "refusal": "Identify failed as referee.  You may have entered an incorrect password.",
    },
    "UnderNet": {
        "address": "X@channels.undernet.org",
        "request": "LOGIN referee hunter2",
        "acceptance": "AUTHENTICATION SUCCESSFUL as referee",
        "refusal": "AUTHENTICATION FAILED as referee",
    },
    "QuakeNet": {
        "address": "Q@CServe.quakenet.org",
        "request": "AUTH referee hunter2",
        "acceptance": "You are now logged in as referee.",
        "refusal": "Username or password incorrect.",
    },
    "ErgoTest": {
        "address": "NickServ",
        "request": "IDENTIFY referee hunter2",
        "acceptance": ":{me}!u@h ACCOUNT referee",
        "refusal": "Authentication failed: Invalid account credentials",
    },
}


@pytest.fixture(scope="module")
def modular():
    with Inspircd(more=["auditorium", "banredirect", "botmode"]) as server:
        yield server


@pytest.mark.parametrize("network", SERVICES)
async def test_each_networks_own_service_logs_the_bot_in(ngircd, network):
    traits = {"tokens": f"NETWORK={network}", **SERVICES[network]}
    async with Service(ngircd, **traits) as relay, IrcStage(ngircd) as stage:
        await stage.start(port=relay.port, nickserv=Login("referee", "hunter2"))
        assert not stage.events.of(LinkDown)
    async with Service(ngircd, **traits) as relay:
        reason = await failure(ngircd, port=relay.port, sasl=Login("referee", "wrong"))
        assert "refused the login as referee" in reason


async def test_on_connect_lines_come_before_the_join_and_are_not_logged(ngircd):
    with structlog.testing.capture_logs() as logs:
        async with Relay(ngircd) as relay, IrcStage(ngircd) as stage:
            lines = ("PRIVMSG AuthServ :AUTH hunter2", "MODE {nick} +i")
            await stage.start(port=relay.port, on_connect=lines)
            nick = stage.adapter.own_name
    expected = [lines[0], f"MODE {nick} +i", f"JOIN {stage.room}"]
    assert relay.wrote("^(PRIVMSG|MODE|JOIN)")[:3] == expected
    assert "hunter2" not in f"{logs}{stage.adapter._settings}"


async def test_the_bot_sets_its_mode_and_knows_other_bots(modular):
    async with IrcStage(modular) as stage:
        await stage.start()
        other = await stage.enter("other")
        await other.do(f"MODE {other.name} +B", f"PRIVMSG {stage.room} :!help")
        assert (await stage.events.next(Said)).from_bot
        other.client.send(f"WHOIS {stage.adapter.own_name}")
        await other.client.expect(" 335 ")


async def test_the_bot_logs_in_again_when_sasl_comes_back_or_it_is_logged_out(modular):
    async with Relay(modular) as relay, IrcStage(modular) as stage:
        owner = await stage.connect(unique("referee"))
        await owner.client.register("hunter2")
        with structlog.testing.capture_logs() as logs:
            await stage.start(port=relay.port, sasl=Login(owner.name, "hunter2"))
            relay.tell(":irc.test CAP * DEL :sasl")
            relay.tell(":irc.test CAP * NEW :sasl=PLAIN")
            await until(lambda: "logged in again" in str(logs))
            logs.clear()
            relay.forward("PRIVMSG NickServ :LOGOUT")
            await until(lambda: "logged in again" in str(logs))
        owner.client.send(f"WHOIS {stage.adapter.own_name}")
        await owner.client.expect(" 330 ")
        assert len(relay.wrote("AUTHENTICATE PLAIN")) >= 3  # Atheme may refuse one so soon after
        assert not stage.events.of(LinkDown)


async def test_accounts_are_not_trusted_once_the_server_stops_telling_of_them(ngircd):
    async with Relay(ngircd, caps="account-notify") as relay, IrcStage(ngircd) as stage:
        await stage.start(port=relay.port)
        assert stage.adapter.has_accounts
        relay.caps = ""
        relay.tell(":irc.test CAP * DEL :account-notify")
        await stage.events.next(RoomUp)
        assert not stage.adapter.has_accounts


async def test_sts_moves_the_bot_to_tls_before_its_login_and_is_remembered(ngircd):
    async with Relay(ngircd, caps=f"sasl sts=port={ngircd.tls_port}") as relay:
        reason = await failure(ngircd, port=relay.port, sasl=Login("bot", "hunter2"))
        assert "not trusted" in reason and "sts" in reason
        assert not relay.wrote("AUTHENTICATE|CAP END")

        async with IrcStage(ngircd) as stage:
            await stage.start(port=relay.port, tls_ca=ngircd.ca)
            assert not stage.events.of(LinkDown)
            stage.adapter._link._receive([":irc.test CAP * NEW :sts=duration=300"])
        position, visits = stage.events.of(Position)[-1].token, relay.connections
        events = Recorder()
        async with running(IrcAdapter(stage.adapter._settings, events), [], position):
            await events.next(CaughtUp)
        assert relay.connections == visits


@pytest.mark.parametrize(
    "refusal",
    [":s 400 x NICK :You must use your account name", ":s FAIL NICK NICKNAME_RESERVED Bot :No"],
)
def test_a_nick_that_the_server_forbids_is_asked_for_once(refusal):
    script = Script().up()
    script.read(":Bot!b@h NICK account")
    for _ in range(3):
        script.inbound.regain_nick()
        script.read(refusal)
    assert script.queued.count("NICK Bot") == 1


async def test_a_forward_is_reported_and_left_and_an_invitation_ends_the_wait(modular):
    async with Relay(modular) as relay, IrcStage(modular) as stage:
        boss, overflow = await stage.enter("boss"), unique("#overflow")
        await boss.client.join(overflow)
        ban = f"*!*netduel@*{overflow}"
        boss.client.send(f"MODE {stage.room} +b {ban}")
        await boss.client.sync()
        await stage.start(wait=False, port=relay.port, first_retry=0.3)
        await boss.client.expect(f" PART :?{overflow}")
        assert overflow in stage.events.of(RoomDown)[-1].reason
        for _ in range(15):  # longer than an ordinary refusal's wait
            await stage.adapter.round_trip()
        assert len(relay.wrote("^JOIN")) == 1
        await boss.do(
            f"MODE {stage.room} -b {ban}", f"INVITE {stage.adapter.own_name} {stage.room}"
        )
        await until(lambda: len(relay.wrote("^JOIN")) == 2)
        await stage.events.next(RoomUp)


async def test_a_hidden_member_who_speaks_is_there_and_their_nick_is_not_their_seat(modular):
    async with IrcStage(modular) as stage:
        boss, moth = await stage.enter("boss"), await stage.enter("moth")
        thief = await stage.enter("thief")
        boss.client.send(f"MODE {stage.room} +u")
        await boss.client.sync()
        await stage.start()
        assert not stage.adapter.find(stage.room, moth.name)
        await moth.say("!accept")
        person = (await stage.events.next(Said)).sender
        assert stage.adapter.locate(person.key) == person
        await stage.adapter.send(ToPerson(person.key, (Span("secret"),)))
        await moth.hears("secret", private=True)

        await moth.client.rename(unique("gone"))
        await thief.client.rename(person.name)
        await stage.adapter.send(ToPerson(person.key, (Span("secret"),)))
        await stage.events.next(PrivateBlocked)
        await stage.events.next(Left, person=person)
        assert "secret" not in await thief.overheard()


def test_a_hidden_members_nick_from_another_origin_is_someone_else():
    script = Script().up()
    script.read(":cy!c@h PRIVMSG #a :hi", ":cy!thief@h PRIVMSG #a :hi")
    kinds = [type(event) for event in script.events.all]
    assert kinds == [RoomUp, Arrived, Said, Left, Arrived, Said]


def test_a_netsplit_batch_is_believed():
    script = Script().up()
    script.read(":s BATCH +x netsplit *.net *.split", "@batch=x :al!a@h QUIT :*.net *.split")
    script.read(":s BATCH -x", "@batch=x :bo!b@h QUIT :*.net *.split")
    assert [left.netsplit for left in script.events.of(Left)] == [True, False]


def test_where_the_server_marks_a_users_own_words_a_hidden_split_is_believed():
    script = Script().up()
    script.read(":s 004 Bot s solanum-1.0-dev", ":al!a@h QUIT :*.net *.split")
    script.read(":bo!b@h QUIT :Quit: *.net *.split")
    assert [left.netsplit for left in script.events.of(Left)] == [True, False]


def test_in_a_large_split_only_those_in_a_game_are_asked_about():
    script = Script().up()
    script.read(*[f":u{number}!u@h JOIN #a * :x" for number in range(2000)])
    script.roster.member("u7").involved = True
    script.read(*[f":u{number}!u@h QUIT :*.net *.split" for number in range(2000)])
    for _ in range(5):
        script.tick()
    assert [line for line in script.queued if "WHOWAS" in line] == ["WHOWAS u7 1"]
    assert len(script.events.of(Left)) == 2000


def test_hiding_a_host_is_a_change_and_no_departure():
    script = Script().up()
    script.read(":s 004 Bot s u2.10.12.19", ":al!a@h QUIT :Registered")
    script.read(":al!a@al.users.test JOIN #a Al :x", ":bo!b@h QUIT :Registered")
    script.tick()
    (change,) = script.events.of(Changed)
    assert (change.before.key, change.after.key) == ("al!a@h", "al")
    assert [left.person.name for left in script.events.of(Left)] == ["bo"]


def test_only_the_space_parts_a_line():
    line = parse(":al!a@h PRIVMSG  #a\u00a0b\u3000c :one\u2003: two ")
    assert line.params == ["#a\u00a0b\u3000c", "one\u2003: two "]


async def test_anopes_word_for_an_unknown_account_is_a_refusal(ngircd):
    traits = {"address": "NickServ", "refusal": "Nick \x02referee\x02 isn't registered."}
    async with Service(ngircd, **traits) as relay:
        assert "refused" in await failure(ngircd, port=relay.port, sasl=Login("referee", "x"))


@pytest.mark.parametrize("network", ["OFTC", "UnderNet"])
async def test_a_check_sends_no_password_while_the_bot_has_its_nick(ngircd, network):
    traits = {"tokens": f"NETWORK={network}", **SERVICES[network]}
    async with Service(ngircd, **traits) as relay, IrcStage(ngircd) as stage:
        bot = await stage.enter("referee")
        login = Login("referee", "hunter2")
        await stage.start(port=relay.port, nick=bot.name, nickserv=login, only_looking=True)
        assert not relay.wrote("hunter2")
        assert "the login was not tried" in str(stage.adapter.advice(None))


async def test_on_oftc_a_bot_that_is_renamed_by_force_logs_in_again(ngircd):
    traits = {"tokens": "NETWORK=OFTC", "version": "hybrid-7.2.2+oftc1.7.3", **SERVICES["OFTC"]}
    async with Service(ngircd, **traits) as relay, IrcStage(ngircd) as stage:
        await stage.start(port=relay.port, nickserv=Login("referee", "hunter2"))
        relay.forward(f"NICK {unique('Guest')}")
        await until(lambda: len(relay.wrote("IDENTIFY")) == 2)


async def test_on_oftc_a_bot_with_no_login_knows_that_only_ops_hear_it_under_mz(ngircd):
    async with Relay(ngircd, version="hybrid-7.2.2+oftc1.7.3") as relay, IrcStage(ngircd) as stage:
        await stage.start(port=relay.port)
        relay.tell(f":op!op@host MODE {stage.room} -o+Mz {stage.adapter.own_name}")
        assert "+Mz" in (await stage.events.next(RoomDown)).reason


async def test_sojus_loss_of_its_network_is_noticed_and_its_quotations_are_not(ngircd):
    notice = ":BouncerServ!BouncerServ@BouncerServ NOTICE me :"
    async with Relay(ngircd, caps="soju.im/bouncer-networks") as relay, IrcStage(ngircd) as stage:
        await stage.start(port=relay.port)
        relay.tell(f"{notice}message in #other: <troll> disconnected from you all")
        relay.tell(f"{notice}disconnected from libera")
        assert (await stage.events.next(LinkDown)).reason.endswith("disconnected from libera")
