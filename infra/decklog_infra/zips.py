"""Unpacking a zip that may lie about its sizes."""

import io
import zipfile


class UnusualCompression(zipfile.BadZipFile):
    pass


def unpack(packed: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """It takes no more memory than the member's stated size. `ZipFile.read` inflates first, and cuts afterwards."""
    # For bzip2 and LZMA, Python does that whatever size is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnusualCompression
    with packed.open(member) as file:
        return file.read(member.file_size + 1)


def uncompressed(packed: zipfile.ZipFile) -> bytes:
    """The same zip with true sizes, which is safe to hand to a library."""
    with zipfile.ZipFile(plain := io.BytesIO(), "w") as copy:
        for name, member in {member.filename: member for member in packed.infolist()}.items():
            copy.writestr(zipfile.ZipInfo(name), unpack(packed, member))
    return plain.getvalue()
