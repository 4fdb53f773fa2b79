"""The lessons' still pictures, one module for each lesson. `plots.name()` draws one."""

import importlib
import pkgutil
from typing import Any


def __getattr__(name: str) -> Any:
    # Found on first use, so the import cell does not wait for matplotlib.
    if not name.startswith("_"):
        for found in pkgutil.iter_modules(__path__):
            module = importlib.import_module(f"{__name__}.{found.name}")
            if name in module.__all__:
                return getattr(module, name)
    raise AttributeError(f"There is no picture called {name!r}.")
