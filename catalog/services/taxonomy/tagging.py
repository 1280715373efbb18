"""Putting tags and other names on papers, and taking them off. Most functions return how many papers changed."""

from collections.abc import Callable, Iterable

from django.core.exceptions import ValidationError

from catalog.batching import batches
from catalog.index.ids import among
from catalog.models import Benchmark, Method, Origin, PaperTag, Status, Tag, Topic
from catalog.seed_vocabulary import listed_methods
from catalog.services.claims.decisions import decide, decision
from catalog.services.history import Changes
from catalog.services.taxonomy.name_lookup import N
from catalog.services.taxonomy.vocabulary import benchmark_family, listed_as
from catalog.text.names import slug_key
from catalog.text.plurals import counted

_BATCH_SIZE = 2000


def name_called(changes: Changes, model: type[N], name: str) -> N:
    """Created if there is none. Raises ValidationError for a name that no row can have."""
    spellings = [name, *(known.name for known in (listed_as([name]) if model is Benchmark else ()))]
    if model is Method:
        spellings.append(listed_methods().usual_name(name))
    if row := next(filter(None, map(model.named, spellings)), None):
        return row
    row = model(name=" ".join(spellings[-1].split()), edited_fields=["name"])
    if isinstance(row, Benchmark):
        row.family = benchmark_family(row.name)
        row.aliases = [name] if slug_key(name) != slug_key(row.name) else []
    if isinstance(row, Method):
        row.kind = Method.Kind.of(listed_methods().is_model(row.name))
    try:
        row.full_clean(exclude=["slug", "key"])
    except ValidationError as error:
        raise ValidationError(error.messages) from error
    return changes.create(row)


def add_tag(changes: Changes, paper_ids: Iterable[int], tag: Tag) -> int:
    chosen = list(map(int, paper_ids))
    tagged = set(tag.paper_links.filter(paper_id__in=among(chosen)).values_list("paper_id", flat=True))
    links = [PaperTag(paper_id=paper_id, tag=tag) for paper_id in chosen if paper_id not in tagged]
    changes.create_each(links)
    return len(links)


def remove_tag(changes: Changes, paper_ids: Iterable[int], tag: Tag) -> int:
    links = list(tag.paper_links.filter(paper_id__in=among(map(int, paper_ids))))
    changes.delete(links)
    return len(links)


def remove_topic(changes: Changes, paper_ids: Iterable[int], topic: Topic) -> int:
    """The link stays as rejected, so that extraction does not suggest it again."""
    return decide(changes, topic.paper_links.filter(paper_id__in=among(map(int, paper_ids))), Status.REJECTED)


def add_link(changes: Changes, paper_ids: Iterable[int], target: Topic | Benchmark | Method, **fields: str) -> int:
    """Where it was already suggested or rejected, it becomes confirmed. `fields` are for new links."""
    model, count = target.paper_links.model, 0
    for ids in batches(paper_ids, _BATCH_SIZE):
        stored = {link.paper_id: link for link in target.paper_links.filter(paper_id__in=ids)}
        values = {model.target_field: target, "origin": Origin.PERSON, **fields, **decision(changes, Status.CONFIRMED)}
        new = [model(**{"paper_id": paper_id, **values}) for paper_id in ids if paper_id not in stored]
        changes.create_each(new)
        count += len(new) + decide(changes, stored.values(), Status.CONFIRMED)
    return count


ACTIONS_IN_BULK: dict[str, tuple[Callable[..., int], str]] = {
    "add tag": (add_tag, "Added the tag “{}” to {}"),
    "remove tag": (remove_tag, "Removed the tag “{}” from {}"),
    "add topic": (add_link, "Added the topic “{}” to {}"),
    "remove topic": (remove_topic, "Removed the topic “{}” from {}"),
}
BULK_ACTIONS = list(ACTIONS_IN_BULK)


def in_bulk(changes: Changes, action: str, paper_ids: Iterable[int], name: Tag | Topic) -> None:
    """One of BULK_ACTIONS, which also becomes the summary of the changes."""
    act, told = ACTIONS_IN_BULK[action]
    changes.summary = told.format(name, counted(act(changes, paper_ids, name)))
