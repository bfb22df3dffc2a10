"""Narrows the feed-forward layers, which take half of the encoder's time.

The units that the others can best stand in for are removed, and the rest are refitted by least
squares, as in Optimal Brain Surgeon (Hassibi and Stork 1993). It needs text, and no labels.
"""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

from extract.encoder.inputs import Sentence, collate
from kg.errors import LitbridgeError
from litbridge.training.network import Body, Layer

_AT_ONCE = 16  # units
_RIDGE = 1e-6


@torch.no_grad()
def prune(body: Body, batches: Iterable[Sequence[Sentence]], units: int) -> None:
    layers = [layer for layer in body.layers if isinstance(layer, Layer)]
    if units > (present := len(layers[0].up.bias)):
        raise LitbridgeError(f"the base has only {present} units in a layer, so not {units}")
    moments = [_Moments(layer) for layer in layers]
    body.eval()
    for sentences in batches:
        body({name: torch.from_numpy(array) for name, array in collate(sentences).items()})
    body.train()
    for layer, own in zip(layers, moments, strict=True):
        _narrow(layer, *own.close(), units)


class _Moments:
    """Watches a layer's units."""

    def __init__(self, layer: Layer) -> None:
        units = len(layer.up.bias)
        self._count, self._sums, self._products = 0, torch.zeros(units), torch.zeros(units, units)
        self._hook = layer.down.register_forward_pre_hook(lambda _, inputs: self._see(*inputs))

    def _see(self, activations: Tensor) -> None:
        self._count += len(activations)
        self._sums += activations.sum(0)
        self._products += activations.T @ activations

    def close(self) -> tuple[Tensor, Tensor]:
        """Their mean and covariance."""
        self._hook.remove()
        mean = self._sums.double() / self._count
        return mean, self._products / self._count - torch.outer(mean, mean)


def _narrow(layer: Layer, mean: Tensor, covariance: Tensor, units: int) -> None:
    weight, kept = layer.down.weight.double(), torch.ones(len(mean), dtype=torch.bool)
    inverse = torch.linalg.inv(covariance + _RIDGE * torch.eye(len(mean)))
    while surplus := int(kept.sum()) - units:
        harm = torch.where(kept, weight.square().sum(1) / inverse.diag(), torch.inf)
        gone = harm.argsort()[: min(surplus, _AT_ONCE)]
        stand_ins = inverse[:, gone] @ torch.linalg.inv(inverse[gone][:, gone])
        weight, inverse = weight - stand_ins @ weight[gone], inverse - stand_ins @ inverse[gone]
        kept[gone] = False
    layer.down.bias.add_(mean @ (layer.down.weight - weight))
    layer.down.weight = nn.Parameter(weight[kept].float())
    layer.up.weight = nn.Parameter(layer.up.weight[:, kept])
    layer.up.bias = nn.Parameter(layer.up.bias[kept])
