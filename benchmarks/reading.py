"""Undoing a network's layout, so that one set of patterns reads the referee on IRC and Matrix."""

import re

_ADDRESS = re.compile(r"([\w,]+): (\[#\d+\] )?(.*)", re.DOTALL)
_STATS = re.compile(r"(:?) Armor (\S+) · Chrome (\S+) · Style (\S+) · Wires ([\d,?]+)")
_OVER = re.compile(r"\w+(?:, \w+)?: the duel is over\.\n")


def pieces(text: str) -> list[str]:
    """Return what was merged into one message, each as one line in the referee's own order."""
    return [_on_one_line(piece) for piece in re.split(r" \| |\n\n", _unaddressed(text))]


def _unaddressed(text: str) -> str:
    """Take off the nicks that IRC puts first, or put them back in their sentence."""
    if found := _ADDRESS.fullmatch(text):
        nicks, label, rest = found[1].split(","), found[2] or "", found[3]
        if all(re.search(rf"\b{nick}\b", rest) for nick in nicks):
            return label + rest
        if re.match("you|my |send ", rest):
            return f"{label}{', '.join(nicks)}, {rest}"
    return text


def _on_one_line(piece: str) -> str:
    def short(found: re.Match[str]) -> str:
        return " A{} C{} S{} W{}".format(*found.groups()[1:]) + ("." if found[1] else "")

    piece = _STATS.sub(short, _OVER.sub("", piece))
    return piece.replace(":\n• ", ": ").replace("\n• ", " · ").replace("\n", " ")
