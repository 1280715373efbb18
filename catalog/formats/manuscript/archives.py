"""The files in Overleaf's zip or arXiv's tar.gz. They are unpacked in memory, and a zip's only when they are read."""

import io
import tarfile
import zipfile
import zlib
from functools import partial

from catalog.formats.manuscript.content import BadManuscript
from catalog.formats.manuscript.files import TOO_MANY_FILES, Reader, reader_of, shown
from catalog.formats.manuscript.limits import MAX_FILES, MAX_SIZE
from catalog.formats.record import BadFile
from catalog.formats.source import Source, check_unpacked_size

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_GZIP = b"\x1f\x8b"
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_DAMAGED = "it is damaged or cut off"
_TOO_LARGE = f"it is larger than {MAX_SIZE // 10**6} MB, which is the limit; leave out the figures"


def is_archive(content: bytes) -> bool:
    return content.startswith((*_ZIP, _GZIP)) or _is_tar(content)


def members_of(name: str, content: bytes) -> dict[str, Reader]:
    try:
        if len(content) > MAX_SIZE:
            raise BadFile(_TOO_LARGE)
        return _in_zip(name, content) if content.startswith(_ZIP) else _in_tar(name, content)
    except BadFile as error:
        raise BadManuscript(f"{shown(name)} cannot be read: {error}.") from None
    except _DAMAGE:
        raise BadManuscript(f"{shown(name)} cannot be read: {_DAMAGED}.") from None


def _is_tar(content: bytes) -> bool:
    return content[257:262] == b"ustar"


def _in_zip(name: str, content: bytes) -> dict[str, Reader]:
    if content.count(b"PK\x01\x02") > MAX_FILES:  # each entry of its directory begins so, and listing them is slow
        raise BadFile(TOO_MANY_FILES)
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    if any(member.filename == "word/document.xml" for member in members):
        raise BadFile("it is a Word document; save it as a PDF")
    if any(member.flag_bits & 1 for member in members):
        raise BadFile("it is encrypted; pack it again without a password")
    # zipfile unpacks the other kinds without regard to how much is asked for.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise BadFile("it is compressed in an unusual way; pack it again as a plain zip")
    check_unpacked_size(len(content), sum(member.file_size for member in members))
    return {member.filename: partial(_unzipped, name, archive, member) for member in members}


def _unzipped(name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(min(most, member.file_size + 1))
    except _DAMAGE:
        raise BadManuscript(f"{shown(name)} cannot be read: {_DAMAGED}.") from None


def _in_tar(name: str, packed: bytes) -> dict[str, Reader]:
    unpacked = io.BytesIO()
    with Source.of_bytes(name, packed).binary() as file:
        while chunk := file.read(1 << 20):
            unpacked.write(chunk)
            if unpacked.tell() > MAX_SIZE:
                raise BadFile(_TOO_LARGE)
    content = unpacked.getvalue()
    if not _is_tar(content):  # arXiv gives a paper of one file without a tar around it
        return {f"{name.removesuffix('.gz').removesuffix('.tex')}.tex": reader_of(content)}
    found: dict[str, Reader] = {}
    with tarfile.open(fileobj=io.BytesIO(content), mode="r:") as archive:
        for count, member in enumerate(archive):
            if count >= MAX_FILES:
                raise BadFile(TOO_MANY_FILES)
            if member.isfile() and not member.issparse():
                found[member.name] = partial(_part, content, member.offset_data, member.size)
    return found


def _part(content: bytes, start: int, size: int, most: int) -> bytes:
    return content[start : start + min(size, most)]
