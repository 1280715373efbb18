"""How early the screening order brings the papers that belong, against a random order.

python -m perf.screening_order [--data FOLDER]

A pool is 1,000 random papers of ICLR 2026. Those with a certain keyword of the authors' belong; the order never sees
keywords. One of them is included at the start, and the order is renewed after each paper that is included.
"""

import argparse
import random
import statistics

import numpy as np

from perf import question_catalog
from perf.data_folder import add_folder_arguments

POOL, SHARE_READ = 1000, 0.2
KEYWORDS = (
    *("reinforcement learning", "diffusion model", "federated learning", "graph neural network", "interpretability"),
    *("continual learning", "alignment", "self-supervised learning", "adversarial", "reasoning"),
)


def share_found(pool: list[int], belonging: set[int]) -> float:
    from catalog.index.facet_index import current_facet_index  # these need Django to be set up
    from catalog.queries.searching.similar import likeness

    included = [next(pk for pk in pool if pk in belonging)]
    waiting = [pk for pk in pool if pk != included[0]]
    is_stale = True
    for _ in range(round(SHARE_READ * len(waiting))):
        if is_stale:
            scores = likeness(current_facet_index(), np.array(included), [], np.array(waiting))
            waiting = np.array(waiting)[np.argsort(-scores, kind="stable")].tolist()
        read = waiting.pop(0)
        if is_stale := read in belonging:
            included.append(read)
    return (len(included) - 1) / (len(belonging) - 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_folder_arguments(parser)
    with question_catalog.opened(parser.parse_args()), question_catalog.without_keywords() as keywords:
        for way in question_catalog.each_way():
            rng, shares = random.Random(0), []
            for keyword in KEYWORDS:
                pool = rng.sample(list(keywords), POOL)
                belonging = {pk for pk in pool if keyword in " | ".join(keywords[pk]).lower()}
                shares.append(share_found(pool, belonging))
                print(f"{shares[-1]:4.0%} of {len(belonging) - 1:3}  {keyword}")
            mean = statistics.mean(shares)
            print(f"{way}, in the first {SHARE_READ:.0%}: {mean:.0%} on average; at random, {SHARE_READ:.0%}")


if __name__ == "__main__":
    main()
