"""Giving each method or benchmark that shares its name a row of its own.

A paper is first filed under the plain name. Here it moves on, with all that people decided about it, to the row that
the evidence points to. The plain row stays, for what is listed in seeds/ or cannot be told, and for old addresses.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError

from catalog.extraction.listed_methods import other_names
from catalog.extraction.naming import identity
from catalog.extraction.naming.abbreviations import abbreviates
from catalog.extraction.naming.identity import PaperFacts
from catalog.extraction.vocabulary import KnownBenchmark, KnownMethod
from catalog.index.ids import among
from catalog.models import Method, Paper, Qualified, Removal
from catalog.queries.papers.citations import citing
from catalog.queries.taxonomy.name_uses import Use, introductions, mentions, paper_facts
from catalog.seed_vocabulary import benchmarks_by_key, listed_methods
from catalog.services.history import Changes
from catalog.services.taxonomy.name_lookup import Aliases
from catalog.services.taxonomy.name_merging import move_numbers, move_papers
from catalog.text.names import slug_key

_PLAIN = ""  # the qualifier of the plain row
_MIN_DELETED_QUALIFIER = 8  # letters. Removals have no word breaks, and "wrench" was no namesake of WREN


def split_off(changes: Changes, row: Qualified, qualifier: str, paper_ids: Collection[int]) -> Qualified:
    """By a person's word. The papers go to the namesake with this qualifier, which is made if there is none."""
    target = namesake_for_split(row, qualifier)
    if not target.pk:
        changes.create(target)
    move_papers(changes, target, row, paper_ids)
    changes.mark_edited(target, "qualifier")
    return target


def namesake_for_split(row: Qualified, qualifier: str) -> Qualified:
    """Unsaved if it is new. No qualifier, or the name itself, stands for the plain row. Raises ValidationError."""
    is_plain = not qualifier.strip() or slug_key(qualifier) == row.name_key
    new = _namesake_of(row, _PLAIN if is_plain else " ".join(qualifier.split()))
    if is_plain and not row.qualifier:
        raise ValidationError(f"They are under the plain name “{row}” already. Say what tells theirs apart.")
    if not is_plain and not slug_key(qualifier):
        raise ValidationError("That needs at least one letter or digit.")
    if (stored := row.named(new.label)) and (stored == row or stored.name_key != row.name_key):
        raise ValidationError(f"“{new}” already names the {row._meta.verbose_name} “{stored}”.")
    return stored or new


def tell_apart(
    changes: Changes,
    model: type[Qualified],
    name_keys: Iterable[str],
    paper_ids: Collection[int],
    filed_before: Collection[tuple[int, int]] = (),
    aliases: Aliases | None = None,
) -> set[int]:
    """Among the rows of these names, after these papers were filed under them. Returns the papers that moved.

    `filed_before` has the pairs of a paper and a row that are not new. A long run is faster with `aliases`.
    """
    groups: dict[str, _Namesakes] = {}
    methods, benchmarks = listed_methods(), benchmarks_by_key()
    for row in model.with_name_keys(name_keys):
        if (key := row.name_key) not in groups:
            listed = (methods.called(key), None) if model is Method else ([], benchmarks.get(key))
            groups[key] = _Namesakes(row.name, *listed, aliases)
        groups[key].rows[row.pk] = row
    by_row = {pk: group for group in groups.values() for pk in group.rows}
    for use in introductions(model, by_row):
        by_row[use.row].introductions.append(use)

    doubtful = [
        group for group in groups.values() if group.introductions or len(group.rows) > 1 or group.has_long_names
    ]
    # A paper that introduces a name bears on all its mentions. A mention bears only on itself, unless it has to
    # take the plain row from the introducer.
    whole = {group for group in doubtful if any(use.paper in paper_ids for use in group.introductions)}
    for chosen, papers in ((whole, None), (set(doubtful) - whole, paper_ids)):
        for use in mentions(model, [pk for group in chosen for pk in group.rows], papers):
            by_row[use.row].mentions.append(use)
    doubtful = [group for group in doubtful if group.needs_a_look]
    facts = paper_facts({use.paper for group in doubtful for use in group.uses})

    moved: set[int] = set()
    removed = Removal.keys_of(model) if doubtful else set()
    if aliases and doubtful:
        aliases.catch_up(model)
    for group in doubtful:
        group.note_deleted(removed)
        newcomers = {u.paper for u in group.uses if u.paper in paper_ids and (u.paper, u.row) not in filed_before}
        moves = group.moves(facts, newcomers)
        if group not in whole and any(use in moves for use in group.introductions):
            group.mentions = mentions(model, group.rows)
            facts |= paper_facts({use.paper for use in group.mentions} - facts.keys())
            moves = group.moves(facts, newcomers)
        moved |= group.carry_out(changes, moves, facts)
    return moved


