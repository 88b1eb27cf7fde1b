"""The optional dependencies, and what to say when one is missing."""

from importlib.util import find_spec

from poracle_py.errors import PoracleError

_MODULES = {"neural": ("onnxruntime", "tokenizers"), "train-neural": ("onnxruntime", "tokenizers", "torch", "onnx")}


def is_installed(extra: str = "neural") -> bool:
    return all(find_spec(module) for module in _MODULES[extra])


def require(extra: str, purpose: str) -> None:
    if not is_installed(extra):
        raise PoracleError(f'{purpose} needs the extra {extra}: run `pip install ".[{extra}]"` in a clone.')
