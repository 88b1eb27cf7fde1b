"""The encoder of both models: a small transformer whose attention knows how two tokens are related."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from poracle_py.learning.neural.tokenizer import PIECES

HEADS = 4
NEVER = -1e4
"""A score that softmax turns into nothing, and that is finite in every precision."""

_REACH = 12


class Dropout(nn.Module):  # type: ignore[misc]
    """Takes each mask from a random place in one long mask: drawing them anew is a tenth of a step on a CPU."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate
        self._mask = torch.empty(0)

    def forward(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        size = states.numel()
        if len(self._mask) < 2 * size:
            self._mask = functional.dropout(states.new_ones(3 * size), self.rate)
        start = int(torch.randint(len(self._mask) - size, ()))
        return states * self._mask[start : start + size].view(states.shape)


class Embedding(nn.Module):  # type: ignore[misc]
    """A token is the sum of its byte-pair pieces and of its traits, which follow the pieces in each row."""

    def __init__(self, pieces: int, traits: tuple[int, ...], width: int, forgetting: float) -> None:
        super().__init__()
        self.forgetting = forgetting
        self.pieces = nn.Embedding(pieces, width, padding_idx=0)
        self.traits = nn.Embedding(sum(traits), width)
        self.register_buffer("starts", torch.tensor([0, *traits[:-1]]).cumsum(0), persistent=False)
        with torch.no_grad():
            self.pieces.weight.mul_(0.3)
            self.traits.weight.mul_(0.1)

    def forward(self, rows: Tensor) -> Tensor:
        pieces = rows[..., :PIECES]
        if self.training:
            pieces = pieces * (torch.rand(pieces.shape[:-1], device=rows.device) >= self.forgetting)[..., None]
        return self.spelling(pieces) + self.traits(rows[..., PIECES:] + self.starts).sum(-2)

    def spelling(self, pieces: Tensor) -> Tensor:
        return self.pieces(pieces).sum(-2)


class FeedForward(nn.Sequential):  # type: ignore[misc]
    def __init__(self, width: int, dropout: float) -> None:
        inner = 2 * width
        super().__init__(
            nn.LayerNorm(width), nn.Linear(width, inner), nn.ReLU(), nn.Linear(inner, width), Dropout(dropout)
        )


def attend(queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
    """Attention in several heads. `bias` is added to the scores: (batch, head, query, key)."""
    queries, keys, values = (
        part.reshape(*part.shape[:2], HEADS, -1).transpose(1, 2) for part in (queries, keys, values)
    )
    weights = ((queries * queries.shape[-1] ** -0.5) @ keys.transpose(2, 3) + bias).softmax(-1)
    return (weights @ values).transpose(1, 2).flatten(2)


class _Layer(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.project = nn.Linear(width, 3 * width)
        self.join = nn.Sequential(nn.Linear(width, width), Dropout(dropout))
        self.feed = FeedForward(width, dropout)

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        queries, keys, values = self.project(self.norm(states)).chunk(3, -1)
        states = states + self.join(attend(queries, keys, values, bias))
        return states + self.feed(states)


class Encoder(nn.Module):  # type: ignore[misc]
    """Each token belongs to one group of each kind (its name, its statement), or to none, which is group 0.

    Attention is biased by the distance of two tokens and by the groups that they share, so that the little data
    there is need not teach it to find a variable's other uses or a bracket's partner.
    """

    def __init__(self, width: int, layers: int, groups: int, dropout: float) -> None:
        super().__init__()
        self.dropout = Dropout(dropout)
        self.neighbours = nn.Linear(3 * width, width)
        self.layers = nn.ModuleList(_Layer(width, dropout) for _ in range(layers))
        self.norm = nn.LayerNorm(width)
        # The first heads start out looking nearby, and each of the others at one kind of group.
        distance = torch.arange(-_REACH, _REACH + 1).abs()[:, None]
        self.by_distance = nn.Embedding.from_pretrained(-distance * 0.1 / 3.0 ** torch.arange(HEADS), freeze=False)
        self.by_group = nn.Embedding.from_pretrained(torch.eye(groups, HEADS).flip(1) * 0.8, freeze=False)

    def forward(self, embedded: Tensor, groups: Tensor, present: Tensor) -> Tensor:
        states = self.dropout(embedded) * present[..., None]
        around = functional.pad(states, (0, 0, 1, 1))
        states = states + self.neighbours(torch.cat([around[:, :-2], states, around[:, 2:]], -1)).relu()
        bias = self._bias(groups, present)
        for layer in self.layers:
            states = layer(states, bias)
        return self.norm(states)

    def _bias(self, groups: Tensor, present: Tensor) -> Tensor:
        places = torch.arange(groups.shape[1], device=groups.device)
        near = self.by_distance((places[None] - places[:, None]).clamp(-_REACH, _REACH) + _REACH).permute(2, 0, 1)
        kinds = groups.transpose(1, 2).float()
        shared = (kinds[..., None] == torch.where(kinds > 0, kinds, -1.0)[..., None, :]).float()
        related = (self.by_group.weight.T @ shared.flatten(2)).reshape(-1, *near.shape)
        # The factor lets these few numbers move as fast as the scores that they compete with.
        return (4 * (near + related) + (~present)[:, None, None] * NEVER).to(related.dtype)
