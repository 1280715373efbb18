"""The import hook by which the old names in `catalog.renamed` still work, and warn."""

import inspect
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

# A warning is about whoever called these.
_INTERMEDIARIES = (__name__, "catalog.renamed", "importlib", "_frozen_importlib", "catalog.apps", "django.apps")


def warn_renamed(old: str, new: str) -> None:
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith(_INTERMEDIARIES):
        # The warnings module does not count the frames of the import system.
        level, frame = level + ("importlib._bootstrap" not in frame.f_code.co_filename), frame.f_back
    warnings.warn(f"Renamed in Claimbook: {old} is now {new}", DeprecationWarning, stacklevel=level)


class OldNamesFinder:
    def __init__(self, table: Mapping[str, str]) -> None:
        self.modules = {old: new for old, new in table.items() if ":" not in old}
        self.by_module: dict[str, dict[str, str]] = defaultdict(dict)
        for key, new in table.items():
            # A module is also an attribute of its package.
            self.by_module[key.rpartition("." if key in self.modules else ":")[0]][key] = new

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in self.modules:
            return ModuleSpec(name, _OldModuleLoader(self.modules[name]))
        if name in self.by_module and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _OldNamesLoader(name, spec.origin, self.by_module[name])
            return spec
        return None


class _OldModuleLoader(Loader):
    """Gives the new module itself, so that there is one copy of its state and a patch reaches it by either path."""

    def __init__(self, new: str) -> None:
        self.new = new

    def exec_module(self, module: ModuleType) -> None:
        warn_renamed(module.__name__, self.new)
        sys.modules[module.__name__] = import_module(self.new)


class _OldNamesLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, table: Mapping[str, str]) -> None:
        super().__init__(name, path)
        self.table = table

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        attributes: dict[str, Any] = {}
        for key, new in self.table.items():
            name = key.partition(":")[2]
            if not name:
                attributes[key.rpartition(".")[2]] = _OldAttribute(key, new, partial(_module_at, new))
            elif name.endswith(")"):
                _accept_old_argument(module, key, new)
            elif "." in name:
                owner, _, old = name.rpartition(".")
                setattr(_within(module, owner), old, _OldAttribute(key, new))
            else:
                attributes[name] = _OldAttribute(key, new, partial(_attribute_at, new) if ":" in new else None)
        if attributes:
            # Unlike a module's __getattr__, descriptors on its class see assignments too, and so pass patches on.
            exported = getattr(module, "__all__", [name for name in vars(module) if not name.startswith("_")])
            old_names = [key.partition(":")[2] for key in self.table]
            attributes["__all__"] = property(lambda _: [*exported, *filter(str.isidentifier, old_names)])
            module.__class__ = type("module", (ModuleType,), attributes)


class _OldAttribute:
    """Stands for an attribute of the same object, or for the one that `locate` gives with its owner."""

    def __init__(self, key: str, new: str, locate: Callable[[], tuple[Any, str]] | None = None) -> None:
        self.key, self.new, self.locate = key, new, locate

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        value = getattr(*self._target(owner if instance is None else instance))
        warn_renamed(self.key, self.new)
        return value

    def __set__(self, instance: Any, value: Any) -> None:
        setattr(*self._target(instance), value)

    def __delete__(self, instance: Any) -> None:
        delattr(*self._target(instance))

    def _target(self, owner: Any) -> tuple[Any, str]:
        return self.locate() if self.locate else (owner, self.new)


def _module_at(path: str) -> tuple[ModuleType, str]:
    import_module(path)
    package, _, name = path.rpartition(".")
    return sys.modules[package], name


def _attribute_at(path: str) -> tuple[ModuleType, str]:
    module, _, name = path.partition(":")
    return import_module(module), name


def _within(owner: Any, dotted: str) -> Any:
    for name in filter(None, dotted.split(".")):
        owner = getattr(owner, name)
    return owner


def _accept_old_argument(module: ModuleType, key: str, new: str) -> None:
    path, _, old = key.partition(":")[2].removesuffix(")").partition("(")
    if isinstance(called := _within(module, path), type):
        path += ".__new__" if issubclass(called, tuple) else ".__init__"
    outer, _, name = path.rpartition(".")
    owner = _within(module, outer)
    stored = inspect.getattr_static(owner, name)
    is_described = isinstance(stored, classmethod | staticmethod)
    function = stored.__func__ if is_described else stored

    @wraps(function)
    def accepting(*args: Any, **kwargs: Any) -> Any:
        if old in kwargs:
            warn_renamed(key, new)
            kwargs[new] = kwargs.pop(old)
        return function(*args, **kwargs)

    setattr(owner, name, type(stored)(accepting) if is_described else accepting)
