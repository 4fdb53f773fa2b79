"""What the commands that read notebooks do before their imports."""

import os
import sys


def start_quickly() -> None:
    # nbformat loads jsonschema, which spends a second on this optional grammar. Nothing uses it.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # There is a process for each core already.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
