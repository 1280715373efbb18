"""Which encoding a file is in. chardet decides; this module chooses the bytes that it sees."""

import codecs
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

from catalog.formats.record import Notice

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# What Excel and reference managers save. Each further candidate is one more way to misread a short file.
_LEGACY = ("cp1252", "cp1250", "cp1251", "mac-roman", "gb18030", "big5", "cp932", "cp949")
_LATIN = ("Windows-1252", "Windows-1250", "MacRoman")
_ACCENTED_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*[\x80-\xff][A-Za-z\x80-\xff]*")
_SAMPLE_SIZE = 16_384
_PASSAGE_SIZE = 256
_ENOUGH_STRAY_BYTES = 50_000_000  # so that a huge binary file is not read to its end
_LENIENT = "windows-1252"


class UnknownEncoding(ValueError):
    pass


class Charset(NamedTuple):
    name: str
    is_given: bool = False
    stray_bytes: int = 0  # which are not UTF-8

    @property
    def codec(self) -> tuple[str, str]:
        """The encoding and the error handler to decode with."""
        codec = codecs.lookup(self.name).name
        if not self.is_given and codec in ("utf-8", "utf-8-sig", "cp1252"):
            return "utf-8-sig", _LENIENT
        return "utf-8-sig" if codec == "utf-8" else codec, "strict"

    @property
    def notice(self) -> Notice | None:
        if not codecs.lookup(self.name).name.startswith("utf"):
            if self.is_given:
                return Notice("", f"read as {self.name}, as you chose")
            guess = f"read as {self.name}, which is a guess"
        elif self.stray_bytes and self.codec[1] == _LENIENT:
            guess = f"read as UTF-8, and as Windows-1252 where it is not ({self.stray_bytes:,} of its bytes)"
        else:
            return None
        # An import replaces no authors, and the admin shows this on its preview.
        doubt = f"{guess}; if letters look wrong,"
        return Notice("", with_advice(f"{doubt} undo the import and")[0], with_advice(doubt)[1])


def with_advice(start: str) -> tuple[str, str]:
    """For the command, and for the admin."""
    return f"{start} name its encoding with --encoding", f"{start} name its encoding under “Encoding”"


def checked_encoding(name: str) -> str:
    """What a user typed, if it is empty or names an encoding of text."""
    try:
        if name := name.strip():
            io.TextIOWrapper(io.BytesIO(), codecs.lookup(name).name)  # refuses base64 and the like
    except (LookupError, ValueError) as error:
        raise UnknownEncoding(
            f"“{name}” is not a known encoding. Usual ones are UTF-8, Windows-1252, Windows-1250, MacRoman and GBK."
        ) from error
    return name


def detect(chunks: Iterable[bytes]) -> Charset:
    """Abstracts are nearly all ASCII, so the sample is the file's start and the passages that are not UTF-8."""
    import chardet  # slow to load, and few commands read files

    decoder = codecs.getincrementaldecoder("utf-8")("ignore")
    sample, stray_bytes, multibyte_characters = b"", 0, 0
    for chunk in chunks:
        passages = (chunk[at : at + _PASSAGE_SIZE] for at in range(0, len(chunk), _PASSAGE_SIZE))
        sample = sample or next(passages)
        if not chunk.isascii():
            text = decoder.decode(chunk)
            multibyte_characters += len(text) - len(text.encode("ascii", "ignore"))
            stray_bytes += len(chunk) - len(text.encode())
            if stray_bytes > len(decoder.getstate()[0]) and len(sample) < _SAMPLE_SIZE:
                sample += b"".join(each for each in passages if each.decode(errors="ignore").encode() != each)
        if stray_bytes > max(multibyte_characters, _ENOUGH_STRAY_BYTES):
            break
    # chardet rules out UTF-8 for a single stray byte, which would garble all the other letters.
    candidates = _UNICODE + _LEGACY if stray_bytes > multibyte_characters else _UNICODE
    found = chardet.detect(sample, max_bytes=_SAMPLE_SIZE, include_encodings=candidates, no_match_encoding=None)
    name = found["encoding"] or "utf-8"
    if name in _LATIN[1:] and _may_be_windows_1252(sample):
        name = _LATIN[0]
    return Charset(name, stray_bytes=stray_bytes)


def _may_be_windows_1252(sample: bytes) -> bool:
    """It is by far the commonest, so a narrow lead is not enough: that would turn "don’t" into "donít"."""
    import chardet

    words = b" ".join(_ACCENTED_WORD.findall(sample[:_SAMPLE_SIZE]))
    guesses = chardet.detect_all(words, ignore_threshold=True, include_encodings=_LATIN)
    return any(each["encoding"] == _LATIN[0] and 2 * each["confidence"] >= guesses[0]["confidence"] for each in guesses)


def _stray_byte_as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.start + 1]).decode("cp1252", "replace"), error.start + 1


# Reads UTF-8, Windows-1252 and files pasted together from both in one pass: the two are almost never mistaken.
codecs.register_error(_LENIENT, _stray_byte_as_windows_1252)