@dataclass(eq=False)
class _Namesakes:
    """The rows of one name. A paper's place among them is given as the row's qualifier."""

    name: str
    methods: list[KnownMethod]  # what seeds/ lists under it
    benchmark: KnownBenchmark | None
    aliases: Aliases | None
    rows: dict[int, Qualified] = field(default_factory=dict)
    introductions: list[Use] = field(default_factory=list)
    mentions: list[Use] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)  # the keys of the qualifiers of those that a person deleted
    removed: set[str] = field(default_factory=set)  # the keys of all the model's deleted names

    @property
    def uses(self) -> list[Use]:
        return [*self.introductions, *self.mentions]

    @property
    def is_listed(self) -> bool:
        return bool(self.methods or self.benchmark)

    @property
    def has_long_names(self) -> bool:
        """By which a mention can show that it means something else than what is listed."""
        if self.benchmark:
            return bool(self.benchmark.ambiguous) and any(abbreviates(self.name, a) for a in self.benchmark.aliases)
        return any(each.long_name for each in self.methods)

    @property
    def needs_a_look(self) -> bool:
        return self.is_listed or len(self.rows) > 1 or len({use.paper for use in self.uses}) > 1

    def note_deleted(self, removed: set[str]) -> None:
        self.removed = removed
        name = slug_key(self.name)
        rests = (key.removeprefix(name) for key in removed if key.startswith(name))
        self.deleted = [rest for rest in rests if len(rest) >= _MIN_DELETED_QUALIFIER]

    def moves(self, facts: dict[int, PaperFacts], newcomers: set[int]) -> dict[Use, str]:
        held = self._held_by_people(facts, newcomers)
        places = {use.paper: self.rows[use.row].qualifier for use in self.introductions}
        free = [use for use in self.mentions if use.paper not in held and use.paper not in places]
        if self._is_undisputed(facts, free):
            return {}
        taken = {slug_key(places[paper]) for paper in places.keys() & held}
        originals = self._originals(facts)
        for use in self._introductions_in_order():
            if use.paper not in held:
                first = originals[use.paper]
                places[use.paper] = (
                    self._place_of_introducer(use, facts, taken) if first == use.paper else places[first]
                )
                taken.add(slug_key(places[use.paper]))
        rivals = {paper: facts[paper] for paper in originals.values() if places[paper] or not self.is_listed}
        introduced = {use.row for use in self.introductions}
        earlier = {originals[use.paper] for use in self.introductions if use.paper not in newcomers}
        sole = {paper: rivals[paper] for paper in earlier & rivals.keys() if len(earlier) == len(self.rows) == 1}
        for use in free:
            if row := self._row_spelled_out(facts[use.paper]):
                places[use.paper] = row.qualifier
            elif paper := self._introducer_meant(facts[use.paper], rivals, sole if use.is_confirmed else {}):
                places[use.paper] = places[paper]
            elif use.row in introduced or not self.rows[use.row].qualifier:
                places[use.paper] = self._place_of_mention(facts[use.paper])
        return {
            use: places[use.paper]
            for use in self.uses
            if use.paper in places and use.paper not in held and places[use.paper] != self.rows[use.row].qualifier
        }

    def _row_spelled_out(self, paper: PaperFacts) -> Qualified | None:
        """The one whose long name the paper gives, whether or not it has an introducer."""
        listed = {self._listed_place(each) for each in self.methods}  # the list tells these apart, with or without rows
        found = [
            row
            for row in self.rows.values()
            if " " in row.qualifier and row.qualifier not in listed and paper.says(row.qualifier)
        ]
        return found[0] if len(found) == 1 else None

    def _introducer_meant(
        self, paper: PaperFacts, rivals: dict[int, PaperFacts], shown: dict[int, PaperFacts]
    ) -> int | None:
        """`shown` is the one that was alone with the name when a person confirmed the mention."""
        if self.deleted and any(key in slug_key(f"{paper.title} {paper.text}") for key in self.deleted):
            return None
        introduced = {use.row for use in self.introductions}
        has_others = bool(self.deleted) or any(row.qualifier and pk not in introduced for pk, row in self.rows.items())
        if shown and not self.is_listed:
            by_long_name = identity.introducer_meant(paper, self.name, rivals, is_listed=True)
            if found := by_long_name or identity.introducer_meant(paper, self.name, shown):
                return found
        return identity.introducer_meant(paper, self.name, rivals, self.is_listed, has_others)

    def _introductions_in_order(self) -> list[Use]:
        """Those that have their own row come first, and so keep it."""
        return sorted(self.introductions, key=lambda use: (not self.rows[use.row].qualifier, use.paper))

    def _originals(self, facts: dict[int, PaperFacts]) -> dict[int, int]:
        """For each introducer, the first with the very same abstract. Copies of a paper are no rivals."""
        first: dict[str | int, int] = {}
        papers = (use.paper for use in self._introductions_in_order())
        return {paper: first.setdefault(facts[paper].text or paper, paper) for paper in papers}

    def _held_by_people(self, facts: dict[int, PaperFacts], newcomers: set[int]) -> set[int]:
        """The papers that stay where they are."""
        arranged = {pk for pk, row in self.rows.items() if row.is_arranged_by_hand}
        held = {use.paper for use in self.uses if use.row in arranged and use.paper not in newcomers}
        held |= {use.paper for use in self.uses if use.is_chosen}
        # Whoever confirmed a mention on the plain row was shown no namesake, and so picked none.
        held |= {use.paper for use in self.mentions if use.is_confirmed and self.rows[use.row].qualifier}
        held |= {use.paper for use in self.introductions if self._only_builds_on_it(use, facts[use.paper])}
        for pk, row in self.rows.items():
            merged = [a for a in row.aliases if "aliases" in row.edited_fields and not abbreviates(row.name, a)]
            papers = {use.paper for use in self.introductions if use.row == pk}
            joined = {paper for paper in papers if any(map(facts[paper].says, merged))}
            if joined and len(papers) > 1 and not self.is_listed:  # under another name, which a person merged in
                held |= papers - newcomers | joined if len(papers - newcomers - joined) <= 1 else joined
        return held

    def _only_builds_on_it(self, use: Use, paper: PaperFacts) -> bool:
        """Such a link is no namesake. Unless a person confirmed it, extracting that paper again removes it."""
        return not self.rows[use.row].qualifier and not identity.may_introduce(paper, self.name, self.methods)

    def _is_undisputed(self, facts: dict[int, PaperFacts], free: list[Use]) -> bool:
        """One paper introduces the name, and all others mean that."""
        introducers = {paper: facts[paper] for paper in self._originals(facts).values()}
        if self.is_listed or len(self.rows) > 1 or len(introducers) > 1:
            return False
        return all(identity.introducer_meant(facts[use.paper], self.name, introducers) for use in free)

    def _place_of_introducer(self, use: Use, facts: dict[int, PaperFacts], taken: set[str]) -> str:
        paper, place = facts[use.paper], self.rows[use.row].qualifier
        if self.benchmark and any(paper.says(each) for each in self.benchmark.aliases if abbreviates(self.name, each)):
            return _PLAIN  # it gives the listed one's long name, so it means that, however many seem to introduce it
        if place and slug_key(place) not in taken:
            return place
        own = [self._listed_place(each) for each in self.methods if identity.is_paper_of_method(paper, each)]
        if self.benchmark and identity.is_paper_of_benchmark(paper, self.benchmark):
            is_new = not any(identity.is_earlier(facts[other.paper], paper, by=2) for other in self.mentions)
            own = [_PLAIN] * is_new
        choices = [*own, *paper.qualifiers_for(self.name), f"paper {use.paper}"]
        return next(choice for choice in choices if slug_key(choice) not in taken)

    def _place_of_mention(self, paper: PaperFacts) -> str:
        if self.benchmark and self.has_long_names:
            return identity.other_meaning(paper, self.name, self.benchmark.aliases)[: identity.MAX_QUALIFIER]
        if not self.methods:
            return _PLAIN
        if known := identity.listed_method_meant(paper, self.name, self.methods):
            return self._listed_place(known)
        return paper.long_name_of(self.name)[: identity.MAX_QUALIFIER]

    def _listed_place(self, known: KnownMethod) -> str:
        return known.long_name if len(self.methods) > 1 else _PLAIN

    def carry_out(self, changes: Changes, moves: dict[Use, str], facts: dict[int, PaperFacts]) -> set[int]:
        papers = defaultdict(set)
        for use, qualifier in moves.items():
            papers[use.row, qualifier].add(use.paper)
        introducers, moved = {use.paper for use in self.introductions}, set()
        in_use = set()
        for (pk, qualifier), ids in sorted(papers.items()):
            introducer = facts[min(ids & introducers)] if ids & introducers else None
            if target := self._row_for(changes, self.rows[pk], qualifier, introducer):
                move_papers(changes, target, self.rows[pk], ids)
                moved |= ids
                in_use.add(target.pk)
                if introducer and isinstance(source := self.rows[pk], Method):
                    self._move_citing_rows(changes, source, target, ids & introducers)
        in_use |= {use.row for use in self.uses if use.paper not in moved}
        for row in self.rows.values():
            if row.qualifier and not row.edited_fields and row.pk not in in_use and row.is_unused():
                changes.delete([row])
        return moved

    def _move_citing_rows(self, changes: Changes, source: Method, target: Qualified, introducers: set[int]) -> None:
        """The baselines in tables that were put on a method because their paper cites its introducer."""
        if "table_results" not in source.relations_in_use():
            return
        numbers = source.table_results.filter(is_own=False)
        papers = list(Paper.objects.filter(pk__in=introducers))
        keys = [paper.title_key for paper in papers] + [""] * (not self.is_listed)
        move_numbers(changes, target, numbers.filter(table__paper__in=among(citing(papers)), cited_key__in=keys))

    def _row_for(
        self, changes: Changes, source: Qualified, qualifier: str, introducer: PaperFacts | None
    ) -> Qualified | None:
        """None if a person deleted it, or if its key is another name's."""
        new = _namesake_of(source, qualifier)
        if stored := next((row for row in self.rows.values() if new.key in row.keys), None):
            return stored if stored != source else None
        if new.key in self.removed or type(new).objects.filter(key=new.key).exists():
            return None
        if known := next((each for each in self.methods if each.long_name == qualifier), None):
            new.aliases = [alias for alias in other_names(known) if self._is_free(new, alias)]
            if isinstance(new, Method):
                new.kind = Method.Kind.of(known.is_model)
        elif introducer:
            self._hand_down(changes, source, new, introducer)
        changes.create(new)
        self.rows[new.pk] = new
        return new

    def _is_free(self, new: Qualified, spelling: str) -> bool:
        return not (self.aliases.is_taken(type(new), spelling) if self.aliases else new.named(spelling))

    def _hand_down(self, changes: Changes, source: Qualified, new: Qualified, introducer: PaperFacts) -> None:
        """What the shared row has only because of this paper."""
        new.name = introducer.spelling_of(source.name) if "name" not in source.edited_fields else source.name
        listed = [name for each in self.methods for name in other_names(each)]
        listed += self.benchmark.aliases if self.benchmark else ()
        long_name = introducer.long_name_of(self.name)
        own = [
            alias
            for alias in source.aliases
            if alias not in listed
            and (alias == long_name or (abbreviates(self.name, alias) and introducer.says(alias)))
        ]
        if "aliases" not in source.edited_fields:
            changes.update(source, aliases=[alias for alias in source.aliases if alias not in own])
        new.aliases = [alias for alias in dict.fromkeys([*own, long_name]) if alias and self._is_free(new, alias)]
        if not self.is_listed and len(self.introductions) == 1:
            for name in {"homepage", "usual_metric", "kind"}.intersection(source.edited_fields):
                setattr(new, name, getattr(source, name))


def _namesake_of(row: Qualified, qualifier: str) -> Qualified:
    new = type(row)(name=row.name, qualifier=qualifier)
    new.derive()
    return new
