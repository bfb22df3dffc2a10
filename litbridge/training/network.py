"""The encoder and its heads. Inputs are those of `extract.encoder.inputs.collate`."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from extract.encoder.inputs import HIT_BITS, SHAPES
from extract.encoder.labels import ANSWERS, DEPENDENCIES, KINDS, MODALITIES, OUTSIDE, TAGS

NEVER = -1e4
_FARTHEST = 24


class Size(NamedTuple):
    vocabulary: int
    width: int
    layers: int
    hidden: int


class Dense(nn.Module):
    """A linear layer stored as ONNX stores it, so that exported weights keep their names."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs) * 0.5 / inputs**0.5)
        self.bias = nn.Parameter(torch.randn(outputs) * 0.01)

    def forward(self, states: Tensor) -> Tensor:
        return states @ self.weight + self.bias


class Table(nn.Embedding):
    """An embedding that starts out adding next to nothing."""

    def reset_parameters(self) -> None:
        nn.init.normal_(self.weight, std=0.01)


def rows(states: Tensor, grid: Tensor) -> Tensor:
    """`states[grid]`, in the form whose gradient is fastest. Padding repeats the first row."""
    return torch.unflatten(states.index_select(0, grid.clamp(min=0).flatten()), 0, grid.shape)


def _heads(states: Tensor) -> Tensor:
    return torch.unflatten(states, -1, (-1, 32))


def _column(cells: Tensor, grid: Tensor) -> Tensor:
    # The ONNX exporter has no remainder by a variable length.
    return cells - cells // grid.shape[1] * grid.shape[1]


def _distance(offsets: Tensor) -> Tensor:
    return offsets.clamp(-_FARTHEST, _FARTHEST) + _FARTHEST


class Layer(nn.Module):
    """A BERT layer with attention heads 32 wide."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.qkv = Dense(size.width, 3 * size.width)
        self.mix = Dense(size.width, size.width)
        self.mix_norm = nn.LayerNorm(size.width, eps=1e-12)
        self.damping = nn.Buffer(torch.ones(size.width))
        self.up = Dense(size.width, size.hidden)
        self.down = Dense(size.hidden, size.width)
        self.down_norm = nn.LayerNorm(size.width, eps=1e-12)
        self.dropout = nn.Dropout(0.07)

    def forward(self, states: Tensor, grid: Tensor, cells: Tensor, apart: Tensor) -> Tensor:
        """The new states of the pieces in `cells`."""
        # Sliced before padding, since ONNX would copy the padded whole to split it.
        joined, width = self.qkv(states), states.shape[1]
        query, key, value = (
            _heads(rows(joined[:, start : start + width], grid)).transpose(1, 2)
            for start in range(0, 3 * width, width)
        )
        scores = query @ key.transpose(2, 3) * 32**-0.5 + apart
        read = (scores.softmax(-1) @ value).transpose(1, 2).flatten(2).flatten(0, 1)
        states = states.index_select(0, grid.flatten().index_select(0, cells))
        states = self.mix_norm(states + self.dropout(self.mix(read.index_select(0, cells))))
        # The approximation is faster, and its error is far below that of int8.
        change = self.down(functional.gelu(self.up(states * self.damping), approximate="tanh"))
        result: Tensor = self.down_norm(states + self.dropout(change))
        return result

    @torch.no_grad()
    def damp(self, on: bool) -> None:
        """Move the norm's few large gains into the weights that follow, or back again.

        The layer computes the same. But in int8 they would leave the other inputs few levels.
        """
        gains = self.mix_norm.weight.abs()
        damping = (gains.median() / gains).clamp(max=1) if on else torch.ones_like(gains)
        self.up.weight.mul_((self.damping / damping)[:, None])
        self.damping.copy_(damping)


class Body(nn.Module):
    """Pieces in, one state per word out."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.pieces: nn.Embedding = Table(size.vocabulary, size.width)
        self.shapes = Table(SHAPES, size.width)
        self.positions = Table(512, size.width)
        self.hits = nn.Parameter(torch.zeros(HIT_BITS, size.width))
        self.norm = nn.LayerNorm(size.width, eps=1e-12)
        self.layers = nn.ModuleList(Layer(size) for _ in range(size.layers))

    def forward(self, batch: dict[str, Tensor]) -> Tensor:
        states: Tensor = self.norm(
            self.pieces(batch["pieces"])
            + self.shapes(batch["shapes"])
            + self.positions(batch["positions"])
            + batch["hits"] @ self.hits
        )
        grid, cells = batch["piece_grid"], batch["piece_cells"]
        sentences = rows((batch["positions"] == 0).long().cumsum(0), grid) * (grid >= 0)
        apart = (sentences[:, None, :, None] != sentences[:, None, None, :]) * NEVER
        *lower, top = self.layers
        for layer in lower:
            states = layer(states, grid, cells, apart)
        # The heads read only each word's first piece.
        words: Tensor = top(states, grid, cells.index_select(0, batch["words"]), apart)
        return words


