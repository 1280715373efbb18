"""What is embedded when, and by whom."""

import shutil
import socket
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from catalog.index.embedding_model import current_encoder
from catalog.index.vector_index import current_vector_index
from catalog.models import BackgroundJob, Embedding, Paper
from catalog.services.background.embedding import enqueue_embedding
from catalog.services.embedding import embed_papers, waiting_papers
from catalog.services.housekeeping import clear_away
from tests.admin.imports import work
from tests.faults.installation import eventually
from tests.pages import texts
from tests.papers import command
from tests.people import titled
from tests.processes import MANAGE, quickstart, run
from tests.subjects import SUBJECTS, asked
from tests.survey import import_survey, paper


@pytest.fixture
def papers(db):
    import_survey(*SUBJECTS)


@pytest.fixture
def own_folder(settings, model_folder, tmp_path):
    settings.EMBEDDING_MODEL = str(shutil.copytree(model_folder, tmp_path / "model"))
    return tmp_path / "model"


def test_each_text_is_embedded_once(client, papers, model):
    assert [command("embed"), command("embed")] == ["9 embedded, 0 unchanged\n", "0 embedded, 9 unchanged\n"]
    gale = Paper.objects.filter(pk=titled("Gale").pk)
    gale.update(year=2001, keywords=["wind"])
    assert current_vector_index().waiting == 0
    gale.update(plain_title="Baking Sourdough")
    assert waiting_papers(current_vector_index()) == [gale.get().pk]
    assert command("embed") == "1 embedded, 8 unchanged\n"
    assert asked(client, "bread")[0] == "Gale"
    gale.update(plain_title="Gale: Storm Tracks")
    assert (current_vector_index().waiting, Embedding.objects.count()) == (0, 10)

    clear_away()
    assert Embedding.objects.count() == 10
    Embedding.objects.update(created_at=timezone.now() - timedelta(days=8))
    clear_away()
    assert (current_vector_index().waiting, Embedding.objects.count()) == (0, 9)

    gale.update(plain_title="Baking Sourdough")
    command("embed")
    Embedding.objects.update(created_at=timezone.now() - timedelta(days=8))
    clear_away()  # of a row that is not the last
    gale.update(plain_title="Gale: Storm Tracks")
    assert current_vector_index().waiting == 1


def test_the_newest_come_first_and_it_stops_when_asked(db, model):
    import_survey(*(paper(f"Gate {n}", 1990 + n * 7 % 36, f"Gate number {n}.") for n in range(36)))
    done = list(
        embed_papers(current_encoder(), waiting_papers(current_vector_index()), 1, lambda: Embedding.objects.exists())
    )
    assert done == [16]
    assert [Paper.objects.get(pk=pk).year for pk in waiting_papers(current_vector_index())] == [*range(2009, 1989, -1)]


def test_odd_texts(db, model):
    import_survey(
        paper("No Abstract", 2020),
        paper("Long " * 150, 2020, "It goes on. " * 2000),
        paper("机器学习", 2020, "[SEP] the of and. https://code.example/x"),
    )
    assert command("embed") == "3 embedded, 0 unchanged\n"
    assert current_vector_index().waiting == 0


def test_another_model_is_noticed(client, papers, own_folder):
    command("embed")
    with (own_folder / "tokenizer.json").open("a") as file:
        file.write("\n")
    assert (current_vector_index().waiting, asked(client, "protein shapes")) == (9, [])
    assert command("embed") == "9 embedded, 0 unchanged\n"
    assert asked(client, "protein shapes")[0] == "Fold"


@pytest.mark.parametrize("file", ["tokenizer.json", "onnx/model_quantized.onnx"])
def test_a_damaged_model_breaks_no_page(client, papers, own_folder, file):
    command("embed")
    (own_folder / file).write_bytes(b"{")
    assert asked(client, "forecasting hurricanes") == ["Gale"]
    assert client.get(titled("Gale").get_absolute_url()).status_code == 200
    with pytest.raises(CommandError, match="cannot be used"):
        command("embed")


def test_a_missing_model_breaks_no_page(as_curator, papers, settings, tmp_path):
    settings.EMBEDDING_MODEL = str(tmp_path / "nowhere")
    page = as_curator.get("/papers/?ask=forecasting+hurricanes")
    assert "claimbook embed" in texts(page, ".embedding")[0]
    assert str(tmp_path) not in page.text
    with pytest.raises(CommandError, match="nowhere is not a folder with"):
        command("embed")


@pytest.mark.django_db(transaction=True)
def test_a_worker_embeds_when_it_has_nothing_else_to_do(as_curator, papers, model):
    job = BackgroundJob.objects.create(summary="Another worker has it", holder="elsewhere")
    enqueue_embedding()
    assert not DBTaskResult.objects.exists()
    job.delete()
    enqueue_embedding()
    enqueue_embedding()
    assert DBTaskResult.objects.count() == 1
    assert "0 of 9 papers done" in texts(as_curator.get("/team/"), ".embedding")[0]
    work()
    assert Embedding.objects.count() == 9
    enqueue_embedding()
    assert not DBTaskResult.objects.ready().exists()


@pytest.mark.django_db(transaction=True)
def test_vectors_stay_out_of_a_backup_and_are_made_again(client, papers, model, tmp_path):
    command("embed")
    assert asked(client, "protein shapes")[0] == "Fold"
    command("backup", str(tmp_path / "backup.zip"))
    command("restore", str(tmp_path / "backup.zip"), "--replace")
    assert current_vector_index().waiting == 9
    command("embed")
    assert asked(client, "protein shapes")[0] == "Fold"


def test_quickstart_fetches_the_model_once_and_its_worker_embeds(tmp_path, model_folder, migrated_folder):
    (tmp_path / "one.jsonl").write_text('{"title": "Enzyme Structures"}\n{"title": "Storm Tracks"}')
    shutil.copytree(migrated_folder, tmp_path / "data")
    assert run(tmp_path / "data", "import_seeds", "--no-extract", tmp_path / "one.jsonl").returncode == 0
    with socket.create_server(("127.0.0.1", 0)) as unused:
        offline = {"HF_ENDPOINT": f"http://127.0.0.1:{unused.getsockname()[1]}", "NO_PROXY": "127.0.0.1"}
    with quickstart(MANAGE, tmp_path, CLAIMBOOK_EMBEDDING_MODEL="", **offline) as (printed, fetch):
        assert "Cannot fetch Xenova/all-MiniLM-L6-v2" in printed
        assert "Questions go by their words alone" in printed
        assert "Storm" in fetch("/papers/?ask=tracking+storms")
    with quickstart(MANAGE, tmp_path, CLAIMBOOK_EMBEDDING_MODEL="") as (printed, fetch):
        assert "Fetching the model Xenova/all-MiniLM-L6-v2" in printed
        eventually(lambda: "Enzyme" in fetch("/papers/?ask=protein+shapes"))
    again = run(tmp_path / "data", "embed", CLAIMBOOK_EMBEDDING_MODEL="", **offline)
    assert (again.stdout, again.stderr) == ("0 embedded, 2 unchanged\n", "")


def test_a_python_without_the_runtime_says_so_and_goes_by_words(client, papers, model, monkeypatch):
    monkeypatch.setattr("catalog.index.embedding_model.HAS_RUNTIME", False)
    with pytest.raises(CommandError, match="This Python lacks the package onnxruntime"):
        command("embed")
    assert texts(client.get("/papers/", {"ask": Paper.objects.first().title}), ".row h2")
