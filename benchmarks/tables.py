"""Time and memory of `load_table`, beside pandas reading the same file with the format given.

pandas only parses. `load_table` also finds the format, checks every cell and encodes the text.
"""

import contextlib
import io
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from logreg_lab.tables import load_table

GERMAN = {"sep": ";", "decimal": ",", "encoding": "cp1252"}
FILES = [
    ("CSV", 10_000, {}),
    ("CSV", 100_000, {}),
    ("CSV, semicolons and decimal commas", 10_000, GERMAN),
    ("CSV, semicolons and decimal commas", 100_000, GERMAN),
    ("Excel", 1_000, None),
    ("Excel", 10_000, None),
]


def survey(rows: int) -> pd.DataFrame:
    """Simulated: ten measurements with a few gaps, a category and a label."""
    rng = np.random.default_rng(rows)
    numbers = (rng.normal(size=(rows, 10)) * 10.0 ** rng.integers(0, 4, 10)).round(4)
    numbers[rng.random(numbers.shape) < 0.01] = np.nan
    frame = pd.DataFrame(numbers, columns=[f"x{column}" for column in range(10)])
    frame["city"] = rng.choice(["Köln", "Málaga", "Paris"], rows)
    frame["bought"] = rng.choice(["yes", "no"], rows)
    return frame


def seconds(read: Callable[[], object]) -> float:
    start = time.perf_counter()
    read()
    return time.perf_counter() - start


def peak_megabytes(read: Callable[[], object]) -> float:
    tracemalloc.start()
    read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    print("| File | Rows | Size (MB) | load_table (s) | pandas (s) | load_table's peak (MB) |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        for kind, rows, options in FILES:
            if options is None:
                survey(rows).to_excel(path := Path(folder, "table.xlsx"), index=False)
                peer = partial(pd.read_excel, path, engine="openpyxl")
            else:
                survey(rows).to_csv(path := Path(folder, "table.csv"), index=False, **options)
                peer = partial(pd.read_csv, path, **options)
            ours = partial(load_table, path, "bought")
            with contextlib.redirect_stdout(io.StringIO()):
                assert ours().X.shape == (rows, 12)
                cells = f"{seconds(ours):.2f} | {seconds(peer):.2f} | {peak_megabytes(ours):.0f}"
            print(f"| {kind} | {rows:,} | {path.stat().st_size / 1e6:.1f} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
