"""Train both models from nothing: python -m photo_training --fonts FOLDER --deck FOLDER"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import click
import torch

from companion.photo.crops import HEIGHT, WIDTH
from companion.photo.indices import MODELS
from photo_training import finder_lessons, namer_lessons
from photo_training.art import load_art
from photo_training.fitting import export, fit
from photo_training.networks import Finder, Namer
from photo_training.scenes import random_scene

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.option("--fonts", type=FOLDER, required=True, help="Searched for the fonts in art.py.")
@click.option("--deck", type=FOLDER, required=True, help="Adrian Kennard's cards, as KH.svg.")
@click.option("--out", type=FOLDER, default=MODELS, help="Where the models go.")
@click.option("--scenes", "count", default=4000, show_default=True)
@click.option("--steps", default=4000, show_default=True, help="For each model.")
def main(fonts: Path, deck: Path, out: Path, count: int, steps: int) -> None:
    with ProcessPoolExecutor() as workers:
        draw = partial(random_scene, art=load_art(fonts, deck))
        scenes = list(workers.map(draw, range(count), chunksize=100))
    torch.manual_seed(0)
    torch.set_num_threads(1)  # More would add up in another order each time.

    finder = Finder()
    fit(finder, finder_lessons.batches(scenes, Random(0)), finder_lessons.loss, steps)
    picture = torch.zeros(1, 64, 64, 3, dtype=torch.uint8)
    export(finder, picture, out / "finder.onnx", {1: "height", 2: "width"})

    namer = Namer()
    guesses = [namer_lessons.finders_guesses(finder, scene) for scene in scenes]
    fit(namer, namer_lessons.batches(scenes, guesses, Random(0)), namer_lessons.loss, steps)
    crops = torch.zeros(2, HEIGHT, WIDTH, 3, dtype=torch.uint8)
    export(namer, crops, out / "namer.onnx", {0: "crops"})


if __name__ == "__main__":
    main()
