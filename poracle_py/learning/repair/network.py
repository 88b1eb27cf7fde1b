"""The repair network: a transformer reads the method, and an LSTM writes words, copies tokens and points at places."""

import torch
from torch import Tensor, nn

from poracle_py.learning.neural.exporting import graph
from poracle_py.learning.neural.layers import HEADS, NEVER, Dropout, Embedding, Encoder, FeedForward, attend
from poracle_py.learning.repair.encoding import GROUPS, TRAITS, Style, Vocabulary
from poracle_py.learning.repair.grammar import HINTS, PHASES, Grammar

WIDTH = 128
_LAYERS = 4
_DROPOUT = 0.18


class RepairNetwork(nn.Module):  # type: ignore[misc]
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.embedding = Embedding(vocabulary.tokenizer.size, TRAITS, WIDTH, forgetting=0.04)
        self.encoder = Encoder(WIDTH, _LAYERS, GROUPS, _DROPOUT)
        self.keys = nn.Linear(WIDTH, 3 * WIDTH)
        self.summary = nn.Linear(WIDTH, WIDTH)
        self.phase = nn.Embedding(PHASES, WIDTH)
        self.recall = nn.Linear(WIDTH, WIDTH)
        self.dropout = Dropout(_DROPOUT)
        self.lstm = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.query = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, WIDTH))
        self.by_hint = nn.Embedding.from_pretrained(torch.zeros(HINTS, HEADS), freeze=False)
        self.join = nn.Linear(WIDTH, WIDTH)
        self.feed = FeedForward(WIDTH, _DROPOUT)
        self.norm = nn.LayerNorm(WIDTH)
        self.word = nn.Linear(WIDTH, len(vocabulary))
        self.pointer = nn.Linear(WIDTH, WIDTH)
        self.hint = nn.Linear(WIDTH, HINTS)

    def encode(self, rows: Tensor, groups: Tensor) -> tuple[Tensor, Tensor]:
        """For each token its state and its three keys, and a summary of the method."""
        present = rows[..., 0] > 0
        states = self.encoder(self.embedding(rows), groups, present)
        mean = (states * present[..., None]).sum(1, keepdim=True) / present.sum(1)[:, None, None]
        return torch.cat([states, self.keys(states), (~present)[..., None] * NEVER], -1), self.summary(mean)

    def forward(
        self, memory: Tensor, summary: Tensor, phase: Tensor, spelling: Tensor, touched: Tensor, hints: Tensor
    ) -> Tensor:
        """The scores of every word and place, at each step of a known output."""
        read = self._read(memory, summary, phase, spelling, touched)
        with torch.autocast(read.device.type, enabled=False):
            history = self.lstm(read.float())[0]
        return self._score(memory, read + history, hints)

    def step(
        self,
        memory: Tensor,
        summary: Tensor,
        phase: Tensor,
        spelling: Tensor,
        touched: Tensor,
        hints: Tensor,
        carried: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """One step of `forward` for several beams at once. `carried` is the LSTM's state."""
        read = self._read(memory, summary, phase, spelling, touched)
        hidden, cell = carried.split(WIDTH, -1)
        lstm = self.lstm
        gates = read @ lstm.weight_ih_l0.T + hidden @ lstm.weight_hh_l0.T + lstm.bias_ih_l0 + lstm.bias_hh_l0
        admit, keep, new, show = gates.split(WIDTH, -1)
        cell = keep.sigmoid() * cell + admit.sigmoid() * new.tanh()
        hidden = show.sigmoid() * cell.tanh()
        return self._score(memory, read + hidden, hints), torch.cat([hidden, cell], -1)

    def _read(self, memory: Tensor, summary: Tensor, phase: Tensor, spelling: Tensor, touched: Tensor) -> Tensor:
        weights = touched.float()
        recalled = self.recall(weights / weights.sum(-1, keepdim=True).clamp(min=1) @ memory[..., :WIDTH])
        return self.dropout(summary + 0.3 * self.phase(phase) + self.embedding.spelling(spelling) + recalled)

    def _score(self, memory: Tensor, states: Tensor, hints: Tensor) -> Tensor:
        _, keys, values, targets, padding = memory.split([WIDTH] * 4 + [1], -1)
        by_hint = self.by_hint.weight.T[None, :, None].expand(hints.shape[0], -1, hints.shape[1], -1)
        bias = 8 * by_hint.gather(3, hints[:, None].expand(-1, HEADS, -1, -1)) + padding.transpose(1, 2)[:, None]
        states = states + self.dropout(self.join(attend(self.query(states), keys, values, bias)))
        states = self.norm(states + self.feed(states))
        places = self.pointer(states) @ targets.transpose(1, 2) * WIDTH**-0.5 + self.hint(states).gather(2, hints)
        return torch.cat([self.word(states), places], -1).float()


def graphs(network: RepairNetwork, grammar: Grammar) -> dict[str, bytes]:
    sources = grammar.vocabulary.encode([(("return", ";"), Style.FIX)] * 2)
    rows, groups = torch.from_numpy(sources.rows), torch.from_numpy(sources.groups)
    with torch.no_grad():
        memory, summary = network.encode(rows, groups)
    state = grammar.start(sources)
    by_place, by_beam, by_both = ("method", "place"), ("method", "beam"), ("method", "beam", "place")
    step = {
        "memory": (memory, by_place),
        "summary": (summary, ("method",)),
        "phase": (torch.from_numpy(state.phase), by_beam),
        "spelling": (torch.from_numpy(state.spelling), by_beam),
        "touched": (torch.from_numpy(state.touched), by_both),
        "hints": (torch.from_numpy(grammar.hints(sources, state)), by_both),
        "carried": (torch.zeros(2, 1, 2 * WIDTH), by_beam),
    }
    return {
        "encode": graph(network, "encode", {"rows": (rows, by_place), "groups": (groups, by_place)}),
        "step": graph(network, "step", step),
    }
