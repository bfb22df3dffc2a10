"""The losses of every head on one batch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from extract.encoder.inputs import Array, collate
from extract.encoder.labels import ANSWERS, BEGIN, INSIDE, KINDS, OUTSIDE, QUESTIONS
from extract.encoder.runtime import index_pairs
from litbridge.training.examples import UNKNOWN, Example
from litbridge.training.network import NEVER, Network
from litbridge.training.recipe import Corpus

# What one label weighs. A sentence has many words, but may have a single judged pair.
_WEIGHTS = {
    "spans": 1.5,
    "tags": 0.4,
    "arcs": 1.0,
    "dependencies": 0.7,
    "modalities": 3.0,
    "role": 3.0,
    "chemical_gene": 5.0,
    "interaction": 3.0,
    "adverse_effect": 3.0,
    "association": 4.0,
    "correlation": 1.0,
    "predication": 4.0,
}
# How often a sentence loses its dictionary hits, so that unlisted names are still found.
_HIT_DROPOUT = 0.2


class Objective(nn.Module):
    """The network, with the parts that only training needs.

    A corpus that draws some kind's boundaries in its own style gets a correction to the span
    head. It teaches the encoder without teaching the shipped head its style.
    """

    def __init__(self, network: Network, corpora: Sequence[Corpus], mask: int) -> None:
        super().__init__()
        self.network, self._mask = network, mask
        shape = network.reader.spans.weight.shape
        self.styles = nn.ParameterDict({c.name: torch.zeros(shape) for c in corpora if c.own_style})

    def forward(self, examples: Sequence[Example]) -> dict[str, Tensor]:
        """Weighted losses, per word of the batch."""
        examples = [
            each.masked(self._mask) if torch.rand(()) < each.corpus.masked_share else each
            for each in examples
        ]
        arrays = collate([example.sentence for example in examples])
        kept = (torch.rand(len(examples)) > _HIT_DROPOUT).numpy()
        arrays["hits"] *= kept.repeat([len(each.sentence.pieces) for each in examples])[:, None]
        batch = {name: self._tensor(array) for name, array in arrays.items()}
        starts = arrays["word_grid"][:, 0].tolist()
        tag, head, dependency = self._tensor(np.concatenate([*map(_tree, examples)])).unbind(1)
        states, spans, tags, arcs, dependencies, modalities = self.network.reader(
            batch, head.clamp(min=0)
        )
        spans = (spans + self._style(examples, states)).flatten(0, 1)
        losses = {
            "spans": _entropy(spans, self._tensor(np.concatenate([*map(_tags, examples)]).ravel())),
            "tags": _entropy(tags, tag),
            "arcs": _entropy(arcs, head),
            "dependencies": _entropy(dependencies, dependency),
        }
        triggers = {
            start + word: held
            for example, start in zip(examples, starts, strict=True)
            for word, held in example.modalities.items()
        }
        if triggers:
            held = self._tensor(np.array([*triggers.values()], np.float32))
            losses["modalities"] = functional.binary_cross_entropy_with_logits(
                modalities[[*triggers]], held, reduction="sum"
            )
        read = batch | {"states": states, "arcs": arcs.detach()}
        losses |= self._pair_losses(examples, starts, read)
        return {name: loss * _WEIGHTS[name] / len(states) for name, loss in losses.items()}

    def _tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self.network.reader.spans.weight.device)

    def _style(self, examples: Sequence[Example], states: Tensor) -> Tensor:
        corrections = []
        lengths = [len(example.sentence.words) for example in examples]
        for corpus, part in zip(
            (e.corpus for e in examples), torch.split(states, lengths), strict=True
        ):
            if corpus.own_style:
                own = self._tensor(np.isin(KINDS, corpus.own_style))[:, None]
                corrections.append((part @ self.styles[corpus.name]).unflatten(1, (-1, 3)) * own)
            else:
                corrections.append(part.new_zeros(len(part), len(KINDS), 3))
        return torch.cat(corrections)

    def _pair_losses(
        self, examples: Sequence[Example], starts: Sequence[int], read: dict[str, Tensor]
    ) -> dict[str, Tensor]:
        """The right answers share the credit: any one of them will do."""
        pairs, questions, right = [], [], []
        for example, start in zip(examples, starts, strict=True):
            for (subject, object_), answers in example.pairs.items():
                pairs.append((subject.shifted(start), object_.shifted(start)))
                questions.append(example.corpus.question)
                right.append([answer in answers for _, answer in ANSWERS])
        if not pairs:
            return {}
        asked = np.array(questions)[:, None] == np.array([question for question, _ in ANSWERS])
        indices = {name: self._tensor(array) for name, array in index_pairs(pairs).items()}
        scores = self.network.pairs(read | indices).float()
        offered, accepted = (
            scores.masked_fill(~self._tensor(mask), NEVER).logsumexp(1)
            for mask in (asked, asked & np.array(right))
        )
        return {
            question: (offered - accepted)[self._tensor(np.array(questions) == question)].sum()
            for question in QUESTIONS
            if question in questions
        }


def _entropy(scores: Tensor, gold: Tensor) -> Tensor:
    return functional.cross_entropy(scores, gold, ignore_index=UNKNOWN, reduction="sum")


def _tree(example: Example) -> Array:
    unknown = np.full((len(example.sentence.words), 3), UNKNOWN)
    return unknown if example.tree is None else example.tree


def _tags(example: Example) -> Array:
    """A tag per word and kind. A kind that the corpus does not mark stays unknown."""
    tags = np.full((len(example.sentence.words), len(KINDS)), UNKNOWN)
    if example.spans is not None:
        tags[:, [KINDS.index(kind) for kind in example.corpus.kind_of.values()]] = OUTSIDE
        # Of two overlapping spans of a kind, the longer is tagged.
        for node in sorted(example.spans, key=lambda node: (node.first - node.last, node.first)):
            first, last, kind = node.row()
            if (tags[first : last + 1, kind] == OUTSIDE).all():
                tags[first, kind], tags[first + 1 : last + 1, kind] = BEGIN, INSIDE
    return tags
