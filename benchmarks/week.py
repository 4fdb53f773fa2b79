"""An instructor's week through the command line, start-up included, for simulated classes.

Memory is the peak of the largest process.
"""

import argparse
import csv
import json
import os
import random
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

LESSON = "01_sigmoid"
LOGREG = Path(sysconfig.get_path("scripts"), "logreg")
STEPS = {
    "handout": ["handout", LESSON],
    "collect": ["collect", LESSON, "submissions.zip"],
    "collect, again": ["collect", LESSON, "submissions.zip"],
    "grade": ["grade", LESSON],
    "export": ["export"],
    "export --into": ["export", "--into", "canvas.csv"],
    "report": ["report"],
}


def simulate_canvas(root: Path, students: int) -> None:
    """Canvas's bulk download and its gradebook."""
    from logreg_ref.classroom.demo import answered

    released = json.loads((root / "release" / LESSON / f"{LESSON}.ipynb").read_bytes())
    rng = random.Random(students)
    rows = [["Student", "ID", "Section", f"{LESSON} (1)"], ["    Points Possible", "", "", "100"]]
    with ZipFile(root / "submissions.zip", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(1, students + 1):
            notebook = json.dumps(answered(released, rng, skill=0.8), indent=1)
            archive.writestr(f"simulated_{number}_{number}_{LESSON}.ipynb", notebook)
            rows.append(["Simulated", str(number), "A", ""])
    with (root / "canvas.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def measure(arguments: list[str], root: Path) -> str:
    start = time.perf_counter()
    process = subprocess.Popen([LOGREG, "class", *arguments], cwd=root, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    cpu = usage.ru_utime + usage.ru_stime
    return f"{time.perf_counter() - start:.1f} | {cpu:.1f} | {megabytes:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="+", default=[300, 3000])
    sizes = parser.parse_args().students
    print("| Students | Command | Wall (s) | CPU (s) | Memory (MB) |")
    print("| ---: | --- | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        measure(["init", "fresh"], Path(folder))
        for students in sizes:
            root = shutil.copytree(Path(folder, "fresh"), Path(folder, str(students)))
            simulate_canvas(root, students)
            for step, arguments in STEPS.items():
                print(f"| {students:,} | `{step}` | {measure(arguments, root)} |", flush=True)
            with (root / "grades.csv").open(newline="") as file:
                assert sum(bool(row[-1]) for row in list(csv.reader(file))[2:]) == students


if __name__ == "__main__":
    main()
