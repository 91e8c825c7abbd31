"""Connecting, logging in and staying connected, against real servers."""

import asyncio
import contextlib
import logging
import re
import socket
import ssl

import pytest
import structlog.testing

from adapters.events import CaughtUp, Delivered, LinkDown, RoomUp, Said
from adapters.interface import ToPerson, ToRoom, UnreachableError
from adapters.irc.settings import Login, Pace
from adapters.text import Span
from tests.adapters.irc_stage import IrcStage, unique
from tests.adapters.stage import until
from tests.servers.inspircd import Inspircd
from tests.servers.needs import free_port
from tests.servers.ngircd import Ngircd

# With a long account name, its SASL message needs a second chunk.
PASSWORD = "hunter2" * 36


async def failure(server, **settings):
    """Return why a first connection failed."""
    async with IrcStage(server) as stage:
        await stage.start(wait=False, **settings)
        reason = (await stage.events.next(LinkDown)).reason
        assert not stage.events.of(CaughtUp)
        assert not await stage.adapter.round_trip()
        return reason


async def account_of_bot(server, **settings):
    async with IrcStage(server) as stage:
        await stage.start(**settings)
        witness = await stage.stranger("witness")
        witness.client.send(f"WHOIS {stage.adapter.own_name}")
        return (await witness.client.expect(r" 330 \S+ \S+ (\S+) "))[1]


async def test_sasl_and_nickserv_log_in_or_fail_loudly_and_no_secret_is_logged(inspircd, caplog):
    caplog.set_level(logging.DEBUG)
    account = unique("the-referee-of-the-arena-")
    tls = {"tls": True, "tls_ca": inspircd.ca}
    with structlog.testing.capture_logs() as logs:
        async with IrcStage(inspircd) as stage:
            owner = (await stage.connect(account, cert=inspircd.client_cert)).client
            await owner.register(PASSWORD)
            owner.msg("NickServ", "CERT ADD")
            await owner.expect("Added fingerprint")
            *accounts, plain, external, nickserv = await asyncio.gather(
                account_of_bot(inspircd, sasl=Login(account, PASSWORD), **tls),
                account_of_bot(inspircd, sasl=Login(account), tls_cert=inspircd.client_cert, **tls),
                account_of_bot(inspircd, nickserv=Login(account, PASSWORD)),
                failure(inspircd, sasl=Login(account, "hunter2")),
                failure(inspircd, sasl=Login(account), **tls),
                failure(inspircd, nickserv=Login(account, "hunter2")),
            )
    assert accounts == [account] * 3
    assert f"SASL PLAIN login as {account} failed" in plain
    assert "SASL EXTERNAL" in external
    assert "tls_cert" in external
    assert "NickServ refused" in nickserv
    assert any(entry["event"] == "link down" for entry in logs)
    assert "hunter2" not in f"{logs}{caplog.text}"


async def test_sasl_falls_back_to_nickserv_where_the_server_has_none():
    with Inspircd(without=["sasl"]) as server:
        async with IrcStage(server) as stage:
            await (await stage.connect("referee")).client.register("hunter2")
            assert await account_of_bot(server, sasl=Login("referee", "hunter2")) == "referee"


async def test_a_user_called_nickserv_is_not_given_the_password(ngircd):
    async with IrcStage(ngircd) as stage:
        user = await stage.connect("NickServ")
        assert "NickServ is missing" in await failure(ngircd, sasl=Login("bot", "hunter2"))
        assert "no SASL" in await failure(ngircd, sasl=Login("bot"))
        await user.client.sync()
        assert not user.client.heard("hunter2")


async def test_a_failed_first_connection_says_what_to_check(ngircd, tmp_path):
    assert "check the host and port" in await failure(ngircd, port=free_port())
    assert "not trusted" in await failure(ngircd, tls=True)
    assert "not trusted" in await failure(ngircd, tls=True, tls_ca=ngircd.ca, host="localhost")
    assert "cannot read tls_ca" in await failure(ngircd, tls=True, tls_ca=tmp_path / "none")
    assert "cannot read tls_cert" in await failure(ngircd, tls=True, tls_cert=ngircd.ca)
    assert "use ircs://" in await failure(ngircd, port=ngircd.tls_port)
    assert "use irc://" in await failure(ngircd, tls=True, port=ngircd.port, patience=1)
    assert "refuses the nick" in await failure(ngircd, nick="9lives")


class PrivatelyCertified(Ngircd):
    """Its certificate comes from an authority that a plain `openssl req -x509` made."""

    @property
    def ca(self):
        return self.folder / "authority.pem"

    def _prepare(self):
        super()._prepare()
        self._openssl("req -x509 -key client.pem -subj /CN=authority -out authority.pem")
        self._openssl(
            "req -x509 -key key.pem -subj /CN=irc.test -CA authority.pem -CAkey client.pem"
            f" -addext subjectAltName=IP:{self.host} -addext basicConstraints=CA:FALSE"
            " -out cert.pem"
        )


