"""Changes to the network that must leave what it computes as it was."""

import numpy as np
import pytest

from extract.encoder.inputs import Sentence, collate
from kg.errors import LitbridgeError

pytestmark = pytest.mark.train


def sentences(seed):
    random, blank = np.random.default_rng(seed), np.zeros(20, np.int64)
    return [Sentence(random.integers(50, size=20), blank, blank, np.arange(20)) for _ in range(30)]


@pytest.fixture
def body():
    import torch

    from litbridge.training.network import Body, Size

    torch.manual_seed(0)
    return Body(Size(vocabulary=50, width=32, layers=2, hidden=64))


def states(body):
    import torch

    batch = {name: torch.from_numpy(array) for name, array in collate(sentences(0)).items()}
    return body.eval()(batch).detach().numpy()


def test_a_units_twin_takes_over_its_work(body):
    from litbridge.training.pruning import prune

    for layer in body.layers:
        for values in (layer.up.weight.data.T, layer.up.bias.data):
            values[-1] = values[0]
    before = states(body)
    prune(body, [sentences(1), sentences(2)], 63)
    assert [len(layer.up.bias) for layer in body.layers] == [63, 63]
    assert states(body) == pytest.approx(before, abs=1e-3)


def test_pruning_cannot_widen(body):
    from litbridge.training.pruning import prune

    with pytest.raises(LitbridgeError, match="only 64 units"):
        prune(body, [sentences(1)], 65)


def test_damping_moves_a_large_gain_into_the_weights_and_back(body):
    layer = body.layers[0]
    layer.mix_norm.weight.data[3] = 8
    before, weight = states(body), layer.up.weight.detach().clone()
    layer.damp(True)
    assert layer.damping[3] == 1 / 8
    assert states(body) == pytest.approx(before, abs=1e-5)
    layer.damp(False)
    assert layer.up.weight.equal(weight)
