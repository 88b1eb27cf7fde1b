"""From a trained PyTorch network to the files that `loading` reads, and back for further training."""

import io
import warnings
from collections.abc import Mapping, Sequence

import numpy as np
import onnx
import safetensors.torch
import torch
from torch import Tensor, nn

from poracle_py.errors import PoracleError
from poracle_py.learning.neural.loading import MANIFEST, Manifest, Stored

CHECKPOINT = "checkpoint.safetensors"
"""Only further training reads it."""

_WORTH_HALVING = 1000


class _Method(nn.Module):  # type: ignore[misc]
    def __init__(self, network: nn.Module, name: str) -> None:
        super().__init__()
        self.network, self.name = network, name

    def forward(self, *inputs: Tensor) -> object:
        return getattr(self.network, self.name)(*inputs)


def graph(network: nn.Module, method: str, inputs: Mapping[str, tuple[Tensor, Sequence[str]]]) -> bytes:
    """One method of the network as ONNX. Each input is an example, with names for its leading axes, which may vary."""
    stream = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # Tracing takes under a second, and records no path of this machine; the newer exporter does neither.
        torch.onnx.export(
            _Method(network, method).eval(),
            tuple(example for example, _ in inputs.values()),
            stream,
            input_names=list(inputs),
            dynamic_axes={name: dict(enumerate(axes)) for name, (_, axes) in inputs.items()},
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_from_string(stream.getvalue())
    _halve(model.graph)
    return bytes(model.SerializeToString())


def files(network: nn.Module, manifest: Manifest, graphs: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        MANIFEST: manifest.model_dump_json().encode() + b"\n",
        CHECKPOINT: safetensors.torch.save({name: weight.clone() for name, weight in network.state_dict().items()}),
        **{f"{name}.onnx": content for name, content in graphs.items()},
    }


def resume(network: nn.Module, stored: Stored) -> None:
    try:
        network.load_state_dict(safetensors.torch.load(stored.read(CHECKPOINT)))
    except (RuntimeError, safetensors.SafetensorError) as error:
        raise PoracleError(f"{CHECKPOINT} does not hold this network's weights: {error}") from None


def _halve(onnx_graph: onnx.GraphProto) -> None:
    """Store the weights in 16 bits. onnxruntime widens them once, as it loads them."""
    for weight in onnx_graph.initializer:
        values = onnx.numpy_helper.to_array(weight)
        if values.dtype == np.float32 and values.size >= _WORTH_HALVING:
            name = weight.name
            weight.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            onnx_graph.node.insert(0, onnx.helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT))
