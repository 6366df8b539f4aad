"""A fitted model as a folder: one `.npy` file per array and a JSON manifest. No pickle.

A model is a tree of the engine's dataclasses whose fields hold arrays, CSR matrices, JSON scalars, tuples, and
dicts with string keys. A list holds scalars, or records of one class without arrays, and comes back as a tuple.
Arrays come back memory-mapped, so processes share them; the map is copy-on-write, because Numba would compile
every loop a second time for read-only arrays.
"""

import dataclasses
import importlib
import json
import os
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

FORMAT = 1
MANIFEST = "manifest.json"


class UnreadableModel(Exception):
    """The folder is missing, damaged, or in another format."""


def save(model: object, folder: Path) -> None:
    """Write `model` into a new folder, and flush it to disk."""
    folder.mkdir(parents=True)
    manifest = {"format": FORMAT, "model": _encode(model, folder, "model")}
    (folder / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
    for path in folder.iterdir():
        with path.open("rb+") as file:
            os.fsync(file.fileno())


def load(folder: Path) -> Any:
    try:
        manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        if manifest["format"] != FORMAT:
            raise ValueError(f"it has format {manifest['format']}, not {FORMAT}")
        return _decode(manifest["model"], folder)
    except Exception as error:  # damage can surface as nearly anything, down to a SyntaxError from an array's header
        raise UnreadableModel(f"The model in {folder} cannot be read: {error}") from error


def _encode(value: Any, folder: Path, name: str) -> Any:
    if isinstance(value, np.ndarray):
        np.save(folder / f"{name}.npy", value, allow_pickle=False)
        return {"array": f"{name}.npy"}
    if isinstance(value, sparse.csr_array):
        return {"csr": _encode((value.data, value.indices, value.indptr), folder, name), "shape": value.shape}
    if isinstance(value, tuple):
        return [_encode(member, folder, f"{name}.{place}") for place, member in enumerate(value)]
    if isinstance(value, dict):
        return {"keys": list(value), "values": _encode(tuple(value.values()), folder, name)}
    if isinstance(value, list) and value and dataclasses.is_dataclass(value[0]):
        columns = [[getattr(record, field.name) for record in value] for field in dataclasses.fields(value[0])]
        return _class_of(value[0]) | {"columns": columns}
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        fields = {key: _encode(getattr(value, key), folder, f"{name}.{key}") for key in names}
        return _class_of(value) | {"fields": fields}
    return value.item() if isinstance(value, np.generic) else value


def _class_of(value: object) -> dict[str, Any]:
    return {"module": type(value).__module__.removeprefix(f"{__package__}."), "class": type(value).__name__}


def _decode(node: Any, folder: Path) -> Any:
    if isinstance(node, list):
        return tuple(_decode(member, folder) for member in node)
    if not isinstance(node, dict):
        return node
    if "array" in node:
        return np.asarray(np.load(folder / node["array"], mmap_mode="c", allow_pickle=False))
    if "csr" in node:
        return sparse.csr_array(_decode(node["csr"], folder), shape=tuple(node["shape"]))
    if "keys" in node:
        return dict(zip(node["keys"], _decode(node["values"], folder), strict=True))
    kind = getattr(importlib.import_module(f"{__package__}.{node['module']}"), node["class"])
    if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)):
        raise TypeError(f"{node['class']} is not part of a model")
    if "columns" in node:
        return tuple(map(kind, *_decode(node["columns"], folder)))
    return kind(**{key: _decode(member, folder) for key, member in node["fields"].items()})
