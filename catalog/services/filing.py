"""Adding tags, topics and benchmarks to papers, and taking them off. Each function returns how many papers changed."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError

from catalog.batching import batches
from catalog.models import Benchmark, Origin, PaperBenchmark, PaperLink, PaperTag, PaperTopic, Status, Tag, Topic
from catalog.services.decisions import decide, decision
from catalog.services.history import Changes

_BATCH_SIZE = 2000


def tag_named(changes: Changes, name: str) -> Tag:
    """Created if there is none. Raises ValidationError for a name that no tag can have."""
    if tag := Tag.named(name):
        return tag
    tag = Tag(name=" ".join(name.split()), edited_fields=["name"])
    try:
        tag.full_clean(exclude=["slug", "key"])
    except ValidationError as error:
        raise ValidationError(error.messages) from error
    return changes.create(tag)


def add_tag(changes: Changes, paper_ids: Iterable[int], tag: Tag) -> int:
    tagged = set(tag.paper_links.values_list("paper_id", flat=True))
    links = [PaperTag(paper_id=paper_id, tag=tag) for paper_id in paper_ids if paper_id not in tagged]
    changes.create_each(links)
    return len(links)


def remove_tag(changes: Changes, paper_ids: Iterable[int], tag: Tag) -> int:
    chosen = set(paper_ids)
    links = [link for link in tag.paper_links.all() if link.paper_id in chosen]
    changes.delete(links)
    return len(links)


def add_topic(changes: Changes, paper_ids: Iterable[int], topic: Topic) -> int:
    return _add_link(changes, PaperTopic, paper_ids, topic)


def add_benchmark(changes: Changes, paper_ids: Iterable[int], benchmark: Benchmark) -> int:
    return _add_link(changes, PaperBenchmark, paper_ids, benchmark)


def remove_topic(changes: Changes, paper_ids: Iterable[int], topic: Topic) -> int:
    """The link stays as rejected, so that extraction does not suggest it again."""
    chosen = set(paper_ids)
    return decide(changes, [link for link in topic.paper_links.all() if link.paper_id in chosen], Status.REJECTED)


def _add_link(changes: Changes, model: type[PaperLink], paper_ids: Iterable[int], target: Topic | Benchmark) -> int:
    """Where it was already suggested or rejected, it becomes confirmed."""
    count = 0
    for ids in batches(paper_ids, _BATCH_SIZE):
        stored = {link.paper_id: link for link in target.paper_links.filter(paper_id__in=ids)}
        values = {model.target_field: target, "origin": Origin.PERSON, **decision(changes, Status.CONFIRMED)}
        new = [model(**{"paper_id": paper_id, **values}) for paper_id in ids if paper_id not in stored]
        changes.create_each(new)
        count += len(new) + decide(changes, stored.values(), Status.CONFIRMED)
    return count
