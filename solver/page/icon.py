"""The page's icon: a die on green felt, small enough to survive a round mask."""

import struct
import zlib

import numpy as np

_FELT, _BONE = np.array([23, 96, 63]), np.array([255, 254, 251])
_PIPS = [(x, y) for x in (-0.125, 0.125) for y in (-0.15, 0, 0.15)]


def die_icon(size: int) -> bytes:
    """A square PNG."""
    y, x = (np.mgrid[:size, :size] + 0.5) / size - 0.5
    # How far each pixel is outside the die, or inside a pip; the edge is blurred over one pixel.
    outside = np.hypot(np.maximum(abs(x) - 0.19, 0), np.maximum(abs(y) - 0.19, 0)) - 0.1
    for across, down in _PIPS:
        outside = np.maximum(outside, 0.052 - np.hypot(x - across, y - down))
    felt = np.clip(outside * size + 0.5, 0, 1)[..., None]
    pixels = (felt * _FELT + (1 - felt) * _BONE).round().astype(np.uint8)
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels)),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
