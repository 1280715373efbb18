import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from catalog.index import text_store
from catalog.models import Paper
from tests.pages import texts
from tests.papers import conference, import_text


@pytest.mark.django_db(transaction=True)
@pytest.mark.any_database
def test_it_is_deleted_again_and_again_while_people_search():
    import_text(conference(300), "gates.jsonl", extract=False)
    index, rng, answers = text_store.path(), random.Random(5), []
    deletions = [index.unlink, lambda: shutil.rmtree(index.parent, ignore_errors=True)]

    def search():
        try:
            while rounds:
                answers.append(texts(Client().get("/papers/?q=tune"), "h1")[0])
        finally:
            connection.close()

    rounds = list(range(20))
    with ThreadPoolExecutor(4) as pool:
        searchers = [pool.submit(search) for _ in range(4)]
        try:
            while rounds and not any(searcher.done() for searcher in searchers):
                Paper.objects.filter(title="Gate 1").update(plain_title=f"Gate {rounds.pop()}")
                time.sleep(rng.uniform(0, 0.02))
                rng.choice(deletions)()
                count = len(answers)
                while len(answers) < count + 6 and rounds and not any(searcher.done() for searcher in searchers):
                    time.sleep(0.005)
        finally:
            rounds.clear()
    for searcher in searchers:
        searcher.result()
    assert {answer.split(" papers")[0] for answer in answers} == {"300"}


@pytest.mark.django_db(transaction=True)
def test_a_new_index_shares_no_file_with_a_deleted_one_that_is_still_read():
    import_text(conference(3), "gates.jsonl", extract=False)
    memory = text_store.path().with_name(f"{text_store.path().name}-shm")

    def delete_and_make_anew(store):
        former = memory.stat().st_ino
        text_store.path().unlink()
        return former, text_store.ask(lambda store: memory.stat().st_ino)

    former, new = text_store.ask(delete_and_make_anew)
    assert former != new
