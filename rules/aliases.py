"""Keeps released import paths working after the code behind them has moved. The tables are in `moved.py` files."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Aliases(MetaPathFinder, Loader):
    """An import hook that redirects old module paths and names to where the code is now.

    `modules` maps an old module to its new path. `names` maps "module:name", where the module is given by its
    present path, to the "module:name" that now holds it.
    """

    def __init__(self, modules: Mapping[str, str], names: Mapping[str, str]) -> None:
        self.modules, self.names = modules, names
        self._parents = {parent for old in modules for parent in _parents_of(old)}
        self._known = {*modules, *self._parents, *(old.partition(":")[0] for old in names)}

    def install(self) -> None:
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in self._known:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, self, is_package=name in self._parents)
        spec.loader = _ForwardingLoader(name, spec.origin, self)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        """Makes the old path the very same module as the new one. A package that is gone stays empty."""
        if new := self.modules.get(module.__name__):
            sys.modules[module.__name__] = import_module(new)

    def forward(self, module: ModuleType) -> None:
        """Give a module that still exists a `__getattr__` that finds the names that have moved out of it."""
        here = module.__name__

        def moved_name(name: str) -> Any:
            if new := self.names.get(f"{here}:{name}"):
                return resolve_name(new)
            # A module that became a package has its old contents in one of that package's modules.
            if here in self.modules and not name.startswith("__") and not _has_submodule(module, name):
                return getattr(import_module(self.modules[here]), name)
            raise AttributeError(f"module {here!r} has no attribute {name!r}")

        vars(module)["__getattr__"] = moved_name
        if here in self._parents:
            vars(module).setdefault("__path__", [])


class _ForwardingLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, aliases: Aliases) -> None:
        super().__init__(name, path)
        self.aliases = aliases

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self.aliases.forward(module)


def _parents_of(module: str) -> list[str]:
    """The packages between a top-level package and this module."""
    parts = module.split(".")
    return [".".join(parts[:end]) for end in range(2, len(parts))]


def _has_submodule(package: ModuleType, name: str) -> bool:
    return PathFinder.find_spec(name, package.__path__) is not None


def renamed_argument(old: str, new: str) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Lets a function still be called with the keyword that an argument was released under."""

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(function)
        def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            if old in kwargs:
                kwargs[new] = kwargs.pop(old)
            return function(*args, **kwargs)

        vars(call)["old_arguments"] = getattr(function, "old_arguments", {}) | {new: old}
        return call

    return decorate
