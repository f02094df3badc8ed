"""The two networks. Each takes rows of pixels; companion.photo.outputs says what it gives."""

import torch
from torch import Tensor, nn

from companion.photo.crops import HEIGHT, WIDTH
from companion.photo.outputs import MOVE


def _layers(*steps: tuple[int, int, int]) -> nn.Sequential:
    """Each step is the channels in, the channels out, and the stride."""
    layers: list[nn.Module] = []
    for before, after, stride in steps:
        convolution = nn.Conv2d(before, after, 3, stride, 1, bias=False)
        layers += [convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True)]
    return nn.Sequential(*layers)


class Finder(nn.Module):
    """Both sides of its picture are multiples of 16."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = _layers((3, 12, 2), (12, 24, 2), (24, 48, 2), (48, 48, 1), (48, 48, 1))
        self.coarse = nn.Sequential(_layers((48, 64, 2), (64, 64, 1)), nn.Conv2d(64, 48, 1))
        self.head = nn.Sequential(_layers((48, 48, 1)), nn.Conv2d(48, 6, 1))
        self.odds = nn.Parameter(torch.tensor([-4.0, 0, 0, 0, 0, 0]).view(6, 1, 1))

    def forward(self, pictures: Tensor) -> Tensor:
        # In logarithms, a shadow only shifts the levels.
        fine = self.fine((pictures.permute(0, 3, 1, 2).float() + 12).log() - 4.8)
        wider = nn.functional.interpolate(self.coarse(fine), scale_factor=2)
        grid: Tensor = self.head(fine + wider) + self.odds
        return grid


class Namer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layers((3, 16, 1), (16, 32, 2), (32, 32, 1), (32, 64, 2), (64, 64, 1), (64, 96, 2)),
            nn.Flatten(),
            nn.Linear(96 * WIDTH * HEIGHT // 64, 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(inplace=True),
            nn.Linear(192, MOVE.stop),
        )

    def forward(self, crops: Tensor) -> Tensor:
        pixels = crops.permute(0, 3, 1, 2).float() + 4
        paper = pixels[:, :, 8:-8, 10:-10].amax((2, 3), keepdim=True)  # White, in this light.
        named: Tensor = self.layers((pixels / paper).clamp(max=1.3) - 0.7)
        return named
