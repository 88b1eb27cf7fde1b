"""The oracle's network: one encoder over test and method together, a vector for each, and a classifier on both."""

import torch
from torch import Tensor, nn

from poracle_py.learning.neural.exporting import graph
from poracle_py.learning.neural.layers import NEVER, Dropout, Embedding, Encoder
from poracle_py.learning.neural.tokenizer import PIECES
from poracle_py.learning.oracle.encoding import GROUPS, IN_METHOD, STATEMENT, TRAITS

_WIDTH = 64
_LAYERS = 3
_DROPOUT = 0.1


class OracleNetwork(nn.Module):  # type: ignore[misc]
    def __init__(self, pieces: int) -> None:
        super().__init__()
        # Names differ from project to project, so it must often do without them.
        self.embedding = Embedding(pieces, TRAITS, _WIDTH, forgetting=0.2)
        self.encoder = Encoder(_WIDTH, _LAYERS, GROUPS, _DROPOUT)
        self.interest = nn.Linear(_WIDTH, 1)
        self.classifier = nn.Sequential(
            Dropout(_DROPOUT), nn.Linear(4 * _WIDTH, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, 1)
        )

    def forward(self, rows: Tensor, groups: Tensor) -> tuple[Tensor, Tensor]:
        """The log-odds of failing, and the attention on each word, which sums to 1 in the test and in the method."""
        present = rows[..., 0] > 0
        states = self.encoder(self.embedding(rows), groups, present)
        in_method = rows[..., PIECES] == IN_METHOD
        sides = torch.stack([present & ~in_method, in_method], 1)
        attention = (self.interest(states).float().transpose(1, 2) + ~sides * NEVER).softmax(-1)
        test, method = (attention @ states).unbind(1)
        strongest = (states + (~present)[..., None] * NEVER).amax(1)
        joint = torch.cat([test, method, test * method, strongest], -1)
        return self.classifier(joint)[:, 0].float(), attention.sum(1)


def graphs(network: OracleNetwork) -> dict[str, bytes]:
    axes = ("case", "word")
    rows, groups = (torch.ones(2, 4, width, dtype=torch.int64) for width in (STATEMENT, GROUPS))
    return {"oracle": graph(network, "forward", {"rows": (rows, axes), "groups": (groups, axes)})}
