"""How well plain questions find their papers, and how alike the similar papers are, with the model and without.

python -m perf.question_quality [--data FOLDER] [--held-out]

Settings were chosen on every other line of the shared questions, and on perf/questions.jsonl, model-written in the
same three styles. The other lines are scored only on request. Authors' keywords are labels that people gave.
The broad questions, and which keywords answer them, are model-written too.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any
from urllib.parse import urlencode

from perf import question_catalog
from perf.data_folder import add_folder_arguments

STYLES = ("short", "question", "paraphrase")
FEWEST_PAPERS, EXAMPLES, PAPERS_TRIED = 10, 5, 500


def first_ten(**query: Any) -> list[int]:
    from catalog.queries.filtering.filtersets import PaperFilter  # these need Django to be set up

    return list(PaperFilter.of_query(urlencode(query)).ordered[:10])


def score_questions(label: str, lines: Sequence[str]) -> None:
    from catalog.models import Identifier

    papers = dict(Identifier.objects.filter(scheme="openreview").values_list("value", "paper"))
    found = defaultdict(list)
    for each in map(json.loads, lines):
        found[each["style"]].append(papers[each["id"]] in first_ten(ask=each["query"]))
    by_style = ", ".join(f"{style} {mean(found[style]):.2f}" for style in STYLES)
    share = sum(map(sum, found.values())) / len(lines)
    print(f"  {label}, {len(lines)}: the paper is among the first ten for {share:.3f} ({by_style})")


def by_keyword(keywords: dict[int, list[str]]) -> dict[str, set[int]]:
    from catalog.text.search_words import singular

    papers = defaultdict(set)
    for pk, own in keywords.items():
        for keyword in own:
            papers[" ".join(singular(keyword).split())].add(pk)
    return papers


def score_keywords(keywords: dict[int, list[str]], name: str) -> None:
    """Only among the papers that have keywords, which are those of 2026."""
    common = {keyword: ids for keyword, ids in by_keyword(keywords).items() if len(ids) >= FEWEST_PAPERS}
    share = mean(len(ids.intersection(first_ten(year=2026, **{name: text}))) / 10 for text, ids in common.items())
    print(f"  {len(common)} keywords as `{name}`: {share:.3f} of the first ten have the keyword")


def score_broad_questions(keywords: dict[int, list[str]]) -> None:
    """Each has a subject, and a paper belongs if one of its keywords holds one of the subject's."""
    papers, shares = by_keyword(keywords), []
    for line in Path(__file__).with_name("broad_questions.tsv").read_text().splitlines()[1:]:
        question, wanted = line.split("\t")
        fitting = (ids for each, ids in papers.items() if any(f" {part} " in f" {each} " for part in wanted.split("|")))
        shares.append(len(set[int]().union(*fitting).intersection(first_ten(year=2026, ask=question))) / 10)
    print(f"  {len(shares)} broad questions: {mean(shares):.3f} of the first ten have a keyword of the subject")


def score_similar(keywords: dict[int, list[str]]) -> None:
    from catalog.index.facet_index import current_facet_index
    from catalog.index.ids import mask_of
    from catalog.queries.searching.similar import similar_to

    def similar(examples: list[int], count: int) -> list[int]:
        facet_index = current_facet_index()
        found = similar_to(facet_index, mask_of(examples, facet_index.papers.size), count)
        return [each.pk for each in found]

    papers, rng = by_keyword(keywords), random.Random(0)
    shares = []
    for pk in rng.sample(list(keywords), PAPERS_TRIED):
        related = set[int]().union(*(ids for ids in papers.values() if pk in ids))
        shares.append(len(related.intersection(similar([pk], 4))) / 4)
    print(f"  Of a paper's four similar ones, {mean(shares):.3f} share a keyword with it")
    groups = [ids for ids in papers.values() if len(ids) >= FEWEST_PAPERS]
    shares = [len(ids.intersection(similar(rng.sample(sorted(ids), EXAMPLES), 25))) / 25 for ids in groups]
    print(f"  Of 25 papers like {EXAMPLES} with one keyword, {mean(shares):.3f} have it too")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_folder_arguments(parser)
    parser.add_argument("--held-out", action="store_true", help="also score the questions that were set aside")
    arguments = parser.parse_args()
    shared = (arguments.shared / "labelled/questions.jsonl").read_text().splitlines()
    own = Path(__file__).with_name("questions.jsonl").read_text().splitlines()
    with question_catalog.opened(arguments):
        for way in question_catalog.each_way():
            print(way)
            score_questions("Shared questions for tuning", shared[::2])
            score_questions("Our questions for tuning", own)
            if arguments.held_out:
                score_questions("Shared questions that were set aside", shared[1::2])
        with question_catalog.without_keywords() as keywords:
            print("Exact search, without the keywords in the index")
            score_keywords(keywords, "q")
            for way in question_catalog.each_way():
                print(f"{way}, without the keywords in the index")
                score_keywords(keywords, "ask")
                score_broad_questions(keywords)
                score_similar(keywords)


if __name__ == "__main__":
    main()
