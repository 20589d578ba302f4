"""The networks. Each takes a batch of 8-bit BGR pictures, rows first, so that the table has nothing to prepare."""

from collections.abc import Sequence
from importlib.resources import as_file, files
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.offline import silence_ultralytics
from vision import crops
from vision.crops import Floats


class Network(nn.Module):
    outputs: tuple[str, ...]

    def loss(self, pictures: Tensor, answers: Sequence[Floats]) -> dict[str, Tensor]:
        raise NotImplementedError


def _planes(pictures: Tensor) -> Tensor:
    return pictures.float().permute(0, 3, 1, 2)


def _half_precision(pictures: Tensor) -> torch.autocast:
    """Twice as fast where the processor has bfloat16, and far slower where it is emulated. A GPU has time to spare."""
    native = not pictures.is_cuda and torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(pictures.device.type, torch.bfloat16, enabled=native)


def _corner_loss(found: Tensor, true: Tensor, _visible: Tensor, area: Tensor) -> Tensor:
    """Distance in box sides. The stock loss flattens out, and so never mends an index found upside down."""
    distance = (found - true[..., :2]).abs().mean(dim=(1, 2))
    if found.shape[1] == 4:
        # A card looks the same after a half turn, so either end may come first.
        distance = torch.minimum(distance, (found - true[..., :2].roll(2, 1)).abs().mean(dim=(1, 2)))
    return (distance / area.sqrt().flatten()).mean()


class Finder(Network):
    outputs = ("scores", "points")

    def __init__(self, design: str) -> None:
        super().__init__()
        silence_ultralytics()
        from ultralytics.nn.modules import Conv
        from ultralytics.nn.tasks import PoseModel

        with as_file(files(__package__) / design) as path:
            self.pose = PoseModel(str(path), verbose=False)
        self.pose.args = SimpleNamespace(box=2.0, cls=1.5, dfl=0.5, pose=9.0, kobj=0.0)
        head = self.pose.model[-1]
        # The stock keypoint branch is a quarter as wide as its input, which is too narrow for so small a model.
        wide = head.cv4[0][0].conv.in_channels
        head.cv4[0] = nn.Sequential(Conv(wide, wide, 3), Conv(wide, wide, 1), nn.Conv2d(wide, head.nk, 1))
        self._criterion: Any = None

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """For each cell of the grid: a score, and its keypoints in pixels as x, y, x, y..."""
        raw = self.pose(_planes(pictures) / 255)[1]
        grid = raw["feats"][0][0, 0]
        ones = torch.ones_like(grid)
        cells = torch.stack([ones.cumsum(1), ones.cumsum(0)]).flatten(1).repeat(self.pose.kpt_shape[0], 1) - 1
        return raw["scores"][:, 0].sigmoid(), ((raw["kpts"] * 2 + cells) * float(self.pose.stride[0])).transpose(1, 2)

    def loss(self, pictures: Tensor, answers: Sequence[Floats]) -> dict[str, Tensor]:
        if self._criterion is None:
            self._criterion = self.pose.init_criterion()
            self._criterion.keypoint_loss = _corner_loss
        rows = torch.from_numpy(np.concatenate(answers)).float() / pictures.shape[1]
        batch = {
            "batch_idx": torch.arange(len(answers)).repeat_interleave(torch.tensor([len(a) for a in answers])),
            "cls": torch.zeros(len(rows)),
            "bboxes": rows[:, :4],
            "keypoints": torch.unflatten(rows[:, 4:], 1, (-1, 2)),
        }
        batch = {key: part.to(pictures.device) for key, part in batch.items()}
        with _half_precision(pictures):
            raw = self.pose(_planes(pictures) / 255)
        raw |= {key: raw[key].float() for key in ("boxes", "scores", "kpts")}
        raw["feats"] = [level.detach().float() for level in raw["feats"]]
        box, points, _, score, sides = self._criterion(raw, batch)[0] / len(answers)
        return {"box": box + sides, "points": points, "score": score}


class Reader(Network):
    """Names a crop. Its last hidden layer is an output too, for `croupier learn` to build on."""

    outputs = ("answers", "features")

    def __init__(self, size: tuple[int, int], classes: Sequence[int], extra: int, widths: Sequence[int]) -> None:
        """`classes` gives the number of choices in each question; `extra` numbers follow them."""
        super().__init__()
        layers: list[nn.Module] = []
        wide, (across, down) = 3, size
        for stage in widths:
            for stride in (2, 1):
                layers += [nn.Conv2d(wide, stage, 3, stride, 1, bias=False), nn.BatchNorm2d(stage), nn.ReLU(True)]
                wide = stage
            across, down = (across + 1) // 2, (down + 1) // 2
        layers += [nn.Flatten(), nn.Linear(wide * across * down, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU(True)]
        self.body = nn.Sequential(*layers)
        self.head = nn.Linear(128, sum(classes) + extra)
        self._parts = [*classes, extra]

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        planes = _planes(pictures)
        planes = planes - planes.mean(dim=(1, 2, 3), keepdim=True)
        features = self.body(planes / (planes.square().mean(dim=(1, 2, 3), keepdim=True).sqrt() + 2))
        return self.head(features), features

    def loss(self, pictures: Tensor, answers: Sequence[Floats]) -> dict[str, Tensor]:
        true = torch.from_numpy(np.stack(answers)).float().to(pictures.device)
        with _half_precision(pictures):
            *choices, numbers = self(pictures)[0].float().split(self._parts, dim=1)
        losses = {
            name: functional.cross_entropy(logits, true[:, n].long(), ignore_index=-1) * weight
            for n, (logits, name, weight) in enumerate(
                zip(choices, ("rank", "suit", "side"), (1, 0.8, 0.3), strict=False)
            )
        }
        if numbers.shape[1]:
            real = true[:, 0] != crops.NOT_AN_INDEX
            losses["ends"] = functional.l1_loss(numbers[real], true[real, len(choices) :])
        return losses