async def test_a_private_authority_is_trusted_where_python_is_strict(monkeypatch):
    create = ssl.create_default_context

    def as_from_python_3_13(**options):
        context = create(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_from_python_3_13)
    with PrivatelyCertified() as server:
        strict = ssl.create_default_context(cafile=server.ca)
        with pytest.raises(ssl.SSLCertVerificationError, match="key usage"):
            await asyncio.open_connection(server.host, server.tls_port, ssl=strict)
        async with IrcStage(server) as stage:
            await stage.start(tls=True, tls_ca=server.ca)
            assert not stage.events.of(LinkDown)


async def test_a_server_password_is_sent():
    with Ngircd(password="open sesame") as server:
        assert "check `password`" in await failure(server, password="wrong")
        async with IrcStage(server) as stage:
            await stage.start(password="open sesame", tls=True, tls_ca=server.ca)
            assert not stage.events.of(LinkDown)


@pytest.mark.parametrize("in_sight", [True, False])
async def test_a_nick_in_use_is_replaced_and_later_regained(ngircd, in_sight):
    nick = unique("[Ref]")  # ngIRCd would refuse this as a username
    async with IrcStage(ngircd) as stage:
        squatter = await stage.connect(nick)
        await stage.start(nick=nick, ping_after=60 if in_sight else 0.1)
        assert stage.adapter.own_name not in ("", nick)
        if in_sight:
            await stage.admit(squatter)
        await squatter.client.quit()
        await until(lambda: stage.adapter.own_name == nick)


async def test_the_bot_returns_after_a_server_restart_and_sends_nothing_into_the_void():
    with Ngircd() as server:
        async with IrcStage(server) as stage:
            await stage.start()
            server.stop()
            await stage.events.next(LinkDown)
            for message in ToRoom(stage.room, (Span("x"),), "t"), ToPerson("x", (Span("x"),)):
                with pytest.raises(UnreachableError):
                    await stage.adapter.send(message)
            server.start()
            await stage.events.next(RoomUp)
            moth = await stage.connect("moth")
            await stage.admit(moth)
            await moth.say("back")
            await stage.events.next(Said, words="back")
            assert len(stage.events.of(CaughtUp)) == 2
            assert not stage.events.of(Delivered)

            await stage.adapter.close()
            await moth.client.expect("QUIT .*Jacking out")


@contextlib.asynccontextmanager
async def relay(server, flowing):
    """A port that leads to the server, and loses all traffic while `flowing` is clear."""
    tasks = []

    async def carry(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(4096):
                if flowing.is_set():
                    writer.write(data)

    async def accept(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(server.host, server.port)
        tasks.append(asyncio.gather(carry(reader, far_writer), carry(far_reader, writer)))

    async with await asyncio.start_server(accept, server.host, 0) as listener:
        yield listener.sockets[0].getsockname()[1]
        await asyncio.gather(*tasks)


async def test_a_silent_link_is_noticed_and_what_it_swallowed_is_not_delivered(ngircd):
    flowing = asyncio.Event()
    flowing.set()
    async with relay(ngircd, flowing) as port, IrcStage(ngircd) as stage:
        await stage.start(port=port, ping_after=0.05, patience=1.5)
        flowing.clear()
        await stage.adapter.send(ToRoom(stage.room, (Span("lost"),), "t"))
        assert not await stage.adapter.round_trip()
        flowing.set()
        assert "did not answer a PING" in (await stage.events.next(LinkDown)).reason
        await stage.events.next(RoomUp)
        assert not stage.events.of(Delivered)


async def test_lines_are_written_without_delay_and_receipts_share_their_pings(ngircd_stage):
    stage = ngircd_stage
    transport = stage.adapter._link._wire.transport
    assert transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    written = stage.adapter._link.pacer._serial
    for number in range(200):
        await stage.adapter.send(ToRoom(stage.room, (Span("turn"),), str(number)))
    await stage.events.next(Delivered, transaction="199")
    assert [each.transaction for each in stage.events.of(Delivered)] == list(map(str, range(200)))
    assert stage.adapter._link.pacer._serial == written + 200 + 1


async def test_the_default_pace_survives_flood_limits_that_kill_an_unthrottled_bot():
    async def pour(pace, messages):
        async with IrcStage(server) as stage:
            await stage.start(pace=pace)
            for number in range(messages):  # of two lines each, straight after joining
                await stage.adapter.send(ToRoom(stage.room, (Span("word " * 120),), str(number)))
            await stage.adapter.round_trip()
            return len(stage.events.of(Delivered)), stage.events.of(LinkDown)

    with Inspircd(flood="kill", services=False) as server:
        paced, (_, unthrottled) = await asyncio.gather(pour(Pace(), 5), pour(None, 10))
    assert paced == (5, [])
    # A write may meet the closed socket before the server's last words have been read.
    assert re.search("Flood|connection was lost", unthrottled[0].reason)
