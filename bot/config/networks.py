"""The `networks` section."""

import re
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import SplitResult, urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationInfo,
    field_validator,
    model_validator,
)

from adapters.irc.settings import IrcSettings, Login, Pace
from adapters.matrix.settings import MatrixSettings, parse_room_name
from bot.config.rulesets import Word
from bot.config.section import Section, fault
from bot.errors import UserError
from bot.textfiles import read_small


def beside_config(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path())
    if not str(path).isprintable():
        raise ValueError("a path cannot hold control characters")
    try:
        return folder / path.expanduser()
    except RuntimeError:
        raise ValueError("there is no such home folder") from None


def _readable(path: Path) -> Path:
    try:
        path.open("rb").close()
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    return path


def _one_line(secret: SecretStr) -> SecretStr:
    if not secret.get_secret_value() or not secret.get_secret_value().isprintable():
        raise ValueError("should be one line of text, and not empty")
    return secret


def _raw_line(secret: SecretStr) -> SecretStr:
    """People paste what they would type into a client, so `/msg` and `/mode` are understood."""
    line = re.sub(r"(?i)^/?(?:quote|raw) +", "", secret.get_secret_value().strip()).lstrip("/")
    line = re.sub(r"(?i)^(?:priv)?msg +(\S+) +:?", r"PRIVMSG \1 :", line)
    if not re.match(r"[A-Za-z]+( |$)", line) or len(line.encode()) > 450:
        raise ValueError('should be one IRC command of up to 450 bytes, such as "MODE {nick} +x"')
    return SecretStr(line)


