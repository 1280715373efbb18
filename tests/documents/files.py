"""Odd PDFs, and short ways to add PDFs."""

import hashlib
import io
import zlib

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from catalog.formats.source import Source
from catalog.services.importing import ImportOptions, import_sources


def import_pdfs(*contents, **options):
    sources = [Source.of_bytes(f"{number}.pdf", content) for number, content in enumerate(contents, 1)]
    return import_sources(sources, ImportOptions(**options))


def add_on_page(client, paper, content, name="dropped.pdf", **fields):
    file = SimpleUploadedFile(name, content)
    return client.post(f"{paper.get_absolute_url()}pdfs/", {"file": file, **fields})


def digest(content):
    return hashlib.sha256(content).hexdigest()


def stored(folder):
    return sorted(path.stem for path in folder.rglob("*") if path.is_file())


def scan():
    file = io.BytesIO()
    Image.new("L", (60, 80), 200).save(file, "PDF", creationDate=None, modDate=None)
    return file.getvalue()


def drawing(operators, pages=1):
    """Each page has these operators. PDFium finds the objects without an index."""
    content = zlib.compress(operators, 1)
    return (
        b"%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
        b"2 0 obj <</Type/Pages/Count %d/Kids[%s]>> endobj\n"
        b"3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R>> endobj\n"
        b"4 0 obj <</Length %d/Filter/FlateDecode>> stream\n%s\nendstream endobj\n"
        b"trailer <</Root 1 0 R>>\nstartxref\n0\n%%%%EOF\n"
    ) % (pages, b"3 0 R " * pages, len(content), content)
