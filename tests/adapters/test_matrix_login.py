"""Logins, devices and keys on a real Synapse."""

import asyncio
import base64
import shutil

import pytest
from aiohttp import web
from Crypto.Signature import eddsa
from nio import Api
from structlog.testing import capture_logs

from adapters.events import CaughtUp, LinkDown, Said, Unreadable
from adapters.matrix.adapter import MatrixAdapter
from adapters.matrix.folder import Folder
from adapters.matrix.login import discover
from adapters.matrix.settings import SEED_FILE
from tests.adapters.stage import Recorder, running, until
from tests.servers.proxy import FaultyProxy


async def published(stage):
    found = await stage.host.api("POST", "/keys/query", {"device_keys": {stage.bot.id: []}})
    return {kind: keys.get(stage.bot.id) for kind, keys in found.items()}


async def devices(stage):
    return set((await published(stage))["device_keys"])


async def signed_devices(stage):
    """The devices that a chain of good signatures leads to from the master key."""
    keys = await published(stage)

    def is_signed(subject, signer):
        ((key_id, key),) = signer["keys"].items()
        signature = subject["signatures"][stage.bot.id].get(key_id)
        if signature:
            bare = {k: v for k, v in subject.items() if k not in ("signatures", "unsigned")}
            verifier = eddsa.new(eddsa.import_public_key(base64.b64decode(key + "==")), "rfc8032")
            verifier.verify(
                Api.to_canonical_json(bare).encode(), base64.b64decode(signature + "==")
            )
        return bool(signature)

    signer = keys["self_signing_keys"]
    assert is_signed(signer, keys["master_keys"])
    return {name for name, device in keys["device_keys"].items() if is_signed(device, signer)}


def lose(stage, pattern):
    for file in stage.settings.folder.glob(pattern):
        if file.name != SEED_FILE or pattern == SEED_FILE:
            file.unlink()


async def claim_all_keys(stage):
    (device,) = await devices(stage)
    claim = {"one_time_keys": {stage.bot.id: {device: "signed_curve25519"}}}
    claimed = 0
    while True:
        found = await stage.host.api("POST", "/keys/claim", claim)
        (key,) = found["one_time_keys"][stage.bot.id][device].values()
        if key.get("fallback"):
            break
        claimed += 1
    return claimed


@pytest.mark.parametrize("by", ["password", "token"])
async def test_one_cross_signed_device_is_kept_across_restarts(matrix, by):
    login = {"password": None, "access_token": matrix.bot.token} if by == "token" else {}
    with capture_logs() as logs:
        await matrix.start(**login)
        first = await signed_devices(matrix)
        await matrix.start(await matrix.stop())
    assert len(first) == 1
    assert await devices(matrix) == first
    assert set(matrix.server.devices(matrix.bot.id)) == first | {matrix.bot.device}
    folder = matrix.settings.folder
    assert folder.stat().st_mode & 0o777 == 0o700
    assert {file.stat().st_mode & 0o777 for file in folder.iterdir()} == {0o600}
    assert not [line for line in logs if line["log_level"] != "info"]
    assert "syt_" not in str(logs)
    assert matrix.bot.password not in str(logs)


@pytest.mark.parametrize("with_position", [False, True])
async def test_a_restored_backup_keeps_its_identity_and_private_rooms(matrix, with_position):
    await matrix.start()
    moth = matrix.host
    await moth.msg(matrix.bot.id, "an old bid")
    await matrix.events.next(Said)
    await matrix.tell(moth, "noted")
    room = (await moth.expect("noted")).room
    identity, old = (await published(matrix))["master_keys"], await devices(matrix)
    position = await matrix.stop()
    lose(matrix, "*")

    await matrix.start(position if with_position else None)
    assert (await published(matrix))["master_keys"] == identity
    assert len(await signed_devices(matrix) - old) == 1
    await moth.say(room, "a new bid")
    assert await matrix.said() == ["a new bid"]
    assert not matrix.events.of(Unreadable)
    await matrix.tell(moth, "noted again")
    await moth.expect("noted again", room=room)


@pytest.mark.parametrize("fate", ["lost", "damaged", "rewound"])
async def test_a_bad_key_store_means_a_new_device(matrix, tmp_path, fate):
    await matrix.start()
    position, old = await matrix.stop(), await devices(matrix)
    (store,) = matrix.settings.folder.glob("*.db")
    if fate == "lost":
        store.unlink()
    elif fate == "damaged":
        store.write_bytes(b"not a database" * 100)
    else:
        shutil.copy(store, tmp_path / "copy")
        await claim_all_keys(matrix)
        await matrix.start(position)
        await matrix.stop()
        shutil.copy(tmp_path / "copy", store)

    await matrix.start(position)
    new = await devices(matrix)
    assert len(new) == 1
    assert new != old
    await matrix.host.msg(matrix.bot.id, "a bid")
    assert await matrix.said() == ["a bid"]


