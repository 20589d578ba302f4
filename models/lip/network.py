"""The network that follows a card across the window. `vision/strips.py` says what it answers."""

import torch
from torch import Tensor, nn

from vision.strips import ANSWERS, MEMORY

_FINE, _COARSE = (48, 6, 16), (96, 3, 8)
"""The channels, rows and columns of its two maps of features."""
_LAID_OUT = (8, 16)
"""The channels of each map that are passed on with their place across the strip. The rest keep only their row."""


def _convolution(before: int, after: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(before, after, size, stride, (size - stride + 1) // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def planes(now: Tensor, green_before: Tensor, axis: int) -> Tensor:
    """The network's four planes, from the logarithms of a strip and of the green of the one before."""
    return torch.cat([now, (now.narrow(axis, 1, 1) - green_before) * 2], axis)


class LipNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        fine, coarse = _FINE[0], _COARSE[0]
        self.stem = nn.Sequential(_convolution(4, 16, 4, 2), _convolution(16, 32, 3, 2), _convolution(32, fine, 3, 2))
        self.fine, self.down = _convolution(fine, fine), _convolution(fine, coarse, 3, 2)
        maps = list(zip((_FINE, _COARSE), _LAID_OUT, strict=True))
        self.layouts = nn.ModuleList(_convolution(channels, kept, 1) for (channels, _, _), kept in maps)
        features = sum(rows * (2 * channels + kept * columns) for (channels, rows, columns), kept in maps)
        self.mix = nn.Sequential(nn.Linear(features, MEMORY, bias=False), nn.BatchNorm1d(MEMORY))
        self.shape = nn.Linear(1, MEMORY, bias=False)
        self.memory = nn.GRU(MEMORY, MEMORY, batch_first=True)
        self.head = nn.Sequential(nn.Linear(2 * MEMORY, MEMORY), nn.ReLU(inplace=True), nn.Linear(MEMORY, ANSWERS))

    def see(self, planes: Tensor, shape: Tensor) -> Tensor:
        """Features of each frame by itself. `shape` is the logarithm of its window's width over its depth."""
        fine = self.stem(planes)
        fine = fine + self.fine(fine)
        maps = fine, self.down(fine)
        rows = [pooled for each in maps for pooled in (each.amax(3), each.mean(3))]
        places = [layout(each) for layout, each in zip(self.layouts, maps, strict=True)]
        return torch.relu(self.mix(torch.cat([each.flatten(1) for each in rows + places], 1)) + self.shape(shape))

    def recall(self, seen: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """The answers for runs of frames, and the memory after them."""
        remembered, state = self.memory(seen, state)
        return self.head(torch.cat([remembered, seen], 2)), state
