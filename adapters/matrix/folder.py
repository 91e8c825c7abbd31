"""What the adapter keeps on disk. Only its owner can read any of it."""

import fcntl
import hashlib
import os
import secrets
from pathlib import Path
from typing import TypeVar

import structlog
from pydantic import BaseModel, Field, ValidationError

from adapters.matrix.server.homeserver import MatrixError
from adapters.matrix.server.wire import Json
from adapters.matrix.settings import SEED_FILE

log = structlog.get_logger()

_Record = TypeVar("_Record", bound=BaseModel)


class Login(BaseModel):
    """The latest tokens. They are kept because each login by password makes a new device."""

    url: str
    user: str
    device: str
    token: str = Field(repr=False)
    refresh_token: str = Field(default="", repr=False)
    origin: str = ""  # a hash of the config's `access_token`, if these took its place


class LateMessage(BaseModel):
    room: str
    event: Json


class SavedState(BaseModel):
    """What the adapter knows of its rooms and must still know after a restart."""

    first_start: float | None = None  # nothing from before it is obeyed
    rooms: dict[str, list[str]] = {}  # config name: its room ids through upgrades, oldest first
    private: dict[str, str] = {}  # room id: the other person, least recently used first
    threads: dict[str, str] = {}  # the transaction that began a thread: its event id
    offers: dict[str, list[str]] = {}  # a message's event id: what a thumb on it answers
    late: list[LateMessage] = []  # encrypted, and waiting for their keys
    unread: list[str] = []  # private rooms whose first messages are being fetched


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._lock: int | None = None

    def open(self) -> None:
        """Make the folder, and keep others out: two users of one key store would ruin it."""
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._root.chmod(0o700)
        lock = os.open(self._root, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(lock)
            raise MatrixError(f"another Netduel is using {self._root}: stop it first") from None
        self._lock = lock

    @property
    def is_open(self) -> bool:
        return self._lock is not None

    def close(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def login(self) -> Login | None:
        return self._read("login.json", Login)

    def memory(self) -> SavedState | None:
        return self._read("rooms.json", SavedState)

    def save(self, record: Login | SavedState) -> None:
        name = "login.json" if isinstance(record, Login) else "rooms.json"
        self._write(name, record.model_dump_json(indent=1).encode())

    def seed(self) -> bytes:
        """Return the secret behind the account's cross-signing identity, made on first use."""
        if not (self._root / SEED_FILE).exists():
            self._write(SEED_FILE, secrets.token_bytes(64))
        return (self._root / SEED_FILE).read_bytes()

    def key_store(self, user: str, device: str) -> Path:
        # The server chooses the device id, so it is not fit for a file name.
        return (
            self._root / f"keys-{hashlib.sha256(f'{user} {device}'.encode()).hexdigest()[:16]}.db"
        )

    def _read(self, name: str, shape: type[_Record]) -> _Record | None:
        try:
            return shape.model_validate_json((self._root / name).read_bytes())
        except FileNotFoundError:
            return None
        except ValidationError:
            log.warning("a damaged file is set aside and rebuilt", file=str(self._root / name))
            (self._root / name).replace(self._root / f"{name}.damaged")
            return None

    def _write(self, name: str, content: bytes) -> None:
        draft = self._root / f"{name}.new"
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._root / name)
        if self._lock is not None:
            os.fsync(self._lock)
