"""What a server's software does, where nothing that it advertises would say so."""

import re
from typing import NamedTuple


class Software(NamedTuple):
    # It puts "Quit: " or quotes around a user's parting words, so the server's own can be trusted.
    marks_quits: bool = False
    # It drops the lines of those without voice when a channel is busy, or their targets are many.
    throttles_unvoiced: bool = False
    # Under +z, what a mute would refuse goes to the ops alone, with no error.
    diverts_to_ops: bool = False
    hiding_modes: str = ""  # channel modes that keep members out of NAMES


# The first whose pattern is in the version that comes with the welcome.
_KNOWN = {
    r"solanum|charybdis|seven|oftc": Software(True, True, True),
    r"hybrid|ratbox|plexus": Software(True, True),
    r"^u2\.|snircd": Software(True, True, hiding_modes="Dd"),
    r"ergo|oragono": Software(True, hiding_modes="u"),
    r"ngircd": Software(True),
    r"inspircd": Software(hiding_modes="uD"),
    r"unreal": Software(hiding_modes="Dd"),
}


def software_of(version: str) -> Software:
    found = (kind for pattern, kind in _KNOWN.items() if re.search(pattern, version, re.I))
    return next(found, Software())