async def test_one_time_keys_are_refilled_from_none(matrix):
    await matrix.start()
    position = await matrix.stop()
    assert await claim_all_keys(matrix) == 50
    await matrix.start(position)
    await matrix.host.msg(matrix.bot.id, "a bid")
    assert await matrix.said() == ["a bid"]


async def test_a_lost_key_store_with_only_a_token_says_what_to_do(matrix):
    await matrix.start(password=None, access_token=matrix.bot.token)
    await matrix.stop()
    lose(matrix, "*.db")
    await matrix.start(wait=False)
    assert "give a new `access_token`" in (await matrix.events.next(LinkDown)).reason
    assert not matrix.events.of(CaughtUp)


async def test_another_identity_is_replaced_with_a_password_and_is_a_warning_without(matrix):
    await matrix.start(password=None, access_token=matrix.bot.token)
    await matrix.stop()
    identity = (await published(matrix))["master_keys"]
    lose(matrix, SEED_FILE)
    with capture_logs() as logs:
        await matrix.start()
    assert any("not cross-signed" in log["event"] and SEED_FILE in log["reason"] for log in logs)
    assert (await published(matrix))["master_keys"] == identity

    await matrix.stop()
    await matrix.start(password=matrix.bot.password)
    assert (await published(matrix))["master_keys"] != identity
    assert await signed_devices(matrix) == {matrix.bot.device}


async def test_a_revoked_token_leads_to_a_new_login(matrix_stage):
    stage = matrix_stage
    await stage.host.msg(stage.bot.id, "before")
    await stage.events.next(Said)
    stage.server.revoke(stage.bot.id)
    await stage.adapter.round_trip()
    assert "revoked" in (await stage.events.next(LinkDown)).reason
    await stage.events.next(CaughtUp)
    await stage.host.msg(stage.bot.id, "after")
    assert await stage.said() == ["before", "after"]
    await stage.tell(stage.host, "still here")
    await stage.host.expect("still here")
    assert len(await signed_devices(stage)) == 1


async def test_a_wrong_password_or_user_is_named(matrix):
    await matrix.start(wait=False, password="wrong")
    assert "check `user` and `password`" in (await matrix.events.next(LinkDown)).reason
    await matrix.stop()
    await matrix.start(wait=False, password=None, access_token=matrix.host.user.token)
    assert f"the login is for {matrix.host.id}" in (await matrix.events.next(LinkDown)).reason


async def test_a_second_process_cannot_share_the_folder(matrix):
    await matrix.start()
    events = Recorder()
    async with running(MatrixAdapter(matrix.settings, events), []):
        assert "another Netduel" in (await events.next(LinkDown)).reason


async def test_a_bot_that_is_away_can_be_written_to_by_its_fallback_key(matrix):
    await matrix.start()
    position = await matrix.stop()
    await claim_all_keys(matrix)
    await matrix.host.msg(matrix.bot.id, "a bid")
    await matrix.start(position)
    assert await matrix.said() == ["a bid"]


async def test_an_expired_token_is_refreshed_with_no_outage_and_no_login(matrix):
    who = {"type": "m.id.user", "user": matrix.bot.id}
    login = {"type": "m.login.password", "identifier": who, "password": matrix.bot.password}
    made = await matrix.host.api("POST", "/login", {**login, "refresh_token": True})
    settings = {key: made[key] for key in ("access_token", "refresh_token")} | {"password": None}
    async with FaultyProxy(matrix.server.url) as proxy:
        await matrix.start(url=proxy.url, **settings)
        for _ in range(2):  # the second time, only the stored refresh token is good
            proxy.requests.clear()
            proxy.expire_token()
            assert await matrix.adapter.round_trip()
            assert not matrix.events.of(LinkDown)
            await matrix.start(await matrix.stop())
            paths = [request.path.rpartition("/")[2] for request in proxy.requests]
            assert (paths.count("refresh"), paths.count("login")) == (1, 0)
        await matrix.stop()


async def test_a_reset_that_needs_approval_gives_its_url_and_is_tried_again(matrix):
    """The refusal is the one that Synapse gives when its logins are delegated."""
    url = "http://127.0.0.1/account?action=org.matrix.cross_signing_reset"
    refusal = {"flows": [{"stages": ["m.oauth"]}], "params": {"m.oauth": {"url": url}}}
    async with FaultyProxy(matrix.server.url) as proxy:
        proxy.fail(401, path="/device_signing/upload", json=refusal)
        with capture_logs() as logs:
            await matrix.start(url=proxy.url, retry_seconds=0.01)
            assert any(url in log.get("reason", "") for log in logs)
            proxy.mend()
            await until(lambda: any(log["event"] == "the device is cross-signed" for log in logs))
        assert len(await signed_devices(matrix)) == 1
        await matrix.stop()


