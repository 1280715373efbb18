"""The phrases that may say what a number measures."""

from collections.abc import Iterator, Sequence

from catalog.extraction.results.features import describe_link, shape
from catalog.extraction.results.figures import Figure
from catalog.extraction.results.lexicon import TokenTag
from catalog.extraction.results.metric_phrases import find_metric_phrases, metric_text
from catalog.extraction.results.options import Option, Options, candidates, sides
from catalog.extraction.results.statements import Statement


class MetricOptions(Options):
    def __init__(self, statement: Statement, figures: Sequence[Figure]) -> None:
        super().__init__(statement, figures)
        self.items = find_metric_phrases(self.passage)

    def of(self, figure: Figure) -> Iterator[Option]:
        passage = self.passage
        items = candidates(figure, self.items)
        known = [item for item in items if passage[item.last].tag is TokenTag.METRIC]
        near = sides(figure, [item for item in known if figure.start <= item.first < figure.stop])
        for item in items:
            head = passage[item.last]
            side = "left" if item.first < figure.index else "right"
            link = describe_link(passage, figure, self.figures, item)
            before = shape(passage[passage.skip(item.list_first - 1, -1, (TokenTag.FILLER,))])
            after = shape(passage[item.list_last + 1])
            low, high = sorted((item.first, figure.index))
            passed = sum(low < other.first < high and other.list_first != item.list_first for other in known)
            yield Option(
                metric_text(passage, item),
                [
                    *link,
                    *(f"{head.tag is TokenTag.METRIC}|{feature}" for feature in link[:7]),
                    f"head={head.label}",
                    f"head tag={head.tag}",
                    f"first tag={passage[item.first].tag}",
                    f"head,unit={head.label}{figure.quantity.unit}",
                    f"before={side}{before}",
                    f"after={side}{after}",
                    f"around={side}{before} {after}",
                    f"passed={side}{min(passed, 2)}{head.tag is TokenTag.METRIC}",
                    f"near={near}{link[0]}",
                    f"taken={self.is_taken(figure, item)}{side}{bool(near)}",
                ],
            )
