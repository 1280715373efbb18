"""Invented papers, and short ways to get them into and out of a catalog."""

import io
import json

from django.core.management import call_command

from catalog.formats.source import Source
from catalog.services.importing import ImportOptions, import_sources

LANTERN = {
    "title": "Lantern: Preference Optimization for Long Answers",
    "abstract": (
        "Large language models are aligned with human preferences, yet long answers remain hard to judge. "
        r"We propose \textbf{Lantern}, a preference optimization method that scores each paragraph separately. "
        r"On AlpacaEval 2.0, Lantern improves the win rate by \textbf{4.5\%} over DPO. "
        "Code is available at https://code.example/lantern."
    ),
    "authors": ["Ada Quill", "Bo van der Reed"],
    "url": "https://arxiv.org/abs/2403.99901",
    "venue": "ICLR",
    "year": 2026,
}
MOSSGATE = {
    "title": "Mossgate: Federated Learning on Unreliable Phones",
    "abstract": (
        "Federated learning suffers when clients drop out in the middle of a round, which phones often do. "
        "We introduce Mossgate, a federated learning algorithm that reuses the last update of absent clients. "
        "Mossgate achieves 91.2% accuracy on CIFAR-10, outperforming FedAvg. "
        r"We prove that it converges at a rate of $O(1/\sqrt{T})$."
    ),
    "authors": ["Zoë Müller"],
    "venue": "ICML",
    "year": 2025,
}


def conference(papers):
    """As JSON Lines. Each paper makes exactly one claim."""
    records = (
        {
            "title": f"Gate {number}",
            "abstract": f"Gates are hard to tune. We propose Gate{number}, which beats DPO on the Kerbs benchmark.",
            "url": f"https://arxiv.org/abs/2403.{90000 + number}",
        }
        for number in range(papers)
    )
    return "\n".join(map(json.dumps, records))


def import_text(text, name="papers.txt", **options):
    return import_sources([Source.of_bytes(name, text.encode())], ImportOptions(**options))


def import_records(*records, **options):
    return import_text("\n".join(map(json.dumps, records)), "papers.jsonl", **options)


def command(name, *arguments):
    output = io.StringIO()
    call_command(name, *arguments, stdout=output, stderr=io.StringIO())
    return output.getvalue()


def exported(*arguments):
    return [json.loads(line) for line in command("export_catalog", "--format", "jsonl", *arguments).splitlines()]


def within(now, then):
    """What stands now under the names that the release had."""
    if isinstance(then, dict):
        return {name: within(now[name], value) for name, value in then.items()}
    return [within(*pair) for pair in zip(now, then, strict=True)] if isinstance(then, list) else now
