"""Time a question's whole page beside `q=model`, weigh a server with the model and without, and time embedding.

python -m perf.question_speed [--data FOLDER] [--copies 10]

Only a sample of the papers is embedded, and the others repeat its vectors: keep FOLDER for perf/ alone. The peer for
embedding is the plain loop: one title and abstract after another, at up to 256 tokens, with ONNX Runtime's own threads.
Memory is read from /proc, so this needs Linux.
"""

import argparse
import json
import os
import random
import statistics
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np

from catalog.batching import batches
from perf.large_catalog import MANAGE, add_arguments, fetch, large_catalog, server_process

SAMPLE, ROUNDS, QUESTIONS = 192, 2, 60


def plain_loop(files: Any, texts: list[str]) -> Callable[[], None]:
    import onnxruntime  # after Claimbook has switched its telemetry off
    import tokenizers

    session = onnxruntime.InferenceSession(str(files.graph))
    tokenizer = tokenizers.Tokenizer.from_file(str(files.tokenizer)).compile()

    def run() -> None:
        for text in texts:
            ids = np.array([tokenizer.encode(text, padding=None, truncation=tokenizers.Truncation(max_length=256)).ids])
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            session.run(None, inputs)[0].mean(axis=1)

    return run


def time_embedding(label: str, ids: list[int]) -> None:
    """Ours includes reading the texts and storing the vectors."""
    from catalog.index.embedding_model import current_encoder, model_files  # these need Django to be set up
    from catalog.models import Embedding, Paper
    from catalog.processes import usable_cores
    from catalog.services.embedding import embed_papers
    from catalog.text.names import text_digest

    encoder: Any = current_encoder()
    texts = list(Paper.objects.filter(pk__in=ids).values_list("plain_title", "text__plain"))
    peer, ours, theirs = plain_loop(model_files(), [". ".join(text) for text in texts]), 0.0, 0.0
    for _ in range(ROUNDS):
        Embedding.objects.filter(model=encoder.key, text_digest__in=[text_digest(*text) for text in texts]).delete()
        started = time.perf_counter()
        list(embed_papers(encoder, ids, usable_cores()))
        ours, started = ours + time.perf_counter() - started, time.perf_counter()
        peer()
        theirs += time.perf_counter() - started
    rates = f"{ROUNDS * len(ids) / ours:.1f} a second, and the plain loop {ROUNDS * len(ids) / theirs:.1f}"
    print(f"embedding {label}: {rates}: {theirs / ours:.2f} times as fast (at least 1.5)")


def repeat_vectors() -> None:
    from catalog.index.vector_index import current_vector_index
    from catalog.models import Embedding

    vectors: Any = current_vector_index()
    real = cycle(Embedding.objects.filter(model=vectors.encoder.key).values("model", "vector", "phrases")[: 2 * SAMPLE])
    for digests in batches(np.unique(vectors.digests[vectors.is_waiting]).tolist(), 5000):
        Embedding.objects.bulk_create(Embedding(text_digest=digest, **next(real)) for digest in digests)


def time_pages(pages: dict[str, list[str]]) -> tuple[dict[str, list[float]], float]:
    """In turn, so that all meet the same machine. Also gives the server's memory in MB, without mapped files' pages."""
    with server_process([*MANAGE, "serve", "--no-worker"]) as (server, pid):
        fetch(f"{server}/papers/?ask=ready")
        time.sleep(5)
        times: dict[str, list[float]] = {name: [] for name in pages}
        for at in range(QUESTIONS):
            for name, addresses in pages.items():
                times[name].append(fetch(server + addresses[at % len(addresses)])[0])
        status = dict(line.split(":") for line in Path(f"/proc/{pid}/status").read_text().splitlines())
        return times, int(status["RssAnon"].split()[0]) / 1000 + _libraries(pid)


def _libraries(pid: int) -> float:
    """Their code is mapped, but counts. The text index is mapped too, and is the system's cache."""
    total, is_library = 0, False
    for first, *rest in map(str.split, Path(f"/proc/{pid}/smaps").read_text().splitlines()):
        if not first.endswith(":"):
            is_library = ".so" in rest[-1]
        elif first == "Rss:" and is_library:
            total += int(rest[0])
    return total / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_arguments(parser)
    parser.add_argument("--pages-only", action="store_true", help="where FOLDER has its vectors already")
    arguments, rng = parser.parse_args(), random.Random(0)
    lines = Path(__file__).with_name("questions.jsonl").read_text().splitlines()
    questions = [urlencode({"ask": json.loads(line)["query"]}) for line in lines[:QUESTIONS]]
    with large_catalog(arguments) as paper_count:
        from catalog.index.embedding_model import model_files
        from catalog.models import Paper

        if (files := model_files()) and not files.stamp():
            files.fetch()
        papers = Paper.objects.exclude(text=None).order_by("pk")
        if not arguments.pages_only:
            for label, chosen in (("any papers", papers), ("those of 2026", papers.filter(year=2026))):
                time_embedding(label, rng.sample(list(chosen.values_list("pk", flat=True)), SAMPLE))
        repeat_vectors()
        shown = random.Random(0).sample(list(papers.values_list("public_id", flat=True)), QUESTIONS)
        pages = {
            "q=model": ["/papers/?q=model"],
            "a question": [f"/papers/?{question}" for question in questions],
            "a question, filtered": [f"/papers/?{question}&since=2023" for question in questions],
            "a question on /claims/": [f"/claims/?{question}" for question in questions],
            "a paper's page": [f"/papers/{public_id}/" for public_id in shown],
        }
        with_model = time_pages(pages)
        os.environ["CLAIMBOOK_EMBEDDING_MODEL"] = "off"
        without = time_pages(pages)

    print(f"{paper_count:,} papers; the median and the longest in ms, and the median against that of q=model")
    for label, (times, memory) in (("With the model", with_model), ("Words alone", without)):
        print(f"{label}, in {memory:.0f} MB")
        for name, own in times.items():
            median = statistics.median(own)
            print(f"  {name:24}{median:6.0f}{max(own):6.0f}{median / statistics.median(times['q=model']):6.2f}")
    print(f"The model and vectors take {with_model[1] - without[1]:.0f} MB (at most 150 for 89,000 papers)")


if __name__ == "__main__":
    main()
