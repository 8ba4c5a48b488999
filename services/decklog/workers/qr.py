"""QR codes."""

from collections.abc import Sequence

import segno


def qr_codes(texts: Sequence[str]) -> list[str]:
    """As data: URLs of SVG."""
    return [segno.make_qr(text, error="m").svg_data_uri(scale=4, light="#fff") for text in texts]
