"""What the bot knows of a channel's modes, as far as they bear on being heard."""

from dataclasses import dataclass, field

from adapters.irc.protocol.dialect import Dialect

_MOST_MASKS = 500


@dataclass
class ChannelModes:
    own: set[str] = field(default_factory=set)  # the bot's ranks
    flags: set[str] = field(default_factory=set)
    masks: set[tuple[str, str]] = field(default_factory=set)  # bans, quiets and exceptions

    def change(self, dialect: Dialect, given: bool, mode: str, argument: str) -> None:
        if mode in dialect.prefixes.values():
            if dialect.is_me(argument):
                (self.own.add if given else self.own.discard)(mode)
        elif mode not in "bqe":
            (self.flags.add if given else self.flags.discard)(mode)
        elif not given:
            self.masks.discard((mode, dialect.fold(argument)))
        elif len(self.masks) < _MOST_MASKS:
            self.masks.add((mode, dialect.fold(argument)))

    def diversion(self, dialect: Dialect) -> str | None:
        """The modes that send the bot's lines to the ops alone, if any do."""
        if self.own or "z" not in self.flags or not dialect.software.diverts_to_ops:
            return None
        if "m" in self.flags:
            return "+mz"
        matching = {mode for mode, mask in self.masks if dialect.matches_me(mask)}
        return f"+z and +{min(matching)}" if matching and "e" not in matching else None
