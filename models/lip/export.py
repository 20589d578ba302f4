"""Writes the lip's network as ONNX, to be run on one frame at a time."""

import tempfile
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn.functional import linear

from models.lip.network import LipNet, planes
from vision.strips import MEMORY, STRIP


class _OneFrame(nn.Module):
    def __init__(self, network: LipNet) -> None:
        super().__init__()
        self.network = network

    def forward(self, now: Tensor, before: Tensor, shape: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        """The GRU is spelt out, since ONNX Runtime has 8-bit products of matrices but no 8-bit GRU."""
        seen = self.network.see(planes(now, before, 1), shape)
        (from_seen, from_memory, seen_bias, memory_bias), *_ = self.network.memory.all_weights
        given, kept = linear(seen, from_seen, seen_bias), linear(memory, from_memory, memory_bias)
        reset, keep = torch.sigmoid((given + kept)[:, : 2 * MEMORY]).chunk(2, 1)
        new = torch.tanh(given[:, 2 * MEMORY :] + reset * kept[:, 2 * MEMORY :])
        memory = new + keep * (memory - new)
        return self.network.head(torch.cat([memory, seen], 1)), memory


def export(network: LipNet, path: Path) -> None:
    """The four large matrices are kept in 8 bits, which is quicker. The last, which gives the map, is not."""
    now = torch.zeros(1, 3, *STRIP[::-1])
    with tempfile.TemporaryDirectory() as folder:
        torch.onnx.export(
            _OneFrame(network).eval(),
            (now, now[:, 1:2].clone(), torch.zeros(1, 1), torch.zeros(1, MEMORY)),
            whole := Path(folder) / path.name,
            input_names=["now", "before", "shape", "memory"],
            output_names=["said", "next_memory"],
            opset_version=17,
            dynamo=False,
        )
        last = onnx.load(whole).graph.node[-1].name
        # Seven bits of each weight, since processors without VNNI overflow on eight.
        quantize_dynamic(whole, path, ["MatMul"], True, True, nodes_to_exclude=[last, f"{last}_MatMul"])
