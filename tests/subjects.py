"""Invented papers on unrelated subjects, for questions."""

from tests.pages import texts
from tests.survey import claim, paper, result, short

SUBJECTS = [
    paper(
        "Fibber: Deceptive Alignment",
        2026,
        "Benchmarks keep growing. A language model can conceal its true objective and deceive its overseers.",
        claim("A linear probe exposes 90% of the deception.", result(90, "recall", ["Masquerade"])),
        claim("The probe runs on one laptop."),
        keywords=["scheming", "safety cases"],
    ),
    paper(
        "Thrift: Quantized Serving",
        2025,
        "We round the weights of a transformer to four bits, which cuts the cost of decoding.",
        claim("Latency falls by half at the same perplexity.", beats=["GPTQ"]),
        venue="ICML",
    ),
    paper("Hush: Stop Overthinking", 2026, "Long chains of thought waste tokens. We teach a reasoning model to halt."),
    paper(
        "Spotter: Detection of Forged Images",
        2024,
        "Generators leave traces in the spectrum, and we find them.",
        claim("Spotter flags forged portraits after heavy compression."),
        tags=["reading group"],
    ),
    paper("Gait: Walking on Gravel", 2023, "A quadruped learns locomotion on rough terrain in a simulator."),
    paper("Stride: Climbing Stairs", 2022, "Our humanoid robot keeps its balance while it steps over obstacles."),
    paper("Fold: Enzyme Structures", 2021, "We predict how chains of amino acids arrange themselves in space."),
    paper("Lyre: Tunes from Humming", 2020, "A diffusion network composes piano accompaniment for a hummed melody."),
    paper("Gale: Storm Tracks", 2019, "A graph network forecasts the paths of hurricanes five days ahead."),
]


def asked(client, question, **more):
    return short(texts(client.get("/papers/", {"ask": question, **more}), ".row h2"))
