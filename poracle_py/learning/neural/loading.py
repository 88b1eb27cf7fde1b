"""A stored model: a folder with `model.json` and ONNX graphs. Loading one needs no PyTorch and runs no code of its."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from poracle_py.errors import PoracleError
from poracle_py.learning.neural.arrays import Array
from poracle_py.learning.neural.extras import require
from poracle_py.learning.neural.tokenizer import Merge, Tokenizer
from poracle_py.reports.model import Model

FORMAT_VERSION = 1
MANIFEST = "model.json"
LARGEST_FILE_BYTES = 500_000_000

Kind = Literal["repair", "oracle"]
Folder = str | PathLike[str]


class Manifest(Model):
    format_version: int = FORMAT_VERSION
    kind: Kind
    merges: tuple[Merge, ...]
    words: tuple[str, ...] = ()
    """What a repair model can write without copying it."""
    form: str | None = None


class _Version(BaseModel):
    format_version: int


class Graph:
    def __init__(self, name: str, content: bytes) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # These networks are too small to gain from threads, and the fuzzer's workers need the cores.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self._name = name
        try:
            self._session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
        except Exception as error:  # Its errors share no narrower class.
            raise PoracleError(f"{name} is not a network that onnxruntime can load: {error}") from None

    def __call__(self, **inputs: Array) -> list[Array]:
        try:
            return list(self._session.run(None, inputs))
        except Exception as error:
            raise PoracleError(f"{self._name} does not fit the {MANIFEST} beside it: {error}") from None


class Stored:
    """The files of one model, in a folder or still in memory."""

    def __init__(self, kind: Kind, files: Folder | Mapping[str, bytes] | None = None) -> None:
        require("neural", f"The {kind} model")
        if files is None:
            files = Path(__file__).parent.with_name(kind) / "weights"
        self._files = files if isinstance(files, Mapping) else Path(files).expanduser()
        self.manifest = self._manifest(kind)
        try:
            self.tokenizer = Tokenizer(self.manifest.merges)
        except Exception as error:  # tokenizers raises the plain class.
            raise PoracleError(f"The merges in {self._name(MANIFEST)} are damaged: {error}") from None

    def graph(self, name: str) -> Graph:
        return Graph(self._name(f"{name}.onnx"), self.read(f"{name}.onnx"))

    def read(self, name: str) -> bytes:
        if isinstance(self._files, Mapping):
            return self._files[name]
        file = self._files / name
        if not file.is_file():
            raise PoracleError(f"{file} is missing: name a folder that `poracle train` wrote.")
        if file.stat().st_size > LARGEST_FILE_BYTES:
            raise PoracleError(f"{file} is too large: a model's file may have {LARGEST_FILE_BYTES:,} bytes.")
        return file.read_bytes()

    def _name(self, name: str) -> str:
        return name if isinstance(self._files, Mapping) else str(self._files / name)

    def _manifest(self, kind: Kind) -> Manifest:
        name, content = self._name(MANIFEST), self.read(MANIFEST).decode("utf-8-sig", "replace")
        try:
            version = _Version.model_validate_json(content).format_version
            if version != FORMAT_VERSION:
                raise PoracleError(
                    f"{name} has format {version}, and this Poracle reads {FORMAT_VERSION}: train the model again."
                )
            manifest = Manifest.model_validate_json(content)
        except ValidationError as error:
            first = error.errors()[0]
            why = ": ".join([*map(str, first["loc"]), first["msg"]])
            raise PoracleError(f"{name} does not describe a neural model ({why}).") from None
        if manifest.kind != kind:
            raise PoracleError(f"{name} describes the {manifest.kind} model, and the {kind} model is needed.")
        return manifest
