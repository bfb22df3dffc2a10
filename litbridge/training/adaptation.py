"""Adapts a general BERT to a recipe's texts: a new vocabulary, then masked words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from random import Random

import numpy as np
import torch
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.trainers import WordPieceTrainer
from torch import Tensor, nn
from torch.nn import functional

from extract.encoder.inputs import Sentence, Splitter, collate
from extract.encoder.runtime import VOCABULARY
from extract.tokens import find_words
from litbridge.training import weights
from litbridge.training.batches import runs
from litbridge.training.descent import Checkpoint, Schedule, descend
from litbridge.training.network import Body, Dense
from litbridge.training.recipe import Recipe
from litbridge.training.run import Progress

_ENTRIES = 28_000
_SPECIALS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
# About 128 pieces.
_WINDOW_WORDS = 110
_MASKED_SHARE = 28 / 128


def adapt(
    recipe: Recipe, base: Path, out: Path, pieces: int, seed: int, progress: Progress
) -> Path:
    """Write a BERT folder to `out`, and return it."""
    torch.manual_seed(seed)
    body = weights.load(base).reader.body
    checkpoint = Checkpoint(out, {"pieces": pieces, "seed": seed, "base": str(base.resolve())})
    texts = list(dict.fromkeys(recipe.texts()))
    stock = Tokenizer.from_file(str(base / VOCABULARY))
    # The trainer breaks ties at random, so a resumed run must keep the vocabulary that it began.
    if not checkpoint.exists():
        _learn_vocabulary(stock, texts).save(str(out / VOCABULARY))
    body.pieces = _carry_over(body.pieces, stock, Tokenizer.from_file(str(out / VOCABULARY)))
    splitter = Splitter(out / VOCABULARY)
    windows = [window for text in texts for window in _windows(text, splitter)]
    schedule = Schedule.scaled(pieces, steps=24_500, batch_pieces=384 * 128, rate=8e-4)
    batches = _batches(windows, schedule.batch_pieces, seed)
    objective = _MaskedWords(body, splitter.mask)
    for step, losses in descend(objective, batches, schedule, checkpoint, seed=seed):
        progress("adapting", pieces * step // schedule.steps, pieces, losses)
    weights.save_bert(body, out)
    return out


def _learn_vocabulary(stock: Tokenizer, texts: Iterable[str]) -> Tokenizer:
    tokenizer = Tokenizer(WordPiece(unk_token="[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = stock.normalizer, stock.pre_tokenizer
    trainer = WordPieceTrainer(vocab_size=_ENTRIES, special_tokens=_SPECIALS, show_progress=False)
    tokenizer.train_from_iterator(texts, trainer)
    return tokenizer


def _carry_over(table: nn.Embedding, stock: Tokenizer, learned: Tokenizer) -> nn.Embedding:
    """A new piece's embedding begins as the mean of its stock pieces'."""
    known = stock.get_vocab()

    def stock_ids(piece: str) -> list[int]:
        parts = stock.model.tokenize(piece.removeprefix("##"))
        return [known[piece]] if piece in known else [part.id for part in parts] or [known["[UNK]"]]

    pieces = sorted(ids := learned.get_vocab(), key=ids.__getitem__)
    rows = [table.weight.data[stock_ids(piece)].mean(0) for piece in pieces]
    return nn.Embedding(len(rows), table.embedding_dim, _weight=torch.stack(rows))


def _windows(text: str, splitter: Splitter) -> Iterator[Sentence]:
    words = find_words(text)
    for start in range(0, len(words), _WINDOW_WORDS):
        window = words[start : start + _WINDOW_WORDS]
        yield splitter.sentence(text, window, [0] * len(window))


def _batches(windows: Sequence[Sentence], pieces: int, seed: int) -> Iterator[list[Sentence]]:
    random = Random(seed)
    endless = (window for _ in count() for window in random.sample(windows, len(windows)))
    return runs(endless, lambda window: len(window.pieces), pieces)


class _MaskedWords(nn.Module):
    """Hides whole words, and guesses their pieces with the input's own embeddings."""

    def __init__(self, body: Body, mask: int) -> None:
        super().__init__()
        self.body, self._mask = body, mask
        entries, width = body.pieces.weight.shape
        self.guess = nn.Sequential(Dense(width, width), nn.GELU(), nn.LayerNorm(width))
        self.frequencies = nn.Parameter(torch.zeros(entries))

    def forward(self, windows: Sequence[Sentence]) -> dict[str, Tensor]:
        arrays = collate(windows)
        hidden = np.flatnonzero(np.concatenate([*map(_hidden_pieces, windows)]))
        batch = {
            name: torch.from_numpy(array).to(self.frequencies.device)
            for name, array in (arrays | {"words": hidden}).items()
        }
        right = batch["pieces"][batch["words"]]
        batch["pieces"][batch["words"]] = self._mask
        scores = self.guess(self.body(batch)) @ self.body.pieces.weight.T + self.frequencies
        return {"masked words": functional.cross_entropy(scores, right)}


def _hidden_pieces(window: Sentence) -> Tensor:
    words = len(window.words)
    chosen = torch.randperm(words) < max(words * _MASKED_SHARE, 1)
    lengths = np.diff([0, *window.words, len(window.pieces) - 1, len(window.pieces)])
    return functional.pad(chosen, (1, 1)).repeat_interleave(torch.from_numpy(lengths))
