"""Runs an ONNX graph in eager PyTorch, through onnx2torch: once for each line read, printing the milliseconds.

Arguments: the graph, a folder with one raw file for each input, and the inputs' shapes as JSON.
The first run's outputs are written to that folder, so that the caller can see that both sides agree.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
import onnx
import torch
import torch.nn.functional as F
from onnx2torch import convert
from onnx2torch.node_converters.registry import _CONVERTER_REGISTRY, OperationDescription
from onnx2torch.utils.common import OperationConverterResult, onnx_mapping_from_node


class Call(torch.nn.Module):
    def __init__(self, function, attributes):
        super().__init__()
        self.function, self.attributes = function, attributes

    def forward(self, *inputs):
        return self.function(*inputs, **self.attributes)


def converts(operator, version):
    """Registers a function for an operator that onnx2torch lacks or cannot infer. Attributes arrive as keywords."""

    def register(function):
        _CONVERTER_REGISTRY[OperationDescription("", operator, version)] = lambda node, graph: OperationConverterResult(
            Call(function, node.attributes), onnx_mapping_from_node(node)
        )

    return register


@converts("MultiHeadAttention", 17)
def _(query, key, value, num_heads, scale=None):
    heads = (x.unflatten(-1, (num_heads, -1)).transpose(1, 2) for x in (query, key, value))
    return F.scaled_dot_product_attention(*heads, scale=scale).transpose(1, 2).flatten(2)


@converts("QuickGelu", 17)
def _(x, alpha):
    return x * torch.sigmoid(alpha * x)


@converts("LayerNormalization", 17)
def _(x, gain, bias, axis, epsilon):
    return F.layer_norm(x, x.shape[axis:], gain, bias, epsilon)


@converts("GridSample", 16)
def _(x, grid, mode="bilinear", padding_mode="zeros", align_corners=0):
    return F.grid_sample(x, grid, mode, padding_mode, bool(align_corners))


model, folder, shapes = onnx.load(sys.argv[1]), Path(sys.argv[2]), json.loads(sys.argv[3])
inputs = []
for entry in model.graph.input:
    dtype = onnx.helper.tensor_dtype_to_np_dtype(entry.type.tensor_type.elem_type)
    inputs.append(torch.from_numpy(np.fromfile(folder / entry.name, dtype).reshape(shapes[entry.name])))
# onnx2torch makes module names of both, and those may hold no dots.
for node in model.graph.node:
    node.name = node.domain = ""
network = convert(model).eval()

with torch.inference_mode():
    outputs = network(*inputs)
    for entry, output in zip(model.graph.output, outputs if isinstance(outputs, (list, tuple)) else [outputs]):
        output.numpy().tofile(folder / entry.name)
    for _line in sys.stdin:
        start = time.perf_counter()
        network(*inputs)
        print(1000 * (time.perf_counter() - start), flush=True)
