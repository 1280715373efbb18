import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from catalog.models import Paper
from tests.admin.imports import begin, press, shown
from tests.pages import soup

pytestmark = pytest.mark.django_db(transaction=True)

GREEK = "Title,Year\nThe λ Gate,2024\n".encode("cp1253")


def test_a_guess_is_overruled_in_the_preview_and_pasted_text_is_left_alone(as_curator):
    address = begin(as_curator, uploads=[SimpleUploadedFile("a.csv", GREEK)], text="@misc{k, title={Zwölf Gates}}")
    assert "if letters look wrong, name its encoding under “Encoding”" in shown(as_curator, address)
    assert "not a known encoding" in as_curator.post(address, {"preview": "yes", "encoding": "greekish"}).text
    press(as_curator, address, "preview", encoding="Windows-1253")
    assert soup(as_curator.get(address)).select_one("[name=encoding]")["value"] == "Windows-1253"
    press(as_curator, address, "confirm")
    assert sorted(Paper.objects.values_list("title", flat=True)) == ["The λ Gate", "Zwölf Gates"]


def test_the_command_takes_an_encoding(tmp_path):
    (path := tmp_path / "a.csv").write_bytes(GREEK)
    with pytest.raises(CommandError, match="--encoding: “greekish” is not a known encoding"):
        call_command("import_seeds", path, "--encoding", "greekish")
    call_command("import_seeds", path, "--encoding", "Windows-1253", "--no-extract")
    assert Paper.objects.get().title == "The λ Gate"
