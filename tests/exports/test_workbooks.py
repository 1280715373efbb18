import errno
import io
import os
import tempfile
import zipfile

import openpyxl
import pytest

from catalog import exports
from catalog.formats.writing import workbook
from catalog.formats.writing.tables import Sheet
from tests.formats.reading import read


@pytest.fixture
def temporary_files(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return lambda: list(tmp_path.iterdir())


def written(headers, rows):
    return b"".join(workbook.write(Sheet("Rows", headers, rows)))


def cells(*values):
    return openpyxl.load_workbook(io.BytesIO(written(["=text"], [[each] for each in values]))).active


def test_text_is_never_taken_for_anything_else():
    texts = ["=1+1", "{=A1}", "https://a.example/b", "007", "1e5", "#N/A", "<r>a</r>", " padded ", "a\tb\nc"]
    _, *column = cells(*texts)["A"]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in column] == [(text, "s", None) for text in texts]
    assert [cell.quotePrefix for cell in column[:3]] == [True, False, False]


def test_what_xml_cannot_hold_is_left_out():
    _, *column = cells("a\x07\ud800\uffffb", "c\r\nd\re", "\ud800" + "f" * 20_000)["A"]
    assert [cell.value for cell in column] == ["ab", "c\nd\ne", "f" * 20_000]


def test_text_that_looks_like_an_escape_comes_back():
    assert read(written(["title"], [["On a_x0041_b"]]))[0].title == "On a_x0041_b"


def test_the_header_is_bold_frozen_and_filters():
    sheet = cells("a" * 100, 2)
    assert (sheet["A1"].font.b, sheet.freeze_panes, sheet.auto_filter.ref) == (True, "A2", "A1:A3")
    assert int(sheet.column_dimensions["A"].width) == 60
    assert list(cells().values) == [("=text",)]


def test_the_start_that_is_sent_ahead_is_the_librarys_own(tmp_path):
    sheet = Sheet("Rows", ["text"], [["a"]])
    workbook._build(tmp_path / "whole.xlsx", sheet)
    start = next(exports.encoded(workbook.write(sheet)))
    assert (start[:2], (tmp_path / "whole.xlsx").read_bytes().startswith(start)) == (b"PK", True)


def test_no_file_stays_after_a_download_whole_or_abandoned(temporary_files):
    written(["text"], [["a"]])
    assert temporary_files() == []
    pieces = exports.encoded(workbook.write(Sheet("Rows", ["text"], ([os.urandom(500).hex()] for _ in range(500)))))
    next(pieces), next(pieces)
    assert temporary_files()
    pieces.close()
    assert temporary_files() == []


def test_no_file_stays_after_an_interruption(temporary_files):
    def rows():
        yield from [["a"]] * 200
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        written(["text"], rows())
    assert temporary_files() == []


def test_a_full_disk_is_reported_as_such(temporary_files, monkeypatch):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(zipfile.ZipFile, "write", fail)
    with pytest.raises(OSError, match="No space left"):
        written(["text"], [["a"]])
    assert temporary_files() == []
