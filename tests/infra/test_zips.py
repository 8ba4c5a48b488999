import io
import tracemalloc
import zipfile
import zlib
from contextlib import suppress

import openpyxl  # noqa: F401 - so that importing it is not counted as memory
import pytest

from decklog.tournaments.archive_file import Archive
from decklog_domain.errors import Refusal
from decklog_infra.files import read_sheets

READERS = {"[Content_Types].xml": read_sheets, "tournament.jsonl": lambda content: Archive.of_zip(content).log}


def understated(name, method):
    """20 MiB that claim to be 10 bytes, with a checksum to match."""
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as packed:
        packed.writestr(name, bytes(20 * 2**20))
        packed.getinfo(name).file_size, packed.getinfo(name).CRC = 10, zlib.crc32(bytes(10))
    return content.getvalue()


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
@pytest.mark.parametrize("name", READERS)
def test_a_zip_that_understates_its_size_is_never_unpacked_whole(name, method):
    content = understated(name, method)
    tracemalloc.start()
    try:
        with suppress(Refusal):
            READERS[name](content)
        assert tracemalloc.get_traced_memory()[1] < 5 * 2**20
    finally:
        tracemalloc.stop()


def test_an_archive_in_an_unusual_compression_says_how_to_pack_it():
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_LZMA) as packed:
        packed.writestr("tournament.jsonl", "{}")
    with pytest.raises(Refusal, match="Deflate"):
        READERS["tournament.jsonl"](content.getvalue())