def _reveal(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None


def _is_loopback(host: str | None) -> bool:
    try:
        return ip_address(host or "").is_loopback
    except ValueError:
        return host == "localhost"


def split_url(url: str, schemes: tuple[str, str], example: str) -> SplitResult:
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna")
        if parts.scheme in schemes and re.fullmatch(rb"[\w.:%-]+", host) and parts.port != 0:
            if parts.username is None:
                return parts
            example += ", with no password in it"
    except ValueError:
        pass
    raise ValueError(f"should look like {example}")


File = Annotated[Path, AfterValidator(beside_config), AfterValidator(_readable)]
Secret = Annotated[SecretStr, AfterValidator(_one_line)]
OneWord = Annotated[str, Field(pattern=r"^[^\s\x00-\x1f]+$")]


class Throttle(Section):
    per_second: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 1
    burst: Annotated[int, Field(ge=1, le=10**9)] = 5
    commands_per_minute: Annotated[int, Field(ge=1, le=10**9)] = 30


def _switch(value: Any) -> Any:
    if isinstance(value, str | bool):
        if str(value).lower() in ("false", "off", "no"):
            return None
        if str(value).lower() in ("true", "on", "yes"):
            return {}
    return {} if value is None else value


class NetworkSection(Section):
    type: Annotated[str, Word]
    was: str | None = None
    guests: Annotated[Literal["auto", "rated", "friendly", "refused"], Word] = "auto"
    throttle: Annotated[Throttle | None, BeforeValidator(_switch)] = Field(default_factory=Throttle)
    allow_plain_password: bool = False

    def _check_password_is_safe(self, url: str, safe_scheme: str) -> None:
        parts = urlsplit(url)
        if parts.scheme == safe_scheme or self.allow_plain_password or _is_loopback(parts.hostname):
            return
        raise fault(
            f"a password would go to {parts.hostname} unencrypted; use {safe_scheme}://,"
            " or add allow_plain_password: true if the route is private",
            "url",
        )

    def fault_in_room(self, room: str) -> str | None:
        return None


class LoginSection(Section):
    account: OneWord
    password: Secret | None = None

    @property
    def login(self) -> Login:
        return Login(self.account, _reveal(self.password))


class IrcSection(NetworkSection):
    url: str
    nick: str = "Netduel"
    password: Secret | None = None
    tls_ca: File | None = None
    tls_cert: File | None = None
    sasl: LoginSection | None = None
    nickserv: LoginSection | None = None
    channel_keys: dict[str, Secret] = Field(default_factory=dict)
    on_connect: Annotated[
        list[Annotated[Secret, AfterValidator(_raw_line)]],
        BeforeValidator(lambda lines: [lines] if isinstance(lines, str) else lines),
        Field(max_length=20),
    ] = Field(default_factory=list)

    @field_validator("url")
    @classmethod
    def _is_server(cls, url: str) -> str:
        parts = split_url(url, ("irc", "ircs"), "ircs://irc.example.net:6697")
        if parts.path.strip("/") or parts.fragment or parts.query:
            raise ValueError("name only the server here; channels go in an arena's rooms")
        return url

    @field_validator("nick")
    @classmethod
    def _is_nick(cls, nick: str) -> str:
        if not re.fullmatch(r"[A-Za-z\[-`{-}][A-Za-z0-9\[-`{-}-]{0,49}", nick):
            raise ValueError(
                "a nick has only letters, digits and -_[]{}|^, and starts with a letter"
            )
        return nick

    @model_validator(mode="after")
    def _can_log_in(self) -> Self:
        if self.sasl and not self.sasl.password and not self.tls_cert:
            raise fault("add a password, or a tls_cert for SASL EXTERNAL", "sasl")
        if self.nickserv and not self.nickserv.password:
            raise fault("add a password", "nickserv")
        if (self.tls_ca or self.tls_cert) and urlsplit(self.url).scheme != "ircs":
            raise fault("tls_ca and tls_cert need an ircs:// address", "url")
        # Any line but a change of modes may well be a login.
        lines = [each.get_secret_value().upper() for each in self.on_connect]
        sends_one = self.password or self.sasl or self.nickserv
        if sends_one or not all(line.startswith("MODE ") for line in lines):
            self._check_password_is_safe(self.url, "ircs")
        return self

    def fault_in_room(self, room: str) -> str | None:
        is_channel = re.fullmatch(r"[#&+!][^\s,\x00-\x1f]{0,100}", room)
        return None if is_channel else "an IRC channel looks like #netduel"

    def settings(self, name: str) -> IrcSettings:
        parts = urlsplit(self.url)
        tls = parts.scheme == "ircs"
        return IrcSettings(
            network=name,
            host=parts.hostname or "",
            port=parts.port or (6697 if tls else 6667),
            tls=tls,
            nick=self.nick,
            tls_ca=self.tls_ca,
            tls_cert=self.tls_cert,
            password=_reveal(self.password),
            sasl=self.sasl.login if self.sasl else None,
            nickserv=self.nickserv.login if self.nickserv else None,
            channel_keys={room: key.get_secret_value() for room, key in self.channel_keys.items()},
            on_connect=tuple(line.get_secret_value() for line in self.on_connect),
            pace=Pace(self.throttle.per_second, self.throttle.burst) if self.throttle else None,
        )


class MatrixSection(NetworkSection):
    url: str | None = None
    user: str
    password: Secret | None = None
    password_file: File | None = None
    access_token: Secret | None = None
    refresh_token: Secret | None = None
    encryption: bool = True

    @field_validator("url")
    @classmethod
    def _is_homeserver(cls, url: str | None) -> str | None:
        if url is not None:
            split_url(url, ("http", "https"), "https://matrix.example.org")
        return url and url.rstrip("/")

    @field_validator("user")
    @classmethod
    def _is_user_id(cls, user: str) -> str:
        if not re.fullmatch(r"@[^\s:]+:\S+", user):
            raise ValueError('should look like "@netduel:example.org"')
        return user

    @model_validator(mode="after")
    def _can_log_in(self) -> Self:
        if not (self.password or self.password_file or self.access_token):
            raise fault("add a password, a password_file or an access_token")
        if self.refresh_token and not self.access_token:
            raise fault("add the access_token that came with it", "refresh_token")
        if not self.url and not re.fullmatch(r"[\w.:\[\]-]+", self.user.partition(":")[2]):
            raise fault('should look like "@netduel:example.org"', "user")
        if self.url:
            self._check_password_is_safe(self.url, "https")
        if self.password_file is None:
            return self
        if self.password:
            raise fault("give a password or a password_file, not both", "password_file")
        try:
            password = _one_line(SecretStr(read_small(self.password_file).strip()))
        except (UserError, ValueError) as error:
            raise fault(str(error), "password_file") from None
        return self.model_copy(update={"password": password})

    def fault_in_room(self, room: str) -> str | None:
        if parse_room_name(room):
            return None
        return "a Matrix room looks like #netduel:example.org, or is an id or a matrix.to link"

    def settings(self, name: str, folder: Path) -> MatrixSettings:
        return MatrixSettings(
            network=name,
            url=self.url,
            user=self.user,
            folder=folder,
            password=_reveal(self.password),
            access_token=_reveal(self.access_token),
            refresh_token=_reveal(self.refresh_token),
            encryption=self.encryption,
            assumes_limits=bool(self.throttle),
        )
