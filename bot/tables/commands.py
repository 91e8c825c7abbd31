"""Every command of the tables."""

from bot.tables import checks, directing, hosting, sheets

COMMANDS = [*hosting.COMMANDS, *sheets.COMMANDS, *checks.COMMANDS, *directing.COMMANDS]