class Parser(nn.Module):
    """Scores each word's head among the words of its sentence. The root heads itself."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.child, self.head = Dense(width, 192), Dense(width, 192)
        self.match = Dense(192, 192)
        self.reach = Dense(192, 2 * _FARTHEST + 1)
        self.label_child, self.label_head = Dense(width, 192), Dense(width, 192)
        self.label = Dense(192, len(DEPENDENCIES))

    def arcs(self, states: Tensor, grid: Tensor, cells: Tensor) -> Tensor:
        child = functional.gelu(self.child(states))
        head = functional.gelu(self.head(states))
        scores = rows(self.match(child), grid) @ rows(head, grid).transpose(1, 2) * 0.25
        scores = (scores + (grid < 0)[:, None, :] * NEVER).flatten(0, 1).index_select(0, cells)
        places = torch.arange(grid.shape[1], device=grid.device)
        offsets = places - _column(cells, grid)[:, None]
        result: Tensor = scores + self.reach(child).gather(1, _distance(offsets))
        return result

    def labels(self, states: Tensor, heads: Tensor) -> Tensor:
        joined = self.label_child(states) + self.label_head(states).index_select(0, heads)
        scores: Tensor = self.label(functional.gelu(joined))
        return scores


class Reader(nn.Module):
    """The one pass over a sentence, with every head that answers per word."""

    OUTPUTS = ("states", "spans", "tags", "arcs", "dependencies", "modalities")

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.body = Body(size)
        self.spans = Dense(size.width, len(KINDS) * 3)
        self.spans.weight.data *= 0.1
        self.spans.bias.data[OUTSIDE::3] = 5
        self.tags = Dense(size.width, len(TAGS))
        self.modalities = Dense(size.width, len(MODALITIES))
        self.parser = Parser(size.width)

    def forward(self, batch: dict[str, Tensor], heads: Tensor | None = None) -> tuple[Tensor, ...]:
        """Scores in the order of `OUTPUTS`. Dependencies are labelled for `heads`, or the best."""
        states = self.body(batch)
        grid, cells = batch["word_grid"], batch["word_cells"]
        arcs = self.parser.arcs(states, grid, cells)
        heads = arcs.argmax(1) if heads is None else heads
        heads = grid.flatten().index_select(0, cells - _column(cells, grid) + heads)
        return (
            states,
            self.spans(states).unflatten(1, (-1, 3)),
            self.tags(states),
            arcs,
            self.parser.labels(states, heads),
            self.modalities(states),
        )


class Pairs(nn.Module):
    """Answers every question about ordered pairs of spans, from the reader's states.

    A pair sees its two ends, attends over its sentence, and sums the words on the dependency
    path between its ends. `nodes` are rows of first word, last word and kind; `pairs` index them.
    """

    OUTPUTS = ("answers",)

    def __init__(self, width: int) -> None:
        super().__init__()
        self.kinds = Table(len(KINDS) + 1, 2 * width)
        self.subject, self.object = Dense(2 * width, 448), Dense(2 * width, 448)
        self.keys, self.values = Dense(width, 128), Dense(width, 128)
        self.near_subject, self.near_object = (Table(2 * _FARTHEST + 1, 4) for _ in range(2))
        self.near_path = nn.Parameter(torch.tensor([0.0, 0.0, 2.0, 2.0]))
        self.steps = Dense(width, 3 * 64)
        self.gap = Table(2 * _FARTHEST + 1, 256)
        self.join = Dense(64 + 128 + 3 * 64 + 2, 256)
        self.norm = nn.LayerNorm(256)
        self.refine = Dense(256, 256)
        self.answers = Dense(256, len(ANSWERS))

    def forward(self, batch: dict[str, Tensor]) -> Tensor:
        states, grid, cells = batch["states"], batch["word_grid"], batch["word_cells"]
        first, last, kind = batch["nodes"].unbind(1)
        subject, object_ = batch["pairs"].unbind(1)
        nodes = torch.cat([rows(states, first), rows(states, last)], 1) + 10 * self.kinds(kind)
        own_s, product_s, query_s = _parts(rows(self.subject(nodes), subject))
        own_o, product_o, query_o = _parts(rows(self.object(nodes), object_))

        # A span's last word stands for it, as the head of an English noun phrase does.
        cell_s, cell_o = cells[last[subject]], cells[last[object_]]
        length = grid.shape[1]
        row = cell_s // length
        places = torch.arange(length, device=grid.device)
        parents = rows(batch["arcs"].softmax(1), grid) * (places[:, None] != places)
        above = _ancestors(parents, places).flatten(0, 1)
        above_s, above_o = rows(above, cell_s), rows(above, cell_o)
        rising, falling = (above_s - above_o).relu(), (above_o - above_s).relu()

        up, down, top = functional.gelu(self.steps(states)).chunk(3, 1)
        # Summed over the common ancestors, these differences leave only the lowest of them.
        top = top - (parents @ rows(top, grid)).flatten(0, 1).index_select(0, cells)
        walks = ((rising, up), (falling, down), (above_s * above_o, top))
        path = [(share[:, None] @ rows(rows(step, grid), row)).squeeze(1) for share, step in walks]

        forwards = torch.where(cell_s <= cell_o, 1, -1)[:, None]
        # By head and then by word, since arithmetic is slow along a short last axis.
        keys = _heads(rows(self.keys(states), grid)).permute(0, 2, 3, 1)
        values = _heads(rows(self.values(states), grid)).transpose(1, 2)
        near_s, near_o = (
            table(_distance((places - _column(cell, grid)[:, None]) * forwards))
            for table, cell in ((self.near_subject, cell_s), (self.near_object, cell_o))
        )
        scores = (
            (_heads(query_s + query_o)[:, :, None] @ rows(keys, row)).squeeze(2) * 32**-0.5
            + 10 * (near_s + near_o).transpose(1, 2)
            + (rising + falling)[:, None] * self.near_path[:, None]
            + (rows(grid, row) < 0)[:, None] * NEVER
        )
        context = (scores.softmax(2)[:, :, None] @ rows(values, row)).flatten(1)

        lengths = [share.sum(1, keepdim=True) for share in (rising, falling)]
        joined = self.join(torch.cat([product_s * product_o, context, *path, *lengths], 1))
        hidden = self.norm(own_s + own_o + joined + 10 * self.gap(_distance(cell_o - cell_s)))
        hidden = hidden + self.refine(functional.gelu(hidden))
        answers: Tensor = self.answers(functional.gelu(hidden))
        return answers


def _parts(end: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    return end[:, :256], end[:, 256:320], end[:, 320:]


def _ancestors(parents: Tensor, places: Tensor) -> Tensor:
    """How likely each word is to lie at most 15 steps above each other, itself included."""
    above = parents + (places[:, None] == places)
    for _ in range(3):
        parents = parents @ parents
        above = above + above @ parents
    return above.clamp(max=1)


class Network(nn.Module):
    """All that ships. Each child is exported as one ONNX file of its name."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.reader = Reader(size)
        self.pairs = Pairs(size.width)
