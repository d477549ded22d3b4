"""What the benchmarks share: reading the data, intervals and tables."""

import argparse
import gzip
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument(
        "--data", type=Path, required=True, help="holds authors/, papers/, selection/ and trials/"
    )
    return arguments


def rows(data: Path, name: str) -> list[dict[str, Any]]:
    """The records of a set, such as `trials/voices`."""
    with gzip.open(data / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def interval(values: Sequence[float], groups: Sequence[str]) -> tuple[float, float, float]:
    """The mean of `values` and its 95% interval, resampling whole groups (such as authors)."""
    _, group_of = np.unique(groups, return_inverse=True)
    sums, counts = np.bincount(group_of, values), np.bincount(group_of)
    draws = np.random.default_rng(0).integers(len(sums), size=(2000, len(sums)))
    low, high = np.percentile(sums[draws].sum(1) / counts[draws].sum(1), [2.5, 97.5])
    return float(np.mean(values)), float(low), float(high)


def shown(figures: tuple[float, float, float]) -> str:
    """A mean and its interval, for a table."""
    return "{:.3f} ({:.3f} to {:.3f})".format(*figures)


def print_table(header: Sequence[str], body: Iterable[Sequence[object]]) -> None:
    """A Markdown table, ready for the docs."""
    for row in (header, ["---"] * len(header), *body):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
