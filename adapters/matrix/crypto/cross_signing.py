"""Signing the bot's device with the account's identity, which some clients insist on."""

import base64

import structlog
from Crypto.PublicKey.ECC import EccKey
from Crypto.Signature import eddsa
from nio import Api

from adapters.matrix.crypto.keys import Keys
from adapters.matrix.server.homeserver import Homeserver, MatrixError, RejectedError
from adapters.matrix.server.wire import Json, part, string
from adapters.matrix.settings import SEED_FILE
from adapters.text import clean

log = structlog.get_logger()


class UnapprovedError(MatrixError):
    """With delegated login, the account's owner must allow a new identity on a web page."""


async def cross_sign(server: Homeserver, keys: Keys, seed: bytes, password: str | None) -> None:
    """Publish the identity that grows from `seed`, and sign this device, unless both are done."""
    if len(seed) != 64:
        raise MatrixError(f"{SEED_FILE} is damaged: restore it, or delete it for a new identity")
    user = keys.user
    master, signer = eddsa.import_private_key(seed[:32]), eddsa.import_private_key(seed[32:])
    found = await server.ask("POST", "/keys/query", {"device_keys": {user: [keys.device]}})
    if _key_id(signer) not in part(found, "self_signing_keys", user, "keys"):
        identity = {
            "master_key": _describe(master, user, "master"),
            "self_signing_key": _sign(_describe(signer, user, "self_signing"), user, master),
        }
        await _publish(server, user, identity, password)
    device = part(found, "device_keys", user, keys.device)
    if device.get("keys") != keys.public:
        raise MatrixError("the homeserver lists other keys for this device")
    described = _sign(device, user, signer)
    if _key_id(signer) not in part(device, "signatures", user):
        signed = {user: {keys.device: described}}
        if (await server.ask("POST", "/keys/signatures/upload", signed)).get("failures"):
            raise MatrixError("the homeserver rejected the device's signature")
    signatures = part(device, "signatures", user) | part(described, "signatures", user)
    keys.signed = {**described, "signatures": {user: signatures}}


async def _publish(server: Homeserver, user: str, identity: Json, password: str | None) -> None:
    try:
        await server.ask("POST", "/keys/device_signing/upload", identity)
    except RejectedError as refusal:
        if refusal.status != 401:
            raise
        params = part(refusal.body, "params")
        stage = part(params, "m.oauth") or part(params, "org.matrix.cross_signing_reset")
        if url := clean(string(stage, "url")):
            raise UnapprovedError(
                f"the account has another identity: log in as {user} at {url} and approve a reset"
            ) from None
        if not password:
            raise MatrixError(
                f"the account has another identity: restore {SEED_FILE}, "
                "or give `password` so that it can be replaced"
            ) from None
        proof = {
            "type": "m.login.password",
            "session": refusal.body.get("session"),
            "identifier": {"type": "m.id.user", "user": user},
            "password": password,
        }
        await server.ask("POST", "/keys/device_signing/upload", {**identity, "auth": proof})
        log.warning("replaced the account's cross-signing identity", user=user)


def _base64(raw: bytes) -> str:
    return base64.b64encode(raw).decode().rstrip("=")


def _public(key: EccKey) -> str:
    return _base64(key.public_key().export_key(format="raw"))


def _key_id(key: EccKey) -> str:
    return f"ed25519:{_public(key)}"


def _describe(key: EccKey, user: str, usage: str) -> Json:
    return {"user_id": user, "usage": [usage], "keys": {_key_id(key): _public(key)}}


def _sign(subject: Json, user: str, key: EccKey) -> Json:
    bare = {name: subject[name] for name in subject.keys() - {"signatures", "unsigned"}}
    signature = eddsa.new(key, "rfc8032").sign(Api.to_canonical_json(bare).encode())
    return {**bare, "signatures": {user: {_key_id(key): _base64(signature)}}}
