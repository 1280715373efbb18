"""Whatever a user can type is in the manual, and the manual's links lead somewhere."""

import re
from functools import cache

import pytest
from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand

from catalog import exports
from catalog.queries.filtering import filtersets
from catalog.queries.filtering.fields import AND, NOT
from tests.conftest import REPOSITORY

PAGES = [REPOSITORY / "README.md", REPOSITORY / "seeds/README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
COMMANDS = [name for name, app in get_commands().items() if app == "catalog"]


@cache
def code_in(page):
    return re.findall(r"`([^`\n]+)`", (REPOSITORY / "docs" / page).read_text())


def flags_of(command):
    return {flag for action in command.create_parser("", "")._actions for flag in action.option_strings}


def subclasses(parent):
    return [each for child in parent.__subclasses__() for each in (child, *subclasses(child))]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_and_its_flags(name):
    (usage,) = re.findall(rf"^\| `{name}\b([^`]*)` \|", (REPOSITORY / "docs/commands.md").read_text(), re.M)
    assert set(re.findall(r"--[\w-]+", usage)) == flags_of(load_command_class("catalog", name)) - flags_of(
        BaseCommand()
    )


def test_the_settings():
    sources = (path.read_text() for folder in ("project", "catalog") for path in (REPOSITORY / folder).rglob("*.py"))
    read = {name for source in sources for name in re.findall(r'"(CLAIMBOOK_\w+|DATABASE_URL)"', source)}
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", (REPOSITORY / "docs/commands.md").read_text(), re.M)) == read


@pytest.mark.parametrize("filterset", subclasses(filtersets.CatalogFilter), ids=lambda each: each.__name__)
def test_the_filters_and_orders(filterset):
    names = {name.removeprefix(NOT).removeprefix(AND) for name in filterset.base_filters}
    assert {*names, *filterset.orders} - set(code_in("querying.md")) == set()


def test_the_exports():
    assert {*exports.LISTS, *exports.FORMATS} - set(code_in("exporting.md")) == set()


def test_every_page_is_in_the_readme_and_every_package_in_the_architecture():
    readme, architecture = PAGES[0].read_text(), code_in("architecture.md")
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in readme] == []
    parts = [*(REPOSITORY / "catalog").glob("[a-z]*.py"), *(p.parent for p in REPOSITORY.glob("catalog/*/__init__.py"))]
    assert [part.stem for part in parts if f"catalog.{part.stem}" not in architecture] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], path
