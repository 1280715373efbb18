import gzip
import io
import tarfile
import tempfile
import zipfile

import pytest
from PIL import Image

from catalog.formats.manuscript.content import BadManuscript
from catalog.formats.manuscript.reading import read_manuscript, read_uploads
from tests.manuscript.projects import BIB, document, text_of, zipped
from tests.pdfs import TITLE, paper_pdf

PROJECT = {
    "Moss/vision_2030.tex": document(
        r"\input{parts/a} \input parts/b_2 \include{parts/c.tex} \subfile{parts/d} \import{parts/}{e} \cite{moss}"
    ),
    "Moss/parts/a.tex": "a",
    "Moss/parts/b_2.tex": "b \\endinput no",
    "Moss/parts/c.tex": r"c \input{parts/c}",
    "Moss/parts/d.tex": r"\documentclass[../vision_2030]{subfiles}\begin{document}d \end{document} no",
    "Moss/parts/e.tex": r"e \subimport{deep/}{f}",
    "Moss/parts/deep/f.tex": r"f \input{lost}",
    "Moss/refs.bib": BIB,
    "Moss/rebuttal.tex": document(r"\cite{moss} \cite{pine}"),
    "Moss/main.tex": document("An empty start."),
    "__MACOSX/Moss/._main.tex": document(r"\cite{moss}"),
}


def tarred(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize("pack", [zipped, tarred, None])
def test_project(pack, tmp_path):
    manuscript = read_uploads({"moss": pack(PROJECT)}) if pack else read_manuscript(write(tmp_path, PROJECT))
    assert (text_of(manuscript), manuscript.keys) == ("a b c d e f [1]", ("moss",))
    assert manuscript.notices == (
        "Moss/parts/c.tex inputs itself, and was read once.",
        "lost.tex was not read: it is not among the manuscript's files.",
        "Moss/vision_2030.tex was taken for the main file, and not Moss/main.tex, Moss/rebuttal.tex.",
    )


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig", "utf-16"])
def test_files_chosen_together_have_lost_their_folders(encoding):
    files = {"paper.tex": document(r"\input{parts/One} \cite{moss}"), "one.tex": "Réed\r\n% no\r", "refs.bib": BIB}
    manuscript = read_uploads({name: text.encode(encoding) for name, text in files.items()} | {"a.pdf": b"%PDF-1.4"})
    assert (text_of(manuscript), manuscript.keys, manuscript.notices) == ("Réed [1]", ("moss",), ())


@pytest.mark.parametrize(
    ("main", "other", "citations"),
    [("diffusion.tex", "conference.tex", 5), ("sample-sigconf.tex", "main.tex", 1), ("main.tex", "main_old.tex", 9)],
)
def test_main_file(main, other, citations):
    files = {main: document(r"\cite{moss}" * 8), other: document(r"\cite{pine}" * citations), "refs.bib": BIB}
    assert read_uploads({name: text.encode() for name, text in files.items()}).keys == ("moss",)


def test_one_gzipped_file():
    assert text_of(read_uploads({"2030.99901.gz": gzip.compress(document("a").encode())})) == "a"


def test_nothing_outside_of_the_folder_is_read(tmp_path):
    names = ["../private", (tmp_path / "private").as_posix(), "link", "linked/private", "parts/../../private"]
    body = "".join(rf"\input{{{name}}}" for name in names) + r"\import{../}{private} \cite{moss}"
    write(tmp_path, {"private.tex": "private", "refs.bib": BIB, "paper/main.tex": document(body)})
    (tmp_path / "paper/link.tex").symlink_to(tmp_path / "private.tex")
    (tmp_path / "paper/refs.bib").symlink_to(tmp_path / "refs.bib")
    (tmp_path / "paper/linked").symlink_to(tmp_path)
    for path in (tmp_path / "paper/main.tex", tmp_path / "paper"):
        manuscript = read_manuscript(path)
        assert (text_of(manuscript), manuscript.keys) == ("[1]", ())
        assert manuscript.notices[0] == "../private.tex was not read: it is outside of the manuscript's folder."


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (dict, "Choose a PDF"),
        (lambda: {"a.tex": b""}, "the file is empty"),
        (lambda: {"a.txt": b"Some words."}, "neither LaTeX"),
        (lambda: {"a.png": b"\x89PNG\0\\begin"}, "neither LaTeX"),
        (lambda: {"a.bib": BIB.encode()}, "only a bibliography"),
        (lambda: {"a.tex": b"a", "b.tex": b"b"}, "Add the main file"),
        (lambda: {"a.pdf": b"<html>"}, "a web page"),
        (lambda: {"a.pdf": b"%PDF-1.4", "b.pdf": b"%PDF-1.4"}, "one PDF at a time"),
        (lambda: {"a.zip": zipped({"a.png": ""})}, "no .tex file"),
        (lambda: {"a.zip": zipped(PROJECT)[:-40]}, "damaged or cut off"),
        (lambda: {"a.tar.gz": tarred(PROJECT)[:-40]}, "damaged or cut off"),
        (lambda: {"a.zip": zipped(PROJECT, zipfile.ZIP_BZIP2)}, "plain zip"),
        (lambda: {"a.docx": zipped({"word/document.xml": ""})}, "Word document"),
        (lambda: {"a.zip": zipped({"a.tex": "a"}) + b"PK\x01\x02" * 10_000}, "10,000 files"),
        (lambda: {"a.zip": zipped({"a.tex": bytes(33_000_000)})}, "250 times its size"),
    ],
)
def test_refusal(files, message):
    with pytest.raises(BadManuscript, match=message):
        read_uploads(files())


def test_a_missing_file(tmp_path):
    with pytest.raises(BadManuscript, match=r"lost\.tex cannot be read: no such file"):
        read_manuscript(tmp_path / "lost.tex")


def test_a_pdf_is_read_from_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    content = paper_pdf()
    assert read_uploads({"moss": content}).layout.header.title == TITLE
    Image.new("L", (60, 80)).save(scan := io.BytesIO(), "PDF")
    with pytest.raises(BadManuscript, match="it is a scan"):
        read_uploads({"moss.pdf": scan.getvalue()})
    with pytest.raises(BadManuscript, match="needs a password"):
        read_uploads({"moss.pdf": paper_pdf(password="fern")})
    with pytest.raises(BadManuscript, match=r"moss\.pdf cannot be read: it is cut off"):
        read_uploads({"moss.pdf": content[:2000]})
