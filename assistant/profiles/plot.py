"""The map of profiles by person and language: for the terminal, as data and as an image."""

import io
from collections.abc import Sequence
from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from assistant.display import printable
from assistant.errors import InputError
from styleprofile.files import write_atomically
from styleprofile.profile import Profile
from styleprofile.projection import Point, project

_COLOURS = ("blue", "red", "green", "magenta", "cyan", "yellow")
_IMAGE_FORMATS = ("png", "svg", "pdf")
_LONGEST_NAME = 16
_NARROWEST = 20


def points(profiles: Sequence[Profile], method: str = "pca") -> list[dict[str, Any]]:
    return [asdict(point) for point in project(profiles, method)]


def as_text(profiles: Sequence[Profile], width: int, height: int, method: str = "pca") -> Text:
    """A framed plot of that size. Each point is labelled, so it reads without colour."""
    found = project(profiles, method)
    columns, rows = max(width, _NARROWEST) - 2, max(height - 3, 1)
    labels = [_label(point, columns) for point in found]
    places = _scaled(found, columns - max(map(cell_len, labels)), rows - 1)
    colours = {profile.name: _COLOURS[at % len(_COLOURS)] for at, profile in enumerate(profiles)}
    taken = np.zeros((rows, columns), bool)
    drawn: list[list[tuple[int, str, str]]] = [[] for _ in range(rows)]
    for point, label, place in zip(found, labels, places, strict=True):
        if free := _claim(taken, place, cell_len(label)):
            drawn[free[1]].append((free[0], label, colours[point.profile]))

    plot = Text(f"╭{'─' * columns}╮\n", no_wrap=True)
    for row in drawn:
        line = Text()
        for column, label, colour in sorted(row):
            line.append(" " * (column - line.cell_len)).append(label, colour)
        plot.append(Text.assemble("│", line, " " * (columns - line.cell_len), "│\n"))
    hidden = len(found) - sum(map(len, drawn))
    caption = f"No room for {hidden} more." if hidden else "Near points have like styles."
    return plot.append(f"╰{'─' * columns}╯\n").append(caption[: columns + 2], "dim")


def save_image(profiles: Sequence[Profile], path: Path, method: str = "pca") -> None:
    """A colour for each person, with a line joining their languages."""
    kind = path.suffix.lower().lstrip(".")
    if kind not in _IMAGE_FORMATS:
        raise InputError(f"{path} is no kind of image that we write. Use .png, .svg or .pdf.")
    found = project(profiles, method)
    from matplotlib.figure import Figure

    figure = Figure((8, 6), layout="constrained")
    axes = figure.subplots()
    for name in dict.fromkeys(point.profile for point in found):
        own = [point for point in found if point.profile == name]
        axes.plot([point.x for point in own], [point.y for point in own], "o:", markersize=9)
    for point in found:
        label, place = f"{printable(point.profile)} ({point.lang})", (point.x, point.y)
        axes.annotate(label, place, (7, 7), textcoords="offset points", parse_math=False)
    axes.set(
        title="Profiles by person and language", xticks=[], yticks=[], xmargin=0.2, ymargin=0.1
    )
    image = io.BytesIO()
    figure.savefig(image, format=kind, dpi=120)
    write_atomically(path, image.getvalue())


def _label(point: Point, room: int) -> str:
    name = " ".join(printable(point.profile).split())
    longest = max(min(_LONGEST_NAME, room - len(point.lang) - 7), 1)
    if cell_len(name) > longest:
        name = set_cell_size(name, longest - 1) + "…"
    return f"● {name} ({printable(point.lang)}) "


def _scaled(found: Sequence[Point], columns: int, rows: int) -> list[list[int]]:
    """Columns and rows, on one scale: a cell is twice as high as it is wide."""
    places = np.array([(2 * point.x, -point.y) for point in found])
    room = np.array([columns, rows])
    centred = places - (places.min(axis=0) + places.max(axis=0)) / 2
    scale = (room / np.ptp(places, axis=0).clip(1e-3)).min()
    return np.round(centred * scale + room / 2).astype(int).tolist()


def _claim(taken: np.ndarray, wanted: Sequence[int], length: int) -> tuple[int, int] | None:
    """Take the free stretch nearest to where a label belongs."""
    rows, columns = taken.shape
    for column, row in sorted(
        product(range(columns - length + 1), range(rows)),
        key=lambda place: abs(place[0] - wanted[0]) + 2 * abs(place[1] - wanted[1]),
    ):
        if not taken[row, column : column + length].any():
            taken[row, column : column + length] = True
            return column, row
    return None
