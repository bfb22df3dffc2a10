"""Weights in and out: from a BERT folder or exported files, and to int8 ONNX."""

import logging
import shutil
from copy import deepcopy
from itertools import product
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from extract.encoder.inputs import SHAPES, Sentence, collate
from extract.encoder.runtime import VOCABULARY
from kg.errors import LitbridgeError
from litbridge.training.network import Body, Layer, Network, Pairs, Reader, Size

_BERT_EMBEDDINGS = {
    "pieces.weight": "word_embeddings.weight",
    "shapes.weight": "token_type_embeddings.weight",
    "positions.weight": "position_embeddings.weight",
    "norm.weight": "LayerNorm.weight",
    "norm.bias": "LayerNorm.bias",
}
_BERT_LAYER = {
    "qkv": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "mix_norm": ("attention.output.LayerNorm",),
    "up": ("intermediate.dense",),
    "down": ("output.dense",),
    "down_norm": ("output.LayerNorm",),
}


def load(folder: Path) -> Network:
    """Go on from exported weights, or put new heads on a BERT."""
    exported = (folder / "reader.onnx").exists()
    if not exported and not (folder / "model.safetensors").exists():
        raise LitbridgeError(f"{folder} holds neither reader.onnx nor model.safetensors")
    weights = _from_onnx(folder) if exported else _from_bert(folder)
    vocabulary, width = weights["reader.body.pieces.weight"].shape
    layers = sum(name.endswith(".qkv.weight") for name in weights)
    hidden = len(weights["reader.body.layers.0.up.bias"])
    network = Network(Size(vocabulary, width, layers, hidden))
    if exported:
        weights = {name: weights[name] for name in network.state_dict()}
    network.load_state_dict(weights, strict=exported)
    return _damped(network, False)


def _damped(network: Network, on: bool) -> Network:
    for module in network.modules():
        if isinstance(module, Layer):
            module.damp(on)
    return network


def _from_bert(folder: Path) -> dict[str, Tensor]:
    bert = load_file(folder / "model.safetensors")
    body = {ours: bert[f"embeddings.{theirs}"] for ours, theirs in _BERT_EMBEDDINGS.items()}
    # A stock BERT's token types number sentences. Every letter case begins as its first.
    if len(body["shapes.weight"]) != SHAPES:
        body["shapes.weight"] = body["shapes.weight"][:1].repeat(SHAPES, 1)
    for layer in range(sum(name.endswith("query.weight") for name in bert)):
        for ours, theirs in _BERT_LAYER.items():
            for part in ("weight", "bias"):
                joined = torch.cat([bert[f"encoder.layer.{layer}.{t}.{part}"] for t in theirs])
                body[f"layers.{layer}.{ours}.{part}"] = joined.t()
    return {f"reader.body.{name}": weight for name, weight in body.items()}


def save_bert(body: Body, folder: Path) -> None:
    """Write the body under a BERT's own names."""
    own = body.cpu().state_dict()
    bert = {f"embeddings.{theirs}": own[ours] for ours, theirs in _BERT_EMBEDDINGS.items()}
    for layer, (ours, theirs), part in product(
        range(len(body.layers)), _BERT_LAYER.items(), ("weight", "bias")
    ):
        pieces = own[f"layers.{layer}.{ours}.{part}"].t().chunk(len(theirs))
        for name, piece in zip(theirs, pieces, strict=True):
            bert[f"encoder.layer.{layer}.{name}.{part}"] = piece.contiguous().clone()
    save_file(bert, folder / "model.safetensors")


def _from_onnx(folder: Path) -> dict[str, Tensor]:
    weights = {}
    for part in ("reader", "pairs"):
        stored = {t.name: to_array(t) for t in onnx.load(folder / f"{part}.onnx").graph.initializer}
        for stored_name, array in stored.items():
            name = stored_name.removesuffix("_quantized")
            if name != stored_name:
                centred = array.astype(np.float32) - stored[f"{name}_zero_point"]
                array = centred * stored[f"{name}_scale"]
            weights[f"{part}.{name}"] = torch.tensor(array)
    return weights


def export(network: Network, vocabulary: Path, folder: Path) -> None:
    """Write the three files that `extract.encoder.Encoder` opens."""
    folder.mkdir(parents=True, exist_ok=True)
    network = _damped(deepcopy(network).cpu().eval(), True)
    sentences = [
        Sentence(blank := np.zeros(words + 9, np.int64), blank, blank, np.arange(words) + 1)
        for words in (4, 6, 7, 30)
    ]
    batch = {name: torch.tensor(array) for name, array in collate(sentences).items()}
    with torch.no_grad():
        read = dict(zip(Reader.OUTPUTS, network.reader(batch), strict=True))
    asked = {
        "states": read["states"],
        "arcs": read["arcs"],
        "word_grid": batch["word_grid"],
        "word_cells": batch["word_cells"],
        "nodes": torch.zeros(4, 3, dtype=torch.int64),
        "pairs": torch.zeros(5, 2, dtype=torch.int64),
    }
    # The exporter and the quantiser both give advice that is for us, not for users.
    logging.disable(logging.WARNING)
    try:
        _export(network.reader, batch, Reader.OUTPUTS, folder / "reader.onnx")
        _export(network.pairs, asked, Pairs.OUTPUTS, folder / "pairs.onnx")
    finally:
        logging.disable(logging.NOTSET)
    shutil.copyfile(vocabulary, folder / VOCABULARY)


def _export(
    module: nn.Module, batch: dict[str, Tensor], outputs: tuple[str, ...], path: Path
) -> None:
    from onnxruntime.quantization import quantize_dynamic

    free = torch.export.Dim.AUTO
    square = ("piece_grid", "word_grid", "arcs")
    shapes = {name: {0: free, 1: free} if name in square else {0: free} for name in batch}
    program = torch.onnx.export(
        module,
        (),
        kwargs={"batch": batch},
        dynamic_shapes={"batch": shapes},
        input_names=list(batch),
        output_names=list(outputs),
        opset_version=20,
        optimize=False,
        verbose=False,
    )
    assert program is not None
    model = program.model_proto
    # The exporter notes each node's source line, paths included.
    for item in (model.graph, *model.graph.node, *model.graph.input, *model.graph.output):
        del item.metadata_props[:]
    del model.graph.value_info[:]
    # Seven-bit weights, since eight overflow the multiply-add of processors without VNNI.
    quantize_dynamic(
        model, path, op_types_to_quantize=["MatMul", "Gather"], per_channel=True, reduce_range=True
    )
