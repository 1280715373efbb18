"""Filter fields that take several values, without listing thousands of choices."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING, Any, Self

import django_filters
from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import ProhibitNullCharactersValidator
from django.utils import timezone
from django.utils.text import Truncator

from catalog.formats.record import MAX_YEAR, MIN_YEAR
from catalog.index.facet_specs import FacetSpec
from catalog.index.name_table import Name
from catalog.models import Paper
from catalog.queries.papers.citation_keys import paper_known_as
from catalog.queries.searching import search_cost
from catalog.seed_vocabulary import benchmarks_by_key, listed_methods
from catalog.text.amounts import amount
from catalog.text.query import MAX_QUERY_LENGTH, parse

if TYPE_CHECKING:
    from catalog.queries.filtering.filtersets import CatalogFilter

Parser = Callable[[str, "CatalogFilter"], Any]  # of what was given
Chosen = dict[str, Any]  # the cleaned values of a FilterSet, by the names of its filters

NOT, AND = "not_", "and_"  # before a filter's name: none of these values, and each of them
MAX_VALUES = 50
RANGES = {"year": ("since", "until"), "type": ("min", "max")}  # by the facet that they are offered with


def dimension_of(name: str) -> str:
    return name.removeprefix(NOT).removeprefix(AND)


class FilterForm(forms.Form):
    def clean(self) -> None:
        of_columns = [(name, f"{name.removesuffix('min')}max") for name in self.fields if name.endswith(".min")]
        for start, end in (*RANGES.values(), *of_columns):
            low, high = self.cleaned_data.get(start), self.cleaned_data.get(end)
            if low is not None and high is not None and low > high:
                self.add_error(end, f"The range from {low} to {high} runs backwards.")


class _ParsedField(forms.Field):
    widget = forms.MultipleHiddenInput

    def __init__(self, *, parse: Callable[[str], Any], is_single: bool, **options: Any) -> None:
        super().__init__(**options)
        self.parse = parse
        self.is_single = is_single

    def to_python(self, value: Any) -> Any:
        texts = [text.strip() for text in value or () if text.strip()]
        if len(texts) > MAX_VALUES:
            raise ValidationError(f"Give at most {MAX_VALUES} values.")
        parsed = map(self.parse, texts[-1:] if self.is_single else texts)
        values = [value for each in parsed for value in (each if isinstance(each, list) else [each])]
        return (values[-1] if values else None) if self.is_single else list(dict.fromkeys(values))


class ParsedFilter(django_filters.Filter):
    """Only cleans what was given. A Selection applies all filters together, since facets need them apart."""

    def __init__(self, label: str, parser: Parser, is_single: bool = False) -> None:
        super().__init__(label=label)
        self.parser = parser
        self.is_single = is_single

    def __deepcopy__(self, memo: Any) -> Self:
        """Every request copies each of some forty filters, for which even `copy.copy` is slow."""
        copied = object.__new__(type(self))
        copied.__dict__ = self.__dict__.copy()
        return copied

    @property
    def field(self) -> forms.Field:
        def parse(text: str) -> Any:
            return self.parser(text, self.parent)

        return _ParsedField(label=self.label, required=False, parse=parse, is_single=self.is_single)


def name_of(kind: str) -> Parser:
    """A slug, name or alias."""

    def parse(text: str, filterset: "CatalogFilter") -> Name:
        if name := filterset.facet_index.names[kind].named(text):
            return name
        raise ValidationError(f"No {kind} in this catalog is called {_quoted(text)}.")

    return parse


def name_or_namesakes(spec: FacetSpec) -> Parser:
    """A name that only its namesakes have papers under stands for them all, as it did before they were told apart."""
    one = name_of(spec.names)

    def parse(text: str, filterset: "CatalogFilter") -> Name | list[Name]:
        name, index = one(text, filterset), filterset.facet_index
        namesakes = [] if name.plain_key else index.names[spec.names].namesakes_of(name)
        if not namesakes or is_listed(spec.names, name):
            return name
        used = [each for each in (name, *namesakes) if len(index.papers.relations[spec.name].owners_of(each.pk))]
        return name if name in used or not used else used[:MAX_VALUES]

    return parse


def is_listed(kind: str, name: Name) -> bool:
    """Then the name means that, even if no paper here does."""
    return bool(listed_methods().entry_for(name.key, "")) if kind == "method" else name.key in benchmarks_by_key()


def option_of(dimension: str) -> Parser:
    """Of one of the team's filters."""

    def parse(text: str, filterset: "CatalogFilter") -> Name:
        options = filterset.team.options(dimension)
        if option := next((each for each in options.rows.values() if each.slug == text), None) or options.named(text):
            return option
        raise ValidationError(f"There is no {_quoted(text)}.")

    return parse


@dataclass(frozen=True)
class OneOf:
    """A parser whose values the API's schema can list."""

    values: list[str]

    def __call__(self, text: str, filterset: "CatalogFilter") -> str:
        for value in self.values:
            if value.lower().replace("-", " ") == text.lower().replace("-", " "):
                return value
        raise ValidationError(f"{_quoted(text)} is none of {', '.join(self.values)}.")


def one_of(values: list[str]) -> Parser:
    return OneOf(values)


def parser_of(spec: FacetSpec) -> Parser:
    return one_of(spec.choices) if spec.choices else name_or_namesakes(spec) if spec.names else year


def year(text: str, filterset: "CatalogFilter") -> int:
    if len(text) == 4 and text.isdecimal() and MIN_YEAR <= int(text) <= MAX_YEAR:
        return int(text)
    raise ValidationError(f"{_quoted(text)} is not a year. Write it like 2026.")


def day_or_moment(text: str, filterset: "CatalogFilter") -> date:
    try:
        if len(text) <= len("2026-03-01"):
            return date.fromisoformat(text)
        # In an address, a plus that was not escaped arrives as a space.
        moment = datetime.fromisoformat(re.sub(r"(:\d\d(?:\.\d+)?) (?=\d\d(:?\d\d)?$)", r"\1+", text))
        return (moment if moment.tzinfo else timezone.make_aware(moment)).astimezone(UTC)
    except (ValueError, OverflowError):
        raise ValidationError(
            f"{_quoted(text)} is not a date. Write it like 2026-03-01 or 2026-03-01T14:30Z."
        ) from None


def number(text: str, filterset: "CatalogFilter") -> float:
    if (value := amount(text)) is None:
        raise ValidationError(f"{_quoted(text)} is not a number. Write it like 87.5.")
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def question(text: str, filterset: "CatalogFilter") -> str:
    ProhibitNullCharactersValidator()(text)
    if len(text) > MAX_QUERY_LENGTH:
        raise ValidationError(f"A search has at most {MAX_QUERY_LENGTH} characters, and this has {len(text):,}.")
    return text


def query(text: str, filterset: "CatalogFilter") -> str:
    if fault := parse(question(text, filterset)).fault:
        raise ValidationError(fault)
    return text


def search(text: str, filterset: "CatalogFilter") -> str:
    """A query for the text index."""
    if cause := search_cost.refusal(filterset.facet_index, parse(query(text, filterset))):
        raise ValidationError(cause)
    return text


def paper(text: str, filterset: "CatalogFilter") -> Paper:
    if found := paper_known_as(text):
        return found
    raise ValidationError(f"No paper in this catalog has the id or citation key {_quoted(text)}.")


def _quoted(text: str) -> str:
    return f"“{Truncator(text).chars(60)}”"
