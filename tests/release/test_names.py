"""Every name of a release still works, and nothing of ours uses one that has changed. `list_names.py` listed them."""

import ast
import inspect
import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.contenttypes.models import ContentType

from catalog.renamed import RENAMED
from tests.conftest import REPOSITORY
from tests.release import list_names

RELEASE = Path(__file__).parent / "0.1.0"
NAMES = json.loads((RELEASE / "names.json").read_text())
OLD_MODULES = {old: new for old, new in RENAMED.items() if ":" not in old}

pytestmark = [pytest.mark.filterwarnings("ignore:Renamed in Claimbook"), pytest.mark.any_database]


def today(module, dotted):
    """A released name, as the table would spell it now."""
    module, path = OLD_MODULES.get(module, module), ""
    for name in dotted.split("."):
        other, _, new = RENAMED.get(f"{module}:{path}{name}", name).rpartition(":")
        module, path = other or module, f"{path}{new}."
    return f"{module}:{path[:-1]}"


def unaccepted(key, released, function):
    """What stands in the way of a call that the release took."""
    then = re.sub(r"\w+", lambda name: RENAMED.get(f"{key}({name[0]})", name[0]), released)
    signature = inspect.signature(function)
    unnamed, _, named = then.rpartition("/")
    in_order = re.findall(r"\w+", then.partition("*")[0])
    try:
        signature.bind(*unnamed.split(), **dict.fromkeys(filter(str.isidentifier, named.split())))
        signature.bind_partial(*unnamed.split(), **dict.fromkeys(re.findall(r"(?<![*\w])\w+", named)))
        signature.bind_partial(*in_order)
    except TypeError as error:
        return str(error)
    if list(signature.parameters)[: len(in_order)] != in_order:
        return "another order"
    stars = [set(re.findall(r"\*+(?=\w)", each)) for each in (then, list_names.parameters_of(function))]
    return " ".join(f"no {each}arguments" for each in stars[0] - stars[1])


def fault_of(module, dotted, parameters):
    owner = import_module(module)
    *outer, name = dotted.split(".")
    try:
        for each in outer:
            owner = getattr(owner, each)
        if parameters is not None:
            return unaccepted(today(module, dotted), parameters, getattr(owner, name))
    except AttributeError:
        return "missing"
    return "" if (name in list_names.members_of(owner) if outer else hasattr(owner, name)) else "missing"


def test_modules_and_what_is_in_them():
    found = (
        (f"{module}:{name}", fault_of(module, name, parameters))
        for module, names in NAMES["modules"].items()
        if import_module(module)
        for name, parameters in names.items()
    )
    faults = [f"{name}: {fault}" for name, fault in found if fault]
    assert not faults, "\n".join(faults)


def test_commands_variables_and_routes():
    assert set(NAMES["commands"]) - set(list_names.commands()) == set()
    assert set(NAMES["variables"]) - list_names.variables(REPOSITORY) == set()
    assert set(NAMES["routes"]) - set(list_names.routes()) == set()


def test_export_fields(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "seeds").mkdir()
    assert set(NAMES["export_fields"]) - set(list_names.export_fields(RELEASE / "backup.zip")) == set()


def test_an_old_path_warns_and_gives_the_same_object():
    for key, new in RENAMED.items():
        module, _, name = key.partition(":")
        if not name:
            sys.modules.pop(key, None)
            with pytest.warns(DeprecationWarning, match=f"{key} is now {new}"):
                assert import_module(key) is import_module(new)
        elif name.isidentifier():
            other, _, new_name = new.rpartition(":")
            with pytest.warns(DeprecationWarning, match=f"{key} is now {new}"):
                assert getattr(import_module(module), name) is getattr(import_module(other or module), new_name)


def test_the_table_holds_only_released_names():
    released = set(NAMES["modules"])
    for module, names in NAMES["modules"].items():
        for dotted, parameters in names.items():
            outer, dot, name = dotted.rpartition(".")
            released.add((today(module, outer) if outer else f"{OLD_MODULES.get(module, module)}:") + dot + name)
            released.update(f"{today(module, dotted)}({each})" for each in re.findall(r"\w+", parameters or ""))
    assert RENAMED.keys() - released == set()


def test_models_and_content_types_by_their_released_names(db):
    for name in NAMES["modules"]["catalog.models"]:
        model = getattr(import_module("catalog.models"), name)
        if hasattr(model, "_meta") and not model._meta.abstract:
            assert apps.get_model("catalog", name) is model
            assert ContentType(app_label="catalog", model=name.lower()).model_class() is model
            assert model._meta.db_table == f"catalog_{name.lower()}"
    with pytest.raises(LookupError):
        apps.get_model("catalog", "Pamphlet")


def paths_used_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from re.findall(r"\bcatalog(?:\.\w+)+", node.value)


def test_nothing_of_ours_names_an_old_path():
    """The release's own tests and scripts may, if they are run in this checkout."""
    old = tuple(f"{key.replace(':', '.')}." for key in RENAMED)
    ours = list_names.sources(REPOSITORY, "catalog", "project", "migrations", "perf", "tests")
    ours = [path for path in ours if path.name != "renamed.py" and list_names.digest(path) not in NAMES["own_programs"]]
    used = [(path.name, each) for path in ours for each in paths_used_in(path.read_text())]
    assert [(name, each) for name, each in used if f"{each}.".startswith(old)] == []


def test_importing_the_product_gives_no_warning():
    paths = (path.relative_to(REPOSITORY) for path in list_names.sources(REPOSITORY, "catalog", "project"))
    names = [list_names.module_name(path) for path in paths if "training" not in path.parts]  # which is slow to import
    program = f"import django, importlib; django.setup(); list(map(importlib.import_module, {names}))"
    ended = subprocess.run(
        [sys.executable, "-W", "error:Renamed in", "-c", program], cwd=REPOSITORY, capture_output=True
    )
    assert ended.returncode == 0, ended.stderr
