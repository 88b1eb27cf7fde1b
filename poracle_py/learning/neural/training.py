"""The training loop of both models. It runs for a given time, on a GPU if there is one."""

import copy
import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from poracle_py.errors import PoracleError
from poracle_py.learning.neural.arrays import Array

_CHECKS = 10
_WARM_UP = 0.03


@dataclass(frozen=True)
class Course[Batch]:
    """What a network is to learn."""

    epoch: Callable[[float], Iterable[Batch]]
    """One pass over the data, given the share of the time that is spent."""
    loss: Callable[[Any, Batch], Tensor]
    held_out: Sequence[Batch]
    """The weights with the lowest loss on these are kept. With none, the last weights are."""
    rate: float = 3e-3
    decay: float = 0.1


def seed(number: int) -> None:
    torch.manual_seed(number)


def device() -> Any:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def tensor(array: Array) -> Tensor:
    return torch.from_numpy(array).to(device())


def fit[Batch](
    network: nn.Module, course: Course[Batch], seconds: float, tell: Callable[[str], None], keep: Callable[[Any], None]
) -> int:
    """Train, and return the number of steps. `keep` gets each best network so far, on the CPU and ready to export."""
    network.to(device()).train()
    average = copy.deepcopy(network).eval()
    optimisers = _optimisers(network, course.decay)
    clock = time.monotonic if device().type == "cuda" else _busy_time
    start = clock()
    best, checks, steps, losses = math.inf, 0, 0, []

    def progress() -> float:
        return (clock() - start) / seconds

    for batch in _endless(course, progress):
        spent = min(progress(), 1.0)
        with _mixed_precision():
            loss = course.loss(network, batch)
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = course.rate * min(spent / _WARM_UP + 0.02, 1.02 - spent)
            optimiser.step()
            optimiser.zero_grad()
        steps += 1
        losses.append(loss.item())
        with torch.no_grad():
            for mean, weight in zip(average.parameters(), network.parameters(), strict=True):
                mean.lerp_(weight, min(1.0, 12 / steps))
        if spent * _CHECKS >= checks + 1:
            checks = int(spent * _CHECKS)
            measured = _mean_loss(average, course)
            held_out = f", held out {measured:.3f}" if course.held_out else ""
            tell(f"{spent:4.0%} after {steps} steps: loss {sum(losses) / len(losses):.3f}{held_out}")
            losses.clear()
            if measured <= best:
                best = measured
                keep(copy.deepcopy(average).cpu())
            if spent == 1:
                break
    if best == math.inf:
        raise PoracleError("The training diverged, and no model was written: try another --seed.")
    return steps


def _busy_time() -> float:
    """Time that was really spent computing, so that a loaded machine trains for longer and not worse."""
    return time.process_time() / int(torch.get_num_threads())


def _endless[Batch](course: Course[Batch], progress: Callable[[], float]) -> Iterator[Batch]:
    while True:
        epoch = iter(course.epoch(progress()))
        if (first := next(epoch, None)) is None:
            raise PoracleError("No example is left to train on.")
        yield first
        yield from epoch


def _optimisers(network: nn.Module, decay: float) -> list[Any]:
    """Muon for the hidden matrices, since it needs fewer steps than Adam, and Adam for all else."""
    tables = {module.weight for module in network.modules() if isinstance(module, nn.Embedding)}
    hidden = {weight for weight in network.parameters() if weight.ndim == 2 and min(weight.shape) >= 32} - tables
    return [
        torch.optim.Muon(
            [weight for weight in network.parameters() if weight in hidden],
            weight_decay=decay,
            adjust_lr_fn="match_rms_adamw",
        ),
        torch.optim.AdamW(
            [weight for weight in network.parameters() if weight not in hidden],
            betas=(0.9, 0.98),
            weight_decay=0.01,
            fused=True,
        ),
    ]


def _mixed_precision() -> Any:
    # Without hardware for it, bfloat16 is emulated and far slower than float32.
    on_gpu = device().type == "cuda"
    native = torch.cuda.is_bf16_supported(False) if on_gpu else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device().type, torch.bfloat16, enabled=native)


def _mean_loss[Batch](network: nn.Module, course: Course[Batch]) -> float:
    with torch.no_grad(), _mixed_precision():
        return float(sum(course.loss(network, batch).item() for batch in course.held_out)) / max(
            len(course.held_out), 1
        )
