"""The failure that a person can put right."""


class UserError(Exception):
    """Its message is one line that names the cause and, where it can, the fix."""
