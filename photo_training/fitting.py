"""The training loop that both networks share."""

from collections.abc import Callable, Iterator
from pathlib import Path

import torch
from torch import Tensor, nn

Batch = tuple[Tensor, ...]  # The pictures, then what is wanted of them.
REPORTS = 20


def fit(
    network: nn.Module, batches: Iterator[Batch], loss: Callable[..., Tensor], steps: int
) -> None:
    network.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, steps, pct_start=0.08, anneal_strategy="linear"
    )
    lately = 0.0
    for step, (pictures, *wanted) in zip(range(1, steps + 1), batches, strict=False):
        error = loss(network(pictures), *wanted)
        optimiser.zero_grad()
        error.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        lately += error.item()
        if step % (steps // REPORTS) == 0:
            print(f"{step} of {steps}: loss {lately * REPORTS / steps:.3f}", flush=True)
            lately = 0
    network.eval()


def export(network: nn.Module, example: Tensor, path: Path, varying: dict[int, str]) -> None:
    torch.onnx.export(
        network,
        (example,),
        path,
        input_names=["pictures"],
        dynamic_axes={"pictures": varying},
        dynamo=False,
    )
