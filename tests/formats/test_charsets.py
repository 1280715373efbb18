import gzip
import json

import pytest

from catalog.formats.charsets import UnknownEncoding, checked_encoding
from catalog.formats.entries import Overrides, batches_of
from catalog.formats.source import Source
from tests.formats.test_tables import workbook

WESTERN = ["José Müller", "François Dupré", "Søren Åberg", "Léon Béranger"]
FILLER = "".join(f"Gate {number} {'of a long title ' * 50},Ada Quill\n" for number in range(400)).encode()


def table(names):
    return "Title,Authors\n" + "".join(f"Lantern Routing {at},{name}\n" for at, name in enumerate(names))


def read(content, encoding=""):
    """The authors' names apart from the filler's, and the messages."""
    batches = list(batches_of(Source.of_bytes("file", content), Overrides(encoding=encoding)))
    names = [author.name for batch in batches for entry in batch.entries for author in entry.record.authors]
    return [name for name in names if name != "Ada Quill"], [each for batch in batches for each in batch.messages]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("names", [["Bo Reed"], [*WESTERN, "张伟"]])
def test_unicode_needs_no_notice(encoding, names):
    assert read(table(names).encode(encoding)) == (names, [])


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("Windows-1252", WESTERN),
        ("MacRoman", WESTERN),
        ("Windows-1250", ["Łukasz Dvořák"]),
        ("Windows-1251", ["Мария Соколова", "Дмитрий Воронов"]),
        ("GB18030", ["张伟", "王小明", "李建国"]),
    ],
)
@pytest.mark.parametrize("saved", [bytes, gzip.compress])
def test_another_encoding_is_detected_and_named(encoding, names, saved):
    found, (notice,) = read(saved(table(names).encode(encoding)))
    assert found == names
    assert notice.text.startswith(f"read as {encoding},")
    assert ("--encoding" in notice.text, "--" in notice.in_admin, "“Encoding”" in notice.in_admin) == (
        True,
        False,
        True,
    )


@pytest.mark.parametrize(
    "text",
    ["We don’t use labels.", "Tam O’Dunnell", "Nicolò Cera-Bianchi", "José Hernández; Luis Muñoz", "A naïve café."],
)
def test_windows_1252_wins_a_close_call(text):
    content = f"title,abstract\nDeep nets,{text}\n"
    with Source.of_bytes("file", content.encode("cp1252")).text() as file:
        assert file.read() == content


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "mac-roman"])
def test_the_first_accent_may_come_late(encoding):
    header, rows = table(WESTERN).encode(encoding).split(b"\n", 1)
    names, notices = read(header + b"\n" + FILLER + rows)
    assert (names, len(notices)) == (WESTERN, encoding != "utf-8")


@pytest.mark.parametrize("between", [b"", FILLER], ids=["near", "far"])
def test_a_stray_byte_leaves_the_rest_in_utf_8(between):
    names, (notice,) = read(table(["Łukasz Dvořák"]).encode() + between + b"Moss,Ren\xe9 Reed\n")
    assert names == ["Łukasz Dvořák", "René Reed"]
    assert "(1 of its bytes)" in notice.text


def test_a_little_utf_8_may_be_pasted_into_windows_1252():
    assert read(table(WESTERN).encode("cp1252") + "Moss,Zoë Reed\n".encode())[0] == [*WESTERN, "Zoë Reed"]


def test_what_is_not_text_has_no_encoding():
    assert read(workbook(Papers=[["Title", "Authors"], ["Moss", "José Müller"]])) == (["José Müller"], [])
    assert [each.cause for each in read(bytes(range(256)) * 9)[1]] == ["a binary file, not text"]


def test_a_named_encoding_overrules_all_but_the_mark_of_utf_8():
    names, (notice,) = read(table(["Νίκος Λύρας"]).encode("cp1253"), "cp1253")
    assert (names, notice.text) == (["Νίκος Λύρας"], "read as cp1253, as you chose")
    assert read(table(WESTERN).encode("utf-8-sig"), "cp1253") == (WESTERN, [])


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("utf-8", "not valid UTF-8 (byte 0x8E after “Title,Authors Lantern Routing 0,Jos”)"),
        ("cp1252", "not valid CP1252 (byte 0x8D after"),
        ("utf-16", "not valid UTF-16"),
    ],
)
def test_bytes_that_do_not_fit_a_named_encoding_are_refused(encoding, cause):
    names, (refusal,) = read(table(WESTERN).encode("mac-roman"), encoding)
    assert (names, refusal.cause[: len(cause)]) == ([], cause)
    assert "“Encoding”" in refusal.in_admin


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13", "locale", "a\0b"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(UnknownEncoding, match="is not a known encoding"):
        checked_encoding(name)


def test_half_a_surrogate_pair_in_json_becomes_a_question_mark():
    assert read(json.dumps({"title": "Moss", "authors": ["Bo Re\ud800e\0d"]}).encode())[0] == ["Bo Re?ed"]