class StrictRefreshes(FaultyProxy):
    """As matrix.org's login service: a token expires only if a refresh token came with it, and that
    is spent as soon as it arrives. A refusal does not say that the device lives."""

    answer_delay = 0

    def __init__(self, upstream):
        super().__init__(upstream)
        self._brief, self._dead, self._spent = set(), set(), set()
        self.is_refreshing = asyncio.Event()

    def pass_five_minutes(self):
        self._dead |= self._brief

    async def _handle(self, request):
        kind = request.path.rpartition("/")[2]
        asked = await request.json() if kind in ("login", "refresh") else {}
        is_spent = kind == "refresh" and asked["refresh_token"] in self._spent
        if is_spent or request.headers.get("Authorization") in self._dead:
            return web.json_response({"errcode": "M_UNKNOWN_TOKEN"}, status=401)
        if kind == "refresh":
            self._spent.add(asked["refresh_token"])
            self.is_refreshing.set()
            await asyncio.sleep(self.answer_delay)
        if not asked:
            return await super()._handle(request)
        async with self._session.post(self._upstream + request.path, json=asked) as reply:
            answer = await reply.json()
        if "refresh_token" in answer:
            self._brief.add(f"Bearer {answer['access_token']}")
        return web.json_response(answer, status=reply.status)


@pytest.mark.parametrize("is_upgraded", [False, True])
async def test_a_password_keeps_its_device_for_a_month(matrix, is_upgraded):
    async with StrictRefreshes(matrix.server.url) as proxy:
        await matrix.start(url=proxy.url)
        position, before = await matrix.stop(), await devices(matrix)
        if is_upgraded:  # from a version that asked for a refresh token
            folder = Folder(matrix.adapter._link.settings.folder)
            login = folder.login()
            who = {"type": "m.id.user", "user": matrix.bot.id}
            asked = {"type": "m.login.password", "identifier": who, "device_id": login.device}
            asked |= {"password": matrix.bot.password, "refresh_token": True}
            async with proxy._session.post(f"{proxy.url}/_matrix/client/v3/login", json=asked) as r:
                made = await r.json()
            login.token, login.refresh_token = made["access_token"], made["refresh_token"]
            folder.save(login)
        await matrix.start(position)
        proxy.answer_delay = 3600  # so any refresh is as good as interrupted
        for _day in range(31):
            proxy.pass_five_minutes()
            assert await matrix.adapter.round_trip()
        assert not proxy.is_refreshing.is_set()
        assert await devices(matrix) == before
        await matrix.stop()


async def test_a_refresh_outlives_the_request_that_needed_it(matrix):
    async with StrictRefreshes(matrix.server.url) as proxy:
        who = {"type": "m.id.user", "user": matrix.bot.id}
        asked = {"type": "m.login.password", "identifier": who, "password": matrix.bot.password}
        async with proxy._session.post(
            f"{proxy.url}/_matrix/client/v3/login", json=asked | {"refresh_token": True}
        ) as reply:
            made = await reply.json()
        tokens = {key: made[key] for key in ("access_token", "refresh_token")}
        await matrix.start(url=proxy.url, password=None, **tokens)
        proxy.answer_delay = 0.5
        proxy.pass_five_minutes()
        asking = asyncio.create_task(matrix.adapter._link.server.ask("GET", "/account/whoami"))
        await proxy.is_refreshing.wait()
        asking.cancel()
        assert await matrix.adapter.round_trip()
        assert not matrix.events.of(LinkDown)
        await matrix.stop()


async def test_a_check_from_another_folder_replaces_no_identity(matrix):
    await matrix.start()
    await matrix.stop()
    identity = (await published(matrix))["master_keys"]
    lose(matrix, SEED_FILE)
    await matrix.start(only_looking=True)
    assert (await published(matrix))["master_keys"] == identity


async def test_well_known_is_asked_of_the_host_without_its_port():
    class Site:
        async def fetch(self, url):
            assert url == "https://localhost/.well-known/matrix/client"
            return {"m.homeserver": {"base_url": "https://localhost:8448/"}}

    assert await discover(Site(), "@bot:localhost:8448") == "https://localhost:8448"


async def test_a_server_that_holds_an_empty_sync_is_asked_for_all_state(matrix_stage, monkeypatch):
    """As Tuwunel does."""
    matrix = matrix_stage
    monkeypatch.setattr("adapters.matrix.sync.loop._HELD_SECONDS", 0.5)

    class Holding(FaultyProxy):
        held = 0

        async def _handle(self, request):
            if (request.query.get("timeout"), request.query.get("full_state")) == ("0", "false"):
                self.held += 1
                await asyncio.sleep(0.6)
            return await super()._handle(request)

    async with Holding(matrix.server.url) as proxy:
        await matrix.start(await matrix.stop(), url=proxy.url)
        for _ in range(8):
            assert await matrix.adapter.round_trip()
        assert 0 < proxy.held < 8
        await (await matrix.enter("moth")).say("still here")
        await matrix.events.next(Said, words="still here")
        await matrix.stop()
