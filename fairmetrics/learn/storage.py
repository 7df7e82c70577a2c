"""A versioned file of JSON and arrays. Opening one unpickles nothing and imports nothing."""

import io
import json
import os
import zipfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import cache, partial
from typing import IO, Any

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3.common.buffers import BaseBuffer

from fairmetrics.errors import InputError
from fairmetrics.files import FilePath, atomic

_MOST_JSON_BYTES = 2**26
_INDEX = "fairmetrics.json"
_STORABLE_CLASSES = (torch.nn.Module, torch.optim.Optimizer, BaseBuffer)
_SIGNS_OF_DAMAGE = (
    zipfile.BadZipFile,
    AssertionError,
    EOFError,
    LookupError,
    MemoryError,
    RuntimeError,
    TypeError,
    ValueError,
)
_SPACES = {
    spaces.Box: ("low", "high", "dtype"),
    spaces.Dict: ("spaces",),
    spaces.Discrete: ("n", "start"),
    spaces.MultiBinary: ("n",),
    spaces.MultiDiscrete: ("nvec", "start"),
}

Target = FilePath | IO[bytes] | io.BufferedIOBase
# Each array with its number, by its id: one that a document holds many times is stored once.
_Arrays = dict[int, tuple[int, Any]]


def write(target: Target, kind: str, document: Any, version: int = 1) -> None:
    """Write a document whole or not at all. Each kind counts the versions of its own format.

    It may nest dicts, lists, tuples, numbers, text, arrays, tensors, Gymnasium's spaces, and the
    classes of networks, optimisers and buffers.
    """
    arrays: _Arrays = {}
    index = {"version": version, "kind": kind, "document": _encode(document, arrays)}
    with ExitStack() as stack:
        if isinstance(target, str | os.PathLike):
            target = stack.enter_context(atomic(target))
        archive = stack.enter_context(zipfile.ZipFile(target, "w"))
        archive.writestr(_INDEX, json.dumps(index))
        for number, array in arrays.values():
            with archive.open(f"{number}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def read(source: Target, kind: str, version: int = 1) -> Any:
    """Return the document of this `kind` that `write` wrote, in a format up to `version`."""
    name = repr(os.fspath(source)) if isinstance(source, str | os.PathLike) else "The file"
    try:
        with zipfile.ZipFile(source) as archive:
            document = _index(archive, name, kind, version)["document"]
            return _decode(document, cache(partial(_read_array, archive)))
    except InputError:
        raise
    except _SIGNS_OF_DAMAGE as error:
        raise InputError(
            f"{name} is not a saved {kind}, or it is damaged ({error}). "
            "Open a file that fairmetrics saved."
        ) from error


def can_hold(value: Any) -> bool:
    try:
        _encode(value, {})
    except InputError:
        return False
    return True


def _index(archive: zipfile.ZipFile, name: str, kind: str, version: int) -> Any:
    # Without compression, a file cannot take much more memory than its size on disk.
    if any(member.compress_type for member in archive.infolist()):
        raise ValueError("it is compressed")
    if archive.getinfo(_INDEX).file_size > _MOST_JSON_BYTES:
        raise ValueError(f"its settings take more than {_MOST_JSON_BYTES >> 20} MiB")
    index = json.loads(archive.read(_INDEX))
    if index["kind"] != kind:
        raise InputError(f"{name} holds a {index['kind']!r:.40}, not a {kind}. Open it as that.")
    if index["version"] > version:
        raise InputError(
            f"{name} has format {index['version']}, and this release reads up to {version}. "
            "Upgrade fairmetrics."
        )
    return index


def _encode(value: Any, arrays: _Arrays) -> Any:
    """Plain values and lists stay as they are. All else becomes {its kind: its content}."""
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, list):
        return [_encode(item, arrays) for item in value]
    if isinstance(value, np.ndarray | torch.Tensor):
        array = value if isinstance(value, np.ndarray) else value.numpy(force=True)
        number, _ = arrays.setdefault(id(array), (len(arrays), array))
        return {"array" if array is value else "tensor": number}
    kind, content = _describe(value)
    return {kind: _encode(content, arrays)}


def _describe(value: Any) -> tuple[str, Any]:
    for space, fields in _SPACES.items():
        if isinstance(value, space):
            return "space", [space.__name__, {field: getattr(value, field) for field in fields}]
    if isinstance(value, Mapping):
        return "dict", [[key, item] for key, item in value.items()]
    if isinstance(value, tuple):
        return "tuple", list(value)
    if isinstance(value, np.dtype):
        return "dtype", value.name
    if isinstance(value, type) and issubclass(value, _STORABLE_CLASSES):
        return "class", [value.__module__, value.__qualname__]
    raise InputError(f"{value!r:.60} is code, which a saved file cannot hold.")


def _read_array(archive: zipfile.ZipFile, number: int) -> Any:
    with archive.open(f"{number}.npy") as member:
        return np.lib.format.read_array(member, allow_pickle=False)


def _decode(value: Any, load: Callable[[int], Any]) -> Any:
    if isinstance(value, list):
        return [_decode(item, load) for item in value]
    if not isinstance(value, dict):
        return value
    ((kind, content),) = value.items()
    if kind in ("array", "tensor"):
        return load(content) if kind == "array" else torch.from_numpy(load(content))
    builders: dict[str, Any] = {
        "class": _find_class,
        "dict": dict,
        "dtype": np.dtype,
        "space": _make_space,
        "tuple": tuple,
    }
    return builders[kind](_decode(content, load))


def _make_space(content: list[Any]) -> Any:
    name, fields = content
    if name == "Dict":  # Gymnasium would sort a dict's keys, and so reorder the network's input.
        return spaces.Dict(list(fields["spaces"].items()))
    return {space.__name__: space for space in _SPACES}[name](**fields)


def _find_class(content: list[str]) -> type:
    """Find a class among those already imported."""
    module, name = content
    candidates: list[type] = list(_STORABLE_CLASSES)
    for candidate in candidates:
        candidates.extend(type.__subclasses__(candidate))
    for candidate in reversed(candidates):
        if _class_key(candidate.__module__, candidate.__qualname__) == _class_key(module, name):
            return candidate
    raise InputError(f"The file uses the class {name!r:.60}. Import it from {module!r:.60} first.")


def _class_key(module: str, name: str) -> tuple[str, str]:
    """Identify our own classes by name alone, so that moving one breaks no stored file."""
    return "fairmetrics" if module.startswith("fairmetrics.") else module, name
