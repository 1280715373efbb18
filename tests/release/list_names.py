"""Run in a checkout of a release, as `python PATH/list_names.py VERSION`, after `make_catalog.py`."""

import ast
import csv
import hashlib
import inspect
import io
import json
import os
import re
import sys
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

import django
from django.core.management import call_command, get_commands, load_command_class
from django.urls import get_resolver

HERE = Path(__file__).resolve().parent
# What these lists need to be told, in the catalog that make_catalog.py fills.
FILTERS = {"evidence": "benchmark=kerbs"}


def sources(root, *packages):
    return sorted(path for package in packages for path in (root / package).rglob("*.py"))


def module_name(path):
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def defined_in(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = (each for target in targets for each in ast.walk(target) if isinstance(each, ast.Name))
            yield from ((name.id, node) for name in names if isinstance(name.ctx, ast.Store))


def set_on_self(node):
    stored = (each for each in ast.walk(node) if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store))
    return {each.attr for each in stored if ast.unparse(each.value) == "self"}


@cache
def _tree(module):
    return ast.parse(inspect.getsource(sys.modules[module]))


def members_of(cls):
    """Also those that only an instance has, and the fields that a form's or filter's metaclass takes away."""
    from rest_framework.serializers import Serializer  # it needs Django to be set up

    names = {*dir(cls), *getattr(cls, "base_fields", ()), *getattr(cls, "base_filters", ())}
    names.update(cls().get_fields() if issubclass(cls, Serializer) else ())
    for base in (base for base in cls.__mro__ if base.__module__.startswith(("catalog.", "project."))):
        for name, node in defined_in(_tree(base.__module__).body):
            if name == base.__name__ and isinstance(node, ast.ClassDef):
                names.update(set_on_self(node), inspect.get_annotations(base))
    return names


def parameters_of(function):
    """As in a definition, with a bare = for each default: "a / b= * c **d"."""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else None)
        for each in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(bare))[1:-1].replace("=None", "=").replace(",", "")


def _public(owner, body, prefix=""):
    """Each name with its parameters, or with None if it is not for calling."""
    for name, node in defined_in(body):
        if name.startswith("_") or name in ("Meta", "logger"):
            continue
        value = getattr(owner, name, None)
        is_ours = isinstance(node, ast.FunctionDef) or (isinstance(node, ast.ClassDef) and _has_a_constructor(node))
        yield (
            prefix + name,
            parameters_of(value) if is_ours and callable(value) and not inspect.isbuiltin(value) else None,
        )
        if isinstance(node, ast.ClassDef):
            members = dict.fromkeys(sorted(each for each in set_on_self(node) if each[0] != "_"))
            members.update(_public(value, node.body))
            present = members_of(value)
            yield from ((f"{prefix}{name}.{key}", it) for key, it in members.items() if key.split(".")[0] in present)


def _has_a_constructor(node):
    head = " ".join(map(ast.unparse, node.bases + node.decorator_list))
    return re.search("dataclass|NamedTuple|Struct", head) or "__init__" in dict(defined_in(node.body))


def modules(root):
    found = {}
    for path in sources(root, "catalog", "project"):
        if path.stem != "__main__" and "migrations" not in path.parts:
            module = import_module(module_name(path.relative_to(root)))
            names = dict.fromkeys(getattr(module, "__all__", ()))
            found[module.__name__] = names | dict(_public(module, ast.parse(path.read_text()).body))
    return found


def commands():
    for name in sorted(name for name, app in get_commands().items() if app == "catalog"):
        for action in load_command_class("catalog", name).create_parser("", name)._actions:
            for flag in action.option_strings or [action.dest]:
                yield f"{name} {flag}"
                yield from (f"{name} {flag} {choice}" for choice in action.choices or ())


def variables(root):
    texts = (path.read_text() for path in sources(root, "catalog", "project"))
    return {name for text in texts for name in re.findall(r'"(CLAIMBOOK_\w+|DATABASE_URL)"', text)}


def routes(resolver=None, start="", namespace=""):
    for each in (resolver or get_resolver()).url_patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each, f"{start}{each.pattern}", namespace + f"{each.namespace}:" * bool(each.namespace))
        elif each.name:
            yield f"{namespace}{each.name} /{start}{each.pattern}"


def _keys(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}{key}"
            yield from _keys(inner, f"{path}{key}.")
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(inner, path)


def export_fields(backup):
    """Restores the backup, since a file shows its fields only when there is something to write."""
    from catalog.exports import LISTS
    from catalog.models import Paper

    def exported(name, format_name):
        query = two_papers if name == "comparison" else FILTERS.get(name, "")
        call_command("export_catalog", list=name, format=format_name, filter=query, stdout=(output := io.StringIO()))
        return output.getvalue().removeprefix("\ufeff")

    call_command("restore", backup, stdout=io.StringIO(), stderr=io.StringIO())
    two_papers = "&".join(f"paper={paper.public_id}" for paper in Paper.objects.order_by("pk")[:2])
    for name, each in LISTS.items():
        yield from (f"{name}.{format_name}" for format_name in each.formats)
        if "csv" in each.formats:
            yield from (f"{name}.csv {header}" for header in next(csv.reader(io.StringIO(exported(name, "csv")))))
    yield from _keys(list(map(json.loads, exported("papers", "jsonl").splitlines())), "papers.jsonl ")
    yield from _keys(json.loads(exported("papers", "csl")), "papers.csl ")


def digest(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12]


def main(version):
    root = Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        sys.path[0] = str(root)
        os.environ.update(DJANGO_SETTINGS_MODULE="project.settings", CLAIMBOOK_DATA_DIR=folder)
        django.setup()
        call_command("migrate", verbosity=0)
        names = {
            "commands": sorted(commands()),
            "variables": sorted(variables(root)),
            "routes": sorted(routes()),
            "export_fields": sorted(set(export_fields(HERE / version / "backup.zip"))),
            "own_programs": sorted({digest(path) for path in sources(root, "tests", "perf")}),
            "modules": modules(root),
        }
    (HERE / version / "names.json").write_text(json.dumps(names, indent=0) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
