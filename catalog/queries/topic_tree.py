"""The topic tree in memory: it is small, and SQL is clumsy with trees."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Case, Count, QuerySet, When

from catalog.models import LIVE, Paper, PaperTopic, Topic


class TopicTree:
    def __init__(self) -> None:
        self.topics = {topic.pk: topic for topic in Topic.objects.all()}
        self.children: dict[int | None, list[Topic]] = defaultdict(list)
        for topic in self.topics.values():
            topic.parent = self.topics.get(topic.parent_id or 0)
            self.children[topic.parent_id].append(topic)

    def with_descendants(self, topics: Iterable[Topic]) -> list[int]:
        return [pk for topic in topics for pk in (topic.pk, *self.with_descendants(self.children.get(topic.pk, ())))]

    def paper_counts(self, papers: QuerySet[Paper] | None = None) -> dict[int, int]:
        """By topic id. A paper counts once for a topic, however many topics below that it has."""
        links = PaperTopic.objects.filter(status__in=LIVE).order_by()
        if papers is not None:
            links = links.filter(paper__in=papers)
        counts = dict(links.values_list("topic_id").annotate(Count("pk")))
        level = self.children[None]
        while branches := [topic for topic in level if self.children.get(topic.pk)]:
            branch = Case(*(When(topic__in=self.with_descendants([topic]), then=topic.pk) for topic in branches))
            rows = links.annotate(branch=branch).values_list("branch").annotate(Count("paper_id", distinct=True))
            counts |= {pk: count for pk, count in rows if pk}
            level = [child for topic in branches for child in self.children[topic.pk]]
        return counts
