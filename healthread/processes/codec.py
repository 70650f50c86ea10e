"""Values as bytes, to pass between processes.

They go as JSON, in which all but plain values and lists are written `{tag: [parts]}`. Besides
Python's containers, bytes, paths and NumPy arrays, a value may be an enum, a named tuple, a
dataclass or a HealthreadError. These are filled in field by field, and no constructor runs.

A child may have just read a stranger's file, so the parent builds only healthread's own types from
what it says. Functions, and collections that take their items as one argument, go only to a child.
"""

import json
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, partial, reduce
from importlib import import_module
from pathlib import Path
from types import BuiltinFunctionType, FunctionType
from typing import Any

from healthread.storage.errors import HealthreadError

_OWN_PACKAGES = ("healthread.",)
_PLAIN = frozenset({type(None), bool, int, float, str})
_CONTAINERS = {"tuple": tuple, "set": set, "frozenset": frozenset}


def encode(value: object) -> bytes:
    """Raises TypeError for a value that cannot be passed."""
    text = json.dumps(_pack([value]), ensure_ascii=False, check_circular=False)
    return text.encode("utf-8", "surrogatepass")


def decode(data: bytes, *, from_parent: bool = False) -> Any:
    """Raises ValueError for data that is damaged, or that a child may not send."""

    def build(tagged: dict[str, list[Any]]) -> object:
        ((tag, parts),) = tagged.items()
        return _builder(tag, from_parent)(parts)

    try:
        return json.loads(data.decode("utf-8", "surrogatepass"), object_hook=build)[0]
    except (TypeError, LookupError, AttributeError, ImportError, RecursionError) as error:
        raise ValueError("not an encoded value") from error


def _pack(values: Iterable[Any]) -> list[Any]:
    kind: Any
    return [v if (kind := type(v)) in _PLAIN else _packer(kind)(v) for v in values]


@cache
def _packer(kind: Any) -> Callable[[Any], object]:
    # Told by name: NumPy may not be loaded, or another thread may be part of the way through it.
    is_numpy = kind.__module__ == "numpy"
    if kind is list:
        return _pack
    if kind in _CONTAINERS.values():
        return _tagged(kind.__name__, iter)
    if issubclass(kind, dict):
        return _tagged("dict", lambda mapping: (list(mapping), list(mapping.values())))
    if kind is bytes:
        return lambda data: {"bytes": [b2a_base64(data, newline=False).decode()]}
    if issubclass(kind, Path):
        return _tagged("path", lambda path: [str(path)])
    if is_numpy and kind.__name__ == "ndarray":
        return _tagged("array", lambda array: (array.dtype.str, array.shape, array.tobytes()))
    if is_numpy and hasattr(kind, "item"):
        return lambda number: number.item()
    if kind in (FunctionType, BuiltinFunctionType):
        return _tagged("function", lambda function: [_name_of(function)])
    if kind is partial:
        return _tagged("partial", lambda call: (call.func, call.args, call.keywords))
    return _record_packer(kind)


def _record_packer(kind: Any) -> Callable[[Any], object]:
    tag = _name_of(kind)
    if issubclass(kind, Enum):
        return cache(_tagged(tag, lambda member: [member.value]))
    if issubclass(kind, str):  # As lxml gives.
        return str
    if issubclass(kind, HealthreadError):
        return _tagged(tag, lambda error: (error.args, vars(error)))
    if is_dataclass(kind):
        names = [field.name for field in fields(kind)]
        return _tagged(tag, lambda record: [getattr(record, name) for name in names])
    if issubclass(kind, Iterable):
        return _tagged(tag, iter)
    raise TypeError(f"{tag} cannot be passed to another process. Make it a dataclass.")


def _tagged(tag: str, parts_of: Callable[[Any], Iterable[Any]]) -> Callable[[Any], object]:
    return lambda value: {tag: _pack(parts_of(value))}


def _name_of(thing: Any) -> str:
    if "<" in (name := f"{thing.__module__}:{thing.__qualname__}"):
        raise TypeError(f"{name} cannot be passed to another process. Define it in a module.")
    return name


def _find(name: str) -> Any:
    module, _, path = name.partition(":")
    return reduce(getattr, path.split("."), import_module(module))


@cache
def _builder(tag: str, from_parent: bool) -> Callable[[list[Any]], object]:
    match tag:
        case _ if tag in _CONTAINERS:
            return _CONTAINERS[tag]
        case "dict":
            return lambda parts: dict(zip(*parts, strict=True))
        case "bytes":
            return lambda parts: a2b_base64(parts[0])
        case "path":
            return lambda parts: Path(parts[0])
        case "array":
            return lambda parts: _array(*parts)
        case "function" if from_parent:
            return lambda parts: _find(parts[0])
        case "partial" if from_parent:
            return lambda parts: partial(parts[0], *parts[1], **parts[2])
    if from_parent or (tag.startswith(_OWN_PACKAGES) and _name_of(_find(tag)) == tag):
        return _record_builder(_find(tag), from_parent)
    raise ValueError("not a type of healthread")


def _record_builder(kind: Any, from_parent: bool) -> Callable[[list[Any]], object]:
    if issubclass(kind, Enum):
        return lambda parts: kind(parts[0])
    if issubclass(kind, HealthreadError):
        return lambda parts: _error(kind, *parts)
    if is_dataclass(kind):
        return partial(_dataclass, kind, [field.name for field in fields(kind)])
    build: Callable[[list[Any]], object] = kind._make if issubclass(kind, tuple) else kind
    if build is kind and not from_parent:
        raise ValueError("not a record")
    return build


def _array(dtype: str, shape: tuple[int, ...], data: bytes) -> object:
    import numpy as np

    return np.frombuffer(bytearray(data), dtype).reshape(shape)


def _error(kind: type[HealthreadError], args: tuple[Any, ...], values: dict[str, Any]) -> object:
    error = Exception.__new__(kind, *args)
    vars(error).update(values)
    return error


def _dataclass(kind: Any, names: list[str], values: list[Any]) -> object:
    record = object.__new__(kind)
    for name, value in zip(names, values, strict=True):
        object.__setattr__(record, name, value)
    return record
