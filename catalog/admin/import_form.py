"""What a curator gives to begin an import."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from django import forms
from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile
from unfold import widgets

from catalog.formats.charsets import UnknownEncoding, checked_encoding
from catalog.formats.cleaning import MAX_VENUE_LENGTH
from catalog.formats.library.exports import unpacked
from catalog.formats.pdf_files import HEAD_SIZE, is_pdf, starts_a_pdf
from catalog.formats.record import MAX_YEAR, MIN_YEAR
from catalog.formats.source import Source
from catalog.formats.tables.columns import FIELDS, IGNORED, BadMapping, parse_map
from catalog.services.importing import IfDeleted, ImportOptions
from catalog.services.lookup.papers import pasted_identifiers
from catalog.text.identifiers import Identifier
from catalog.text.names import slug_key
from catalog.text.storable import storable

MAX_UPLOAD_SIZE = 100_000_000
MAX_PDFS_SIZE = 900_000_000  # with the rest, within the 1 GB of a request that Waitress takes
MAX_LOOKUPS = 200
PRIVATE = "private"


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    widget = _FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        """A zip that holds a library is left out, and its files are put into `members`."""
        files = []
        self.members: list[tuple[Source, bool]] = []  # each with whether it is a PDF
        for file in (super(_FilesField, self).clean(file) for file in data or ()):
            if members := _library_in(file):
                self.members += [(member, is_pdf(member)) for member in members]
            else:
                files.append(file)
        sizes = [(file.size, _is_pdf(file)) for file in files] + [(each.size, pdf) for each, pdf in self.members]
        if (pdfs_size := sum(size for size, pdf in sizes if pdf)) > MAX_PDFS_SIZE:
            raise forms.ValidationError(
                f"One upload takes {MAX_PDFS_SIZE // 10**6} MB of PDFs. "
                "Send them in parts, or give their folder to `claimbook import_seeds`."
            )
        if sum(size for size, _ in sizes) - pdfs_size > MAX_UPLOAD_SIZE:
            raise forms.ValidationError(
                f"One upload takes {MAX_UPLOAD_SIZE // 10**6} MB. Gzip the files, or import them in several parts."
            )
        return files


def _library_in(file: UploadedFile) -> list[Source]:
    file.seek(0)
    if file.read(2) != b"PK":
        return []
    file.seek(0)
    if isinstance(file, TemporaryUploadedFile):
        source = Source.of_path(Path(file.temporary_file_path()))
        source.name = storable(str(file.name))
    else:
        source = Source.of_bytes(str(file.name), file.read())
    return [member for member in unpacked(source) if member is not source]


def _is_pdf(file: UploadedFile) -> bool:
    file.seek(0)
    head = file.read(HEAD_SIZE)
    file.seek(0)
    return starts_a_pdf(head)


class _TextInput(widgets.UnfoldAdminTextInputWidget):
    def format_value(self, value: Any) -> str:
        """Also an empty field has a `value`, for scripts that send a preview's fields back."""
        return super().format_value(value) or ""


class OptionsForm(forms.Form):
    venue = forms.CharField(
        required=False,
        max_length=MAX_VENUE_LENGTH,
        widget=widgets.UnfoldAdminTextInputWidget,
        help_text="In place of what the files say.",
    )
    year = forms.IntegerField(
        required=False,
        min_value=MIN_YEAR,
        max_value=MAX_YEAR,
        # Checked here, since a browser cannot point at a field that is folded away, and then says nothing.
        widget=widgets.UnfoldAdminTextInputWidget({"inputmode": "numeric"}),
    )
    columns = forms.CharField(
        label="Column map",
        required=False,
        max_length=2000,
        widget=widgets.UnfoldAdminTextInputWidget({"placeholder": "Paper=title, When=year"}),
        help_text="For a table with headers of your own: a header or a column's number, =, and its field. "
        f"Fields: {', '.join(FIELDS)}, or {IGNORED}.",
    )
    encoding = forms.CharField(
        required=False,
        max_length=40,
        widget=_TextInput,
        help_text="If a file's letters look wrong: Windows-1252, Windows-1250, MacRoman, GBK or another.",
    )
    notes = forms.ChoiceField(
        label="Who sees the notes",
        required=False,
        choices=[("", "The team, and anyone who can read the catalog"), (PRIVATE, "Only me (private)")],
        widget=widgets.UnfoldAdminSelectWidget,
        help_text="The notes of a Zotero, JabRef or Mendeley library become your annotations.",
    )

    def clean_venue(self) -> str:
        venue = " ".join(self.cleaned_data["venue"].split())
        if venue and not slug_key(venue):
            raise forms.ValidationError("A venue needs a letter or digit.")
        return venue

    def clean_columns(self) -> dict[str, str]:
        try:
            return parse_map([self.cleaned_data["columns"]])
        except BadMapping as error:
            raise forms.ValidationError(str(error)) from error

    def clean_encoding(self) -> str:
        try:
            return checked_encoding(self.cleaned_data["encoding"])
        except UnknownEncoding as error:
            raise forms.ValidationError(str(error)) from error

    @property
    def options(self) -> ImportOptions:
        values = self.cleaned_data
        return ImportOptions(
            values["venue"],
            values["year"],
            columns=values["columns"],
            if_deleted=IfDeleted.KEEP_OUT,
            encoding=values["encoding"],
            private_notes=values["notes"] == PRIVATE,
        )


class ImportForm(OptionsForm):
    uploads = _FilesField(
        label="Files",
        required=False,
        allow_empty_file=True,
        help_text="A zip of a Zotero export with its files. "
        "PDFs, BibTeX, RIS, CSL-JSON, CSV, XLSX, text, or a dump of OpenReview, arXiv, OpenAlex and others.",
    )
    text = forms.CharField(
        label="Or paste",
        required=False,
        widget=widgets.UnfoldAdminTextareaWidget({"rows": 8}),
        help_text="Abstracts with a blank line between them, or BibTeX. Or arXiv links and DOIs, one a line, "
        "which are looked up at arXiv and OpenAlex.",
    )

    wanted: list[Identifier] = []

    def clean_text(self) -> str:
        try:
            self.wanted = pasted_identifiers(self.cleaned_data["text"]) or []
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error
        if len(self.wanted) > MAX_LOOKUPS:
            raise forms.ValidationError(f"One import looks up {MAX_LOOKUPS} links; these are {len(self.wanted):,}.")
        return "" if self.wanted else str(self.cleaned_data["text"])

    def clean(self) -> None:
        if not self.errors and not (
            self.cleaned_data["uploads"] or self.members or self.cleaned_data["text"] or self.wanted
        ):
            raise forms.ValidationError("Choose a file, or paste something.")

    @property
    def members(self) -> list[tuple[Source, bool]]:
        return cast(_FilesField, self.fields["uploads"]).members

    @property
    def pdfs(self) -> list[UploadedFile]:
        return list(filter(_is_pdf, self.cleaned_data["uploads"]))

    def contents(self) -> Iterator[tuple[str, bytes]]:
        """Of all but the PDFs."""
        for file in self.cleaned_data["uploads"]:
            if not _is_pdf(file):
                yield file.name, file.read()
        if self.cleaned_data["text"]:
            # With the mark, an encoding that is named for the files does not apply to it.
            yield "pasted text", storable(self.cleaned_data["text"]).encode("utf-8-sig")
