"""From the library's SVG to the PNG that a chat can show."""

import asyncio
import sys
import unicodedata
from typing import Any

import resvg_py

WIDTH = 1280

_LETTER = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">
<text y="15" font-family="'Trebuchet MS', 'Segoe UI', 'DejaVu Sans', sans-serif">{}</text></svg>"""


async def png(svg: str) -> bytes:
    """Draw a picture in another process. In a thread, resvg would hold the GIL and stop all chats.

    Raises:
        OSError: The picture could not be drawn.
    """
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, __file__, stdin=pipe, stdout=pipe, stderr=pipe
    )
    picture, complaint = await process.communicate(svg.encode())
    if process.returncode:
        cause = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise OSError(f"resvg failed: {cause}")
    return picture


def without_emoji(name: str) -> str:
    """Return a name for a picture, in which most fonts would draw an emoji as an empty box."""
    kept = (c for c in name if unicodedata.category(c) not in ("So", "Sk", "Cf") and c != "\ufe0f")
    return " ".join("".join(kept).split()) or name


def draw(svg: str, **fonts: Any) -> bytes:
    """Return a PNG. With no font, resvg would leave out the words without a complaint."""
    if len({resvg_py.svg_to_bytes(_LETTER.format(letter), **fonts) for letter in "ЖЮ"}) == 1:
        raise OSError("no font has Cyrillic letters; install DejaVu Sans")
    return resvg_py.svg_to_bytes(svg, background="#fff", width=WIDTH, **fonts)


if __name__ == "__main__":
    sys.stdout.buffer.write(draw(sys.stdin.buffer.read().decode()))
