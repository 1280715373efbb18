import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from catalog.models import Annotation, ChangeSet, Document, Paper, PaperTag, Tag
from catalog.services.importing import ImportOptions, find_sources, import_sources
from tests.admin.imports import begin, press, shown
from tests.papers import import_text
from tests.pdfs import TITLE, paper_pdf
from tests.people import client_of, delete, edit, member, merge, titled, undo
from tests.zotero import collection, item, rdf

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

PDF = paper_pdf()
FILES = {2: "files/2/paper.pdf", 3: "files/3/page.html", 4: "../secret.pdf"}


def export(notes, tags=("to read", "dull")):
    notes = {number: f"<p>{text}</p>" for number, text in notes.items()}
    return rdf(item(1, TITLE, tags=tags, notes=notes, files=FILES), collection(1, "Thesis", "item_1"))


def bodies():
    return sorted(Annotation.objects.values_list("body", flat=True))


def tags():
    return sorted(PaperTag.objects.values_list("tag__name", flat=True))


def test_later_exports_add_what_is_new_and_respect_people(tmp_path, curator):
    folder = tmp_path / "library"
    for name in ("2", "3"):
        (folder / "files" / name).mkdir(parents=True)
    (folder / "files/3/page.html").write_text("<html></html>")
    (folder / "files/3/site.css").write_text("p {}")
    (tmp_path / "secret.pdf").write_bytes(PDF)

    def run(text, **options):
        (folder / "library.rdf").write_text(text)
        report = import_sources(find_sources([folder]), ImportOptions(extract=False, **options))
        return str(report), " ".join(map(str, report.notices))

    first = export({5: "Check the split", 6: "Ask Bo", 7: "Too slow"})
    counts, notices = run(first, dry_run=True)
    assert "3 notes: 3 new. New notes become annotations by imported-notes, a stand-in" in notices
    assert not Paper.objects.exists()
    assert run(first) == (counts, notices)
    assert counts == "1 created, 0 updated, 0 unchanged, 0 refused"
    for said in ("paper.pdf is not found", "page.html is left out", "secret.pdf is outside"):
        assert said in notices
    assert (tags(), Document.objects.count()) == (["Thesis", "dull", "to read"], 0)

    (folder / FILES[2]).write_bytes(PDF)
    assert run(first)[0] == "0 created, 1 updated, 0 unchanged, 0 refused"
    assert (Document.objects.get().paper, len(bodies())) == (Paper.objects.get(), 3)

    edit(curator, Annotation.objects.get(body="Ask Bo"), body="Asked")
    for row in (
        Annotation.objects.get(body="Too slow"),
        PaperTag.objects.get(tag__name="dull"),
        Document.objects.get(),
    ):
        delete(curator, row)
    later = export({5: "All wrong", 6: "Ask Cy", 7: "Far too slow", 8: "New"}, ["dull", "read"])
    assert "stays as written here" in run(later)[1]
    action = ChangeSet.objects.first()
    assert run(first)[0] == run(later)[0] == "0 created, 0 updated, 1 unchanged, 0 refused"
    assert (bodies(), tags()) == (["All wrong", "Asked", "New"], ["Thesis", "read", "to read"])
    assert not Document.objects.exists()

    undo(curator, action)
    assert (bodies(), tags()) == (["Asked", "Check the split"], ["Thesis", "to read"])
    run(later)
    assert (bodies(), tags()) == (["All wrong", "Asked", "New"], ["Thesis", "read", "to read"])


def test_a_note_without_an_id_is_known_by_its_words_also_after_a_merge(curator, lantern):
    ris = "TY  - JOUR\nTI  - Ponds\nDO  - 10.5555/p\nN1  - <p>{}</p>\nN1  - <p>Dull</p>\nER  - \n"
    import_text(ris.format("The second table looks wrong"), extract=False)
    delete(curator, Annotation.objects.get(body="Dull"))
    merge(lantern, titled("Ponds"), curator)
    import_text(ris.format("The third table looks wrong to me"), extract=False)
    assert bodies() == ["The third table looks wrong to me"]
    Annotation.objects.update(imported_as={})  # as after a move by JSON Lines
    import_text(ris.format("The fourth table looks wrong to me"), extract=False)
    assert bodies() == ["The fourth table looks wrong to me"]


@pytest.mark.django_db(transaction=True)
def test_a_zip_in_the_admin_with_private_notes(as_curator, curator):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in {"L.rdf": export({5: "Secret"}), FILES[2]: PDF, FILES[3]: "<html>"}.items():
            archive.writestr(f"L/{name}", data)
    address = begin(as_curator, uploads=[SimpleUploadedFile("L.zip", content.getvalue())])
    page = shown(as_curator, address)
    assert f"annotations by {curator.username}. The whole team sees them" in page
    assert "1 to create 0 to update 0 unchanged 0 refused" in page
    press(as_curator, address, "confirm", notes="private")
    assert f"only {curator.username} sees them" in shown(as_curator, address)
    other = client_of(member("dana", "curator"))
    assert b'name="confirm"' not in other.get(address).content
    assert other.post(address, {"confirm": "yes", "notes": "private"}).status_code == 403
    press(as_curator, address, "confirm")
    note = Annotation.objects.get()
    assert (note.author, note.is_private, note.paper.documents.get().name) == (curator, True, "paper.pdf")
    assert note.paper.tables.exists()
    assert "Secret" not in shown(as_curator, address)
    undo(curator)
    assert [model.objects.count() for model in (Paper, Annotation, Document, Tag)] == [0, 0, 0, 0]


def test_a_corrected_entry_is_known_by_its_key_and_a_clash_is_not():
    entry = "@book{{reeds, title = {{{}}}, year = {}, edition = {{{}}}, editor = {{{}}}, annote = {{Comment: {}}}}}"

    def run(*values):
        report = import_text(entry.format(*values), extract=False)
        return " ".join(map(str, report.notices))

    assert "1 note such as" in run("A Book of Reedds", 1999, 1, "E" * 20_000, "9 pages")
    assert "keeps its edition “1”, not “2”" in run("The Book of Reeds", 1999, 2, "Bo Lee", "I doubt it")
    run("The Book of Reeds", "n.d", 1, "Bo Lee", "I doubt it")
    assert (Paper.objects.get().title, bodies()) == ("The Book of Reeds", ["Comment: I doubt it"])
    assert "is another paper's" in run("The Book of Rushes", 1999, 1, "Bo Lee", "9 pages")
    assert Paper.objects.count() == 2
