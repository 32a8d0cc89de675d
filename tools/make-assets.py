#!/usr/bin/env python3
"""Writes assets/models/crate.png: planks in a frame, with a brace across them."""

import math
import struct
import zlib
from pathlib import Path

SIZE = 256
FRAME = 28  # the width of the frame and of the brace, in texels
WOOD = (190, 135, 78)


def grain(along: float, across: float, board: int) -> float:
    """A brightness near 1. Each board has wavy lines of its own that run along it."""
    wave = 2.5 * math.sin(along / 37 + 2.1 * board) + math.sin(along / 13 + board)
    return 1 + 0.05 * math.sin(0.9 * (across + wave)) + 0.05 * math.sin(5.3 * board)


def board_at(x: int, y: int) -> tuple[float, float]:
    """The brightness of the board that is on top here, and the distance to its nearest edge."""
    from_side, from_top = min(x, SIZE - 1 - x), min(y, SIZE - 1 - y)
    if from_top < FRAME:
        return grain(x, y, 7 + y // 128), min(from_top, FRAME - 1 - from_top, from_side)
    if from_side < FRAME:
        return grain(y, x, 9 + x // 128), min(from_side, FRAME - 1 - from_side)
    off_brace = (x + y - SIZE + 1) / math.sqrt(2)
    if abs(off_brace) < FRAME / 2:
        return grain((x - y) / math.sqrt(2), off_brace, 11), FRAME / 2 - abs(off_brace)
    plank, across = divmod(x - FRAME, 40)
    return 0.75 * grain(y, x, plank), min(across, 39 - across)


def texel(x: int, y: int) -> bytes:
    if math.hypot(min(x, SIZE - 1 - x) - FRAME / 2, min(y, SIZE - 1 - y) - FRAME / 2) < 3.5:
        return bytes((70, 70, 76))  # a nail
    brightness, to_edge = board_at(x, y)
    return bytes(round(part * brightness * min(0.45 + to_edge / 4, 1)) for part in WOOD)


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def main() -> None:
    rows = b"".join(b"\0" + b"".join(texel(x, y) for x in range(SIZE)) for y in range(SIZE))
    header = struct.pack(">IIBBBBB", SIZE, SIZE, 8, 2, 0, 0, 0)
    chunks = png_chunk(b"IHDR", header) + png_chunk(b"IDAT", zlib.compress(rows, 9)) + png_chunk(b"IEND", b"")
    (Path(__file__).parent.parent / "assets/models/crate.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


if __name__ == "__main__":
    main()
